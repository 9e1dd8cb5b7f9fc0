// The store's contents. The records are those of the Python package, field for field.

/** Return the records in one packed part of the page. */
export function unpack(part) {
  const text = atob(document.getElementById(`part-${part}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const json = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
}

const index = await unpack("index");
const keyed = (records, key) => new Map(records.map((record) => [key(record), record]));

export const { tactics, palette } = index.catalog;
export const stored = { tasks: index.catalog.stored_tasks, tactics: index.catalog.stored_tactics };
export const clusters = keyed(index.catalog.clusters, (cluster) => cluster.id);
export const patterns = keyed(index.catalog.patterns, (pattern) => pattern.name);
export const cards = keyed(index.cards, (card) => card.id);
export const runs = keyed(index.runs, (summary) => summary.run.id);

const patternsByTask = new Map();
for (const { name, holds_in } of patterns.values()) {
  for (const id of holds_in) patternsByTask.set(id, [...patternsOf(id), name]);
}

/** Return the names of the patterns that hold in a task. */
export function patternsOf(taskId) {
  return patternsByTask.get(taskId) ?? [];
}
