// The store's contents. The records are those of the Python package, field for field.

import { has, load } from "arcmine/parts.js";

const catalog = await load("catalog");

export const keyed = (records, field) => new Map(records.map((record) => [record[field], record]));

export const { palette, exclusions, import_names, stored_tactics } = catalog;
export const themes = keyed(catalog.themes, "key");
export const clusters = keyed(catalog.clusters, "id");
export const clustersByKey = keyed(catalog.clusters, "key");
export const patterns = keyed(catalog.patterns, "name");
export const abstractions = keyed(catalog.abstractions, "name");

/** Every task as `{ id, digest, group, full }`: by id, but the generated and the brief last. */
export const tasks = keyed(allTasks(), "id");

function allTasks() {
  const ranks = [[], [], [], []];
  for (const group of catalog.task_groups) {
    group.ids.forEach((id, at) => {
      const task = { id, digest: group.digests[at], group, full: has("task", id) };
      ranks[2 * !task.full + (group.parents.length > 0)].push(task);
    });
  }
  return ranks.flatMap((some) => some.sort((one, other) => (one.id < other.id ? -1 : 1)));
}

export const tasksWhere = (test) => [...tasks.values()].filter(test);

/** Return the stored task with a fingerprint or digest, whatever its id. Of copies, `id` says which. */
export function taskWith(fingerprint, id) {
  const fits = (task) => task && fingerprint.startsWith(task.digest);
  return fits(tasks.get(id)) ? tasks.get(id) : tasksWhere(fits)[0];
}

/** Return a function that finds the records which list a member. */
function holdersOf(records, membersOf) {
  const holders = new Map();
  for (const record of records) {
    for (const member of membersOf(record)) {
      if (!holders.has(member)) holders.set(member, []);
      holders.get(member).push(record);
    }
  }
  return (member) => holders.get(member) ?? [];
}

export const themesOf = holdersOf(catalog.themes, (theme) => theme.cluster_ids);
export const abstractionsOf = holdersOf(catalog.abstractions, (one) => one.task_ids);

export const clustersOf = (theme) =>
  theme.cluster_ids.map((id) => clusters.get(id)).filter(Boolean);

const exemplarIds = new Set(
  catalog.clusters.flatMap((cluster) => cluster.exemplars.map((one) => one.tactic_id)),
);

export const isExemplar = (tactic) => exemplarIds.has(tactic.id);

/** Return the tasks in which a pattern holds, and those in which it is only seen. */
export const tasksOfPattern = (name) => ({
  holds: tasksWhere((task) => task.group.holds.includes(name)),
  seen: tasksWhere((task) => task.group.seen.includes(name)),
});
