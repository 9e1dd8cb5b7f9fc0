// Lists of links with pictures, a page at a time.

import { h, replace } from "arcmine/dom.js";
import { drawPair } from "arcmine/grids.js";
import { has, load } from "arcmine/parts.js";
import { amended, linkFromHere } from "arcmine/routing.js";
import { stepper } from "arcmine/widgets.js";
import { number } from "arcmine/words.js";

const PAGE_SIZES = { tiles: 120, menu: 60, rows: 50 };

/**
 * Return a list's `element` at one of its pages, and the `list` that a view hands on.
 * A kind of record has a `layout`, a `placeOf`, and a `card` that takes a record and its address.
 */
export function gallery({ layout, placeOf, card }, items, page) {
  const pageSize = PAGE_SIZES[layout];
  const last = Math.max(1, Math.ceil(items.length / pageSize));
  const at = Math.min(Math.max(Number.parseInt(page) || 1, 1), last);
  const turn = (to) => to >= 1 && to <= last && (() => amended({ page: to }));
  const shown = items.slice((at - 1) * pageSize, at * pageSize);
  const element = [
    h(
      `div.${layout}`,
      {},
      shown.map((item) => card(item, linkFromHere(placeOf(item)))),
    ),
    last > 1 && stepper(turn(at - 1), `Page ${number(at)} of ${number(last)}`, turn(at + 1)),
  ];
  return { element, list: { items, placeOf, pageSize } };
}

/** Return an element that is filled once a part has loaded, and keeps its size meanwhile. */
export function whenLoaded(element, name, draw) {
  const fill = (part) => replace(element, part ? draw(part) : "not in this file");
  load(...name).then(fill, (error) => replace(element, error.message));
  return element;
}

/** Return a small picture of the pair in a part, each grid within `room` pixels. */
export const thumbnail = (name, room) =>
  whenLoaded(h("span.thumbnail", { style: `--room:${room}px` }), name, (pair) =>
    drawPair(pair, room),
  );

/** Return pictures of the first few of some tasks that the page can draw. */
export const examples = (taskIds, count, room) =>
  h(
    "div.examples",
    {},
    [...new Set(taskIds)]
      .filter((id) => has("example", id))
      .slice(0, count)
      .map((id) => thumbnail(["example", id], room)),
  );

/** Return a link that shows the pair in a part, an id and any notes. */
export const tile = (href, name, id, ...notes) =>
  h("a.card.tile", { href }, thumbnail(name, 68), h("div.chips", {}, caption(id), notes));

const caption = (id) => h("span.mono.clip.id", { title: id }, id);
