// The tactics, as a map beside a list. It is made once, so coming back finds it as it was left.

import { clustersByKey, stored_tactics, themes } from "arcmine/data.js";
import { h, replace } from "arcmine/dom.js";
import { FILTERS } from "arcmine/explorer/filters.js";
import { VirtualList } from "arcmine/explorer/list.js";
import { described } from "arcmine/kinds.js";
import { TacticMap } from "arcmine/map/map.js";
import { load } from "arcmine/parts.js";
import * as places from "arcmine/places.js";
import { go, leadsTo, link, linkFromHere, record } from "arcmine/routing.js";
import { listed } from "arcmine/search/view.js";
import * as w from "arcmine/widgets.js";
import { counted, number } from "arcmine/words.js";

let explorer;

export async function explorerView(query) {
  const { tactics } = await load("prose");
  if (!tactics.length) return w.sheet({ title: "Tactics" }, w.lacking("tactics", "arcmine build"));
  const found = await listed("tactics", tactics, query, FILTERS);
  explorer ??= new Explorer(tactics);
  return {
    title: "Tactics",
    element: explorer.element,
    list: { items: found.items, placeOf: places.ofTactic },
    shown: (arrival) => explorer.show(query, found, arrival),
  };
}

const linkTo = (tactic) => linkFromHere(places.ofTactic(tactic));

class Explorer {
  #shown;
  #held;
  #unplaced;
  #map;
  #summary = h("div.summary", {});
  #list = new VirtualList("Tactics", {
    rowOf(tactic) {
      // The address changes as the map moves, and the way back is to the latest.
      const onclick = ({ currentTarget }) => (currentTarget.href = linkTo(tactic));
      return h("a.row", { href: linkTo(tactic), onclick }, described(tactic));
    },
    pointAt: (tactic) => this.#map?.mark(tactic),
  });

  constructor(tactics) {
    this.#held = tactics.length;
    this.#unplaced = tactics.filter((tactic) => !tactic.place).length;
    if (this.#unplaced < tactics.length) {
      this.#map = new TacticMap(tactics, {
        describe: described,
        open: (tactic) => go(linkTo(tactic)),
        moved: (at) => this.element.isConnected && record({ at }),
      });
    }
    this.element = h(
      "div.explorer",
      {},
      h("aside.panel", {}, this.#summary, this.#list.element),
      this.#map?.element ?? h("div.map.blank", {}, w.lacking("clusters", "arcmine cluster")),
    );
  }

  show({ at, ...query }, found, { left, adjusting }) {
    const before = this.#shown;
    this.#shown = link([], query);
    replace(this.#summary, this.#summarize(query, found));
    if (before !== this.#shown) {
      this.#list.show(found.items);
      this.#map?.choose(found.items);
    }
    if (!at || !this.#map?.lookAt(at)) this.#map?.fit({ fly: left?.path[0] === "tactics" });
    const isLeft = (tactic) => leadsTo(left, places.ofTactic(tactic));
    this.#list.resume(left?.query.tactic ? found.items.findIndex(isLeft) : -1);
    if (!adjusting) this.#list.element.focus({ preventScroll: true });
  }

  #summarize(query, { items, menus, clear, tally, notes }) {
    const [cluster, theme] = [clustersByKey.get(query.cluster), themes.get(query.theme)];
    const tasks = counted(new Set(items.map((tactic) => tactic.task_id)).size, "task");
    const heading = cluster
      ? [w.clusterDot(cluster.id), w.anchor(places.ofCluster(cluster), cluster.name)]
      : theme && w.anchor(places.ofTheme(theme), theme.name);
    return [
      menus,
      heading && h("h1", {}, heading),
      notes,
      h("div.spread", {}, h("span.tally", { role: "status" }, `${tally} from ${tasks}`), clear),
      stored_tactics > this.#held &&
        w.faint(
          `A sample of the store's ${number(stored_tactics)}. `,
          w.command("arcmine tactics WORDS"),
          " searches them all.",
        ),
      this.#map &&
        this.#unplaced > 0 &&
        w.faint(`Not on the map until the next clustering: ${number(this.#unplaced)}.`),
    ];
  }
}
