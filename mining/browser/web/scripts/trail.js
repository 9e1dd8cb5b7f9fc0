// The way back to the list that a view was opened from, and on to the next of that list.

import { h } from "arcmine/dom.js";
import { currentRoute, leadsTo, link, routeOf } from "arcmine/routing.js";
import { viewOf } from "arcmine/sections.js";
import { stepper } from "arcmine/widgets.js";
import { number } from "arcmine/words.js";

const CARRIED = ["objects", "cavities"]; // What a step to the next of a list leaves as it is.

/** Put the links above a view that has a view above it. */
export async function addTrail(view, route) {
  if (!view.up) return;
  const above = routeOf(route.query.from || view.up);
  const { title, list } = await viewOf(above);
  const indexOf = (one) => list?.items.findIndex((item) => leadsTo(one, list.placeOf(item))) ?? -1;
  // In a list of tasks, a task keeps its place whichever of its tactics is then chosen.
  const at = Math.max(indexOf(route), indexOf({ ...route, query: {} }));

  /** Return the list's address, at the page that holds one of its items. */
  function listAt(index) {
    const page = list?.pageSize && index >= 0 ? Math.floor(index / list.pageSize) + 1 : 1;
    return link(above.path, { ...above.query, page: page > 1 ? page : null });
  }

  function step(index) {
    const [path, query] = list.placeOf(list.items[index]);
    const carried = CARRIED.map((name) => [name, currentRoute().query[name]]);
    const from = listAt(index).slice("#/".length);
    return link(path, { ...query, ...Object.fromEntries(carried), from });
  }

  const toward = (index) => index in list.items && (() => step(index));
  const position = at >= 0 && `${number(at + 1)} of ${number(list.items.length)}`;
  view.element.prepend(
    h(
      "div.spread.trail",
      {},
      h("a.up.clip", { href: listAt(at), "data-key": "Escape" }, `← ${title}`),
      position && stepper(toward(at - 1), position, toward(at + 1)),
    ),
  );
}
