// One ranked search over every kind of record: BM25 by MiniSearch, and tasks by their ids.

import MiniSearch from "minisearch";

import { tasks, tasksWhere } from "arcmine/data.js";
import { load } from "arcmine/parts.js";
import { documentsOf, membersOf, tacticsOfTasks } from "arcmine/search/documents.js";
import { termOf, termsOf, wordsOf } from "arcmine/search/terms.js";

export const KINDS = ["themes", "clusters", "tactics", "tasks", "abstractions", "patterns"];

let [indexed, last] = [];

/**
 * Return each kind's matches, the best first; `kinds`, those with any, by their best; and
 * `unmatched`, the query's words that are nowhere.
 */
export function search(query) {
  indexed ??= buildIndex();
  indexed.catch(() => (indexed = last = undefined));
  if (last?.query !== query) last = { query, found: indexed.then((all) => find(all, query)) };
  return last.found;
}

async function buildIndex() {
  const prose = await load("prose");
  const [documents, known] = [documentsOf(prose), new Set()];
  const index = new MiniSearch({
    fields: ["names", "body"],
    tokenize: wordsOf,
    processTerm: (word) => (known.add(termOf(word)), termOf(word)),
    searchOptions: {
      processTerm: termOf,
      boost: { names: 2.5 },
      // A word that is in the index is taken as it is, unless it may still be being typed.
      prefix: (term, at, terms) => at === terms.length - 1 && (term.length > 3 || !known.has(term)),
      fuzzy: (term) => !known.has(term) && !/\d/.test(term) && term.length > 3 && 0.3,
      maxFuzzy: 2,
    },
  });
  await index.addAllAsync(documents, { chunkSize: 1000 });
  return { index, documents, tactics: prose.tactics };
}

function find({ index, documents, tactics }, query) {
  const found = new Map();
  const add = (kind, records) => {
    if (records.length && !found.has(kind)) found.set(kind, new Set());
    for (const record of records) found.get(kind).add(record);
  };

  const { named, text } = tasksNamedIn(query.trim());
  add("tasks", named);
  add("tactics", named.length ? tacticsOfTasks(named, tactics) : []);

  const hits = mostComplete(index.search(text));
  const wanted = termsOf(text).join(" ");
  const matches = hits.map((hit) => documents[hit.id]);
  const exact = matches.filter(({ names }) => names.some((n) => termsOf(n).join(" ") === wanted));
  for (const { kind, records } of exact) add(kind, records);
  for (const { kind, records } of exact) {
    const members = records.flatMap((record) => Object.entries(membersOf(kind, record, tactics)));
    for (const entry of members) add(...entry);
  }
  for (const { kind, records } of matches) add(kind, records);

  const isNowhere = (word) => termOf(word) && !index.search(word).length;
  const whole = hits[0]?.queryTerms.length === termsOf(text).length;
  return {
    ...Object.fromEntries(KINDS.map((kind) => [kind, [...(found.get(kind) ?? [])]])),
    kinds: [...found.keys()],
    unmatched: whole ? [] : wordsOf(text).filter(isNowhere),
  };
}

/** Return the hits that have the most of the query's words, or of three or more all but one. */
function mostComplete(hits) {
  const most = hits.reduce((best, hit) => Math.max(best, hit.queryTerms.length), 0);
  return hits.filter((hit) => hit.queryTerms.length >= most - (most >= 3));
}

/** Return the tasks that a query names, as `ID`, `CORPUS:ID` or an id's start, and its other text. */
function tasksNamedIn(query) {
  const [named, words] = [[], []];
  for (const word of tasks.has(query) ? [query] : query.split(/\s+/)) {
    const id = tasks.has(word) ? word : word.slice(word.lastIndexOf(":") + 1);
    const isPlainWord = /^\p{L}+$/u.test(word);
    let some = tasks.has(id) ? [tasks.get(id)] : [];
    if (!some.length && !isPlainWord && id.length > 2) {
      some = tasksWhere((task) => task.id.startsWith(id));
    }
    named.push(some);
    if (isPlainWord || !some.length) words.push(word.includes(":") ? id : word);
  }
  return { named: named.flat(), text: words.join(" ") };
}
