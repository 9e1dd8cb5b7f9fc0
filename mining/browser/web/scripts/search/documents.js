// What the search reads of each kind of record.

import * as data from "arcmine/data.js";

/**
 * Return documents as `{ id, kind, names, body, records }`. Records that read the same share one,
 * which keeps the index small where many tasks were generated from a few.
 */
export function documentsOf({ tactics, descriptions }) {
  const documents = new Map();
  function add(kind, record, names, ...body) {
    const key = [kind, ...names, ...body].join("\n");
    if (!documents.has(key)) {
      documents.set(key, { id: documents.size, kind, names, body: body.join(" "), records: [] });
    }
    documents.get(key).records.push(record);
  }

  for (const one of data.themes.values()) add("themes", one, [one.name], one.summary, one.use_when);
  for (const one of data.clusters.values()) {
    const headings = one.exemplars.map((exemplar) => exemplar.heading);
    add(
      "clusters",
      one,
      [...new Set([one.name, one.label])],
      one.summary,
      one.use_when,
      ...headings,
    );
  }
  for (const one of data.patterns.values())
    add("patterns", one, [one.name, one.title], one.summary);
  for (const one of data.abstractions.values()) add("abstractions", one, [one.name], one.docstring);
  for (const one of tactics) {
    add("tactics", one, [one.heading], one.description, one.use_when, ...one.dsl_functions);
  }
  const tacticsOf = Map.groupBy(tactics, (tactic) => tactic.task_id);
  for (const task of data.tasks.values()) {
    const { corpus, holds, sources, licenses, programs } = task.group;
    const said = Object.hasOwn(descriptions, task.id) ? descriptions[task.id] : "";
    const headings = tacticsOf.get(task.id)?.map((tactic) => tactic.heading) ?? [];
    const facts = [corpus, ...holds, ...sources, ...licenses, programs ? "" : "no program"];
    add("tasks", task, [], said, ...headings, ...facts);
  }
  return [...documents.values()];
}

/** Return the tactics and the tasks that a record stands for, when it is asked for by name. */
export function membersOf(kind, record, tactics) {
  if (kind === "themes" || kind === "clusters") {
    const ids = record.cluster_ids ?? [record.id];
    return { tactics: tactics.filter((tactic) => ids.includes(tactic.cluster)) };
  }
  if (kind === "patterns") {
    const { holds, seen } = data.tasksOfPattern(record.name);
    return { tactics: tacticsOfTasks(holds, tactics), tasks: [...holds, ...seen] };
  }
  return kind === "abstractions" ? { tasks: record.task_ids.map((id) => data.tasks.get(id)) } : {};
}

export function tacticsOfTasks(tasks, tactics) {
  const ids = new Set(tasks.map((task) => task.id));
  return tactics.filter((tactic) => ids.has(tactic.task_id));
}
