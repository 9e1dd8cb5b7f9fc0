// The tactics, as a map beside a list. It is made once, so coming back finds it as it was left.

import { cards, clusters, stored, tactics } from "arcmine/data.js";
import { h, replace } from "arcmine/dom.js";
import { FilterMenus, isNarrowed, tacticsFor } from "arcmine/explorer/filters.js";
import { VirtualList } from "arcmine/explorer/list.js";
import { thumbnail } from "arcmine/grids.js";
import { TacticMap } from "arcmine/map/map.js";
import { amended, currentRoute, go, link, record } from "arcmine/routing.js";
import * as w from "arcmine/widgets.js";
import { counted, number } from "arcmine/words.js";

let explorer;

export function explorerView(query) {
  if (!tactics.length) {
    return w.sheet({ title: "Tactics" }, w.lacking("tactics", "arcmine build"));
  }
  explorer ??= new Explorer();
  const title = clusters.get(Number(query.cluster))?.name ?? "Tactics";
  return { title, element: explorer.element, shown: () => explorer.show(query) };
}

class Explorer {
  #shown;
  #menus = new FilterMenus();
  #summary = h("div.summary", {});
  #unplaced = tactics.filter((tactic) => !tactic.place).length;
  #map =
    this.#unplaced < tactics.length
      ? new TacticMap(tactics, { describe: described, open: (tactic) => go(linkTo(tactic)) })
      : undefined;
  #list = new VirtualList("Tactics", {
    rowOf: (tactic) => h("a.row", { href: linkTo(tactic) }, described(tactic)),
    pointAt: (tactic) => this.#map?.mark(tactic),
  });
  #search = w.searchBox("Search tactics, functions and task ids", {
    oninput: () => this.#type(),
    onkeydown: (event) => ["ArrowDown", "Enter"].includes(event.key) && this.#list.press(event),
  });
  element = h(
    "div.explorer",
    {},
    this.#map?.element ?? h("div.map.blank", {}, w.lacking("clusters", "arcmine cluster")),
    h("aside.panel", {}, this.#search, this.#menus.element, this.#summary, this.#list.element),
  );

  show(query) {
    const before = this.#shown;
    this.#shown = query;
    if (before && link([], before) === link([], query)) return this.#list.resume();

    const found = tacticsFor(query);
    if (this.#search.value !== (query.q ?? "")) this.#search.value = query.q ?? "";
    this.#menus.show(query);
    replace(this.#summary, this.#summarize(query, found));
    this.#list.show(found);
    this.#map?.choose(found);
    if (!before || before.cluster !== query.cluster) this.#map?.fit({ fly: Boolean(before) });
  }

  /** Search as the user types. One search is one step for the back button, however long. */
  #type() {
    const q = this.#search.value;
    if (this.#shown.q && q) record({ q });
    else history.pushState({ visit: Math.random() }, "", amended({ q }));
    this.show(currentRoute().query);
  }

  #summarize(query, found) {
    const cluster = clusters.get(Number(query.cluster));
    const tasks = new Set(found.map((tactic) => tactic.task_id)).size;
    const tally = `${counted(found.length, "tactic")} from ${counted(tasks, "task")}`;
    const clear = h("a", { href: link(["tactics"]), "data-key": "Escape" }, "Clear");
    return [
      cluster && h("h1", {}, w.clusterDot(cluster.id), cluster.name),
      cluster && typicalOf(cluster),
      h("div.spread", {}, h("span.tally", { role: "status" }, tally), isNarrowed(query) && clear),
      stored.tactics > tactics.length &&
        h("p.faint", {}, `This page samples the store's ${number(stored.tactics)} tactics.`),
      this.#map &&
        this.#unplaced > 0 &&
        h("p.faint", {}, `Not on the map until the next clustering: ${number(this.#unplaced)}.`),
    ];
  }
}

const typicalOf = ({ patterns, dsl_functions }) =>
  w.chips(
    patterns.map(w.patternChip),
    dsl_functions.filter((name) => !patterns.includes(name)).map(w.functionChip),
  );

const linkTo = (tactic) => link(["tasks", tactic.task_id], { tactic: tactic.id });

function described(tactic) {
  const card = cards.get(tactic.task_id);
  const picture = card && thumbnail(card.example, 42);
  return [
    h(
      "span.words",
      {},
      h("strong.clip", {}, w.clusterDot(tactic.cluster), tactic.heading),
      h("span.description", {}, tactic.description),
    ),
    h("span.source", {}, picture, h("span.mono.clip", {}, tactic.task_id)),
  ];
}
