// What `arcmine exclude` keeps out of hints, and why.

import { exclusions, import_names, tasks } from "arcmine/data.js";

const byKind = Map.groupBy(exclusions, (row) => row.kind);
const [texts, taskIds, origins, imports] = ["tactic", "task", "origin", "import"].map(
  (kind) => new Set(byKind.get(kind)?.map((row) => row.value)),
);

const textOf = ({ heading, description }) =>
  `${heading}: ${description}`.trim().split(/\s+/).join(" ");

/** Return, in a few words, why a tactic, a program or a commentary gives no hints, if so. */
export function exclusionOf(work) {
  if (texts.size && work.heading && texts.has(textOf(work))) return "excluded";
  if (taskIds.has(work.task_id)) return "task excluded";
  if (origins.has(work.origin)) return `origin ${work.origin} excluded`;
  if (imports.has(work.import_id)) return `source ${sourceName(work.import_id)} excluded`;
  return tasks.get(work.task_id)?.group.gives_hints === false ? "held out" : undefined;
}

/** Return why a task, or some of the work on it, gives no hints, if so. */
export function exclusionOfTask({ id, group }) {
  if (taskIds.has(id)) return "excluded";
  if (!group.gives_hints) return "held out";
  if (group.origins.some((origin) => origins.has(origin))) return "origin excluded";
  return group.import_ids.some((one) => imports.has(one)) ? "source excluded" : undefined;
}

export const sourceName = (importId) =>
  Object.hasOwn(import_names, importId) ? import_names[importId] : importId;
