// Narrowing the tactics down: a search of their words, and five filters.

import { clusters, patternsOf, tactics } from "arcmine/data.js";
import { h, replace } from "arcmine/dom.js";
import { amended, go } from "arcmine/routing.js";
import { matcher, number } from "arcmine/words.js";

const NO_CLUSTER = "none";

const clusterName = (value) =>
  value === NO_CLUSTER ? "In no cluster" : (clusters.get(Number(value))?.name ?? value);

// A filter's `key` is its name in the address.
const FILTERS = [
  {
    key: "cluster",
    title: "Cluster",
    valuesOf: (tactic) => [String(tactic.cluster ?? NO_CLUSTER)],
    nameOf: clusterName,
  },
  { key: "pattern", title: "Pattern", valuesOf: (tactic) => patternsOf(tactic.task_id) },
  { key: "knowledge", title: "Core Knowledge", valuesOf: (tactic) => tactic.knowledge },
  { key: "function", title: "DSL function", valuesOf: (tactic) => tactic.functions },
  { key: "origin", title: "Origin", valuesOf: (tactic) => [tactic.origin] },
];

let texts;

const textOf = ({ heading, description, task_id, functions }) =>
  `${heading} ${description} ${task_id} ${functions.join(" ")}`.toLowerCase();

export const isNarrowed = (query) => Boolean(query.q) || FILTERS.some(({ key }) => query[key]);

/** Return the tactics that pass a query's search and all of its filters. */
export function tacticsFor(query) {
  let found = tactics;
  if (query.q) {
    const matches = matcher(query.q);
    texts ??= tactics.map(textOf);
    found = found.filter((_, at) => matches(texts[at]));
  }
  for (const { key, valuesOf } of FILTERS) {
    if (query[key]) found = found.filter((tactic) => valuesOf(tactic).includes(query[key]));
  }
  return found;
}

/** A menu for each filter, offering the values that would leave some tactic. */
export class FilterMenus {
  #query = {};
  #menus = new Map(FILTERS.map((filter) => [filter, this.#menu(filter)]));
  element = h("div.filters", {}, [...this.#menus.values()]);

  show(query) {
    this.#query = query;
    for (const [filter, menu] of this.#menus) {
      const value = query[filter.key];
      menu.classList.toggle("set", Boolean(value));
      if (menu === document.activeElement) this.#offer(filter);
      else this.#fill(filter, value ? [new Option(nameOf(filter, value), value)] : []);
    }
  }

  #menu(filter) {
    // Counting waits until a menu is reached for, which keeps typing quick in a large store.
    return h("select", {
      "aria-label": filter.title,
      onfocus: () => this.#offer(filter),
      onpointerdown: () => this.#offer(filter),
      onchange: (event) => go(amended({ [filter.key]: event.target.value })),
    });
  }

  #offer(filter) {
    const chosen = this.#query[filter.key];
    const counts = new Map(chosen ? [[chosen, 0]] : []);
    for (const tactic of tacticsFor({ ...this.#query, [filter.key]: "" })) {
      for (const value of filter.valuesOf(tactic)) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    const options = [...counts].map(
      ([value, count]) => new Option(`${nameOf(filter, value)} (${number(count)})`, value),
    );
    this.#fill(
      filter,
      options.sort((one, other) => one.text.localeCompare(other.text)),
    );
  }

  #fill(filter, options) {
    const [menu, chosen] = [this.#menus.get(filter), this.#query[filter.key] ?? ""];
    replace(menu, new Option(chosen ? "Any" : filter.title, ""), options);
    menu.value = chosen;
  }
}

const nameOf = (filter, value) => filter.nameOf?.(value) ?? value;
