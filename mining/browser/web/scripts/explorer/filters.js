// The filters of the tactics.

import { clusters, clustersByKey, tasks, tasksOfPattern, themes, themesOf } from "arcmine/data.js";
import { exclusionOf } from "arcmine/exclusions.js";
import * as places from "arcmine/places.js";
import { anchor } from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

const NO_CLUSTER = "none";
const RECLUSTERED = "It may be from before the tactics were clustered again.";

function whyNoneOfPattern(name) {
  const { holds, seen } = tasksOfPattern(name);
  const why = holds.length
    ? "The tasks in which it holds have no tactics. "
    : "It holds in no task. ";
  const all = counted(holds.length + seen.length, "task");
  return [why, anchor(places.ofPattern({ name }), `It was detected in ${all} →`)];
}

export const FILTERS = [
  {
    key: "theme",
    title: "Theme",
    valuesOf: (tactic) => themesOf(tactic.cluster).map((theme) => theme.key),
    nameOf: (key) => themes.get(key)?.name,
    whyNone: () => RECLUSTERED,
  },
  {
    key: "cluster",
    title: "Cluster",
    valuesOf: (tactic) => [clusters.get(tactic.cluster)?.key ?? NO_CLUSTER],
    nameOf: (key) => (key === NO_CLUSTER ? "In no cluster" : clustersByKey.get(key)?.name),
    whyNone: () => RECLUSTERED,
  },
  {
    key: "pattern",
    title: "Pattern",
    valuesOf: (tactic) => tasks.get(tactic.task_id)?.group.holds ?? [],
    whyNone: whyNoneOfPattern,
  },
  { key: "knowledge", title: "Knowledge", valuesOf: (tactic) => tactic.knowledge },
  { key: "function", title: "Function", valuesOf: (tactic) => tactic.dsl_functions },
  { key: "origin", title: "Origin", valuesOf: (tactic) => [tactic.origin] },
  { key: "hints", title: "Hints", valuesOf: (tactic) => [exclusionOf(tactic) ?? "allowed"] },
];
