// A task's pairs, with each scene's objects and cavities laid over them.

import { h, svg } from "arcmine/dom.js";
import { area, arrow, border, cellFor, cellsWhere, figure, unknown } from "arcmine/grids.js";
import { record } from "arcmine/routing.js";
import { counted, sum } from "arcmine/words.js";

const ROOM = 240; // Pixels, for the longest side of any grid.
const ROW = { width: 1230, framing: 76, leastCell: 8 };

/** Return the training and test pairs of a task. `outlines` are by grid, as in "train/0/input". */
export function pairsOf({ train, test }, outlines = {}) {
  const grids = [...train, ...test].flatMap(({ input, output }) => [input, output ?? input]);
  const cell = cellForPairs(grids);
  const pairs = (split, title, list) =>
    list.map((pair, at) => {
      const side = (name) =>
        figure(name, pair[name], cell, overlay(outlines[`${split}/${at}/${name}`] ?? []));
      const output = pair.output ? side("output") : unknown();
      const sides = h("div.sides", {}, side("input"), arrow(), output);
      return h(`div.card.pair.${split}`, {}, h("h3", {}, `${title} ${at + 1}`), sides);
    });
  return h("div.pairs", {}, pairs("train", "Train", train), pairs("test", "Test", test));
}

/** Return the pixels to a cell: fewer than usual if that sets all the pairs in one row. */
function cellForPairs(grids) {
  const room = ROW.width - (ROW.framing * grids.length) / 2;
  const inOneRow = Math.floor(room / sum(grids.map((grid) => grid[0].length)));
  return cellFor(grids, ROOM, inOneRow < ROW.leastCell ? 20 : Math.min(inOneRow, 24));
}

/** Return the switches that show and hide the overlays of some pairs. */
export function overlaySwitches(pairs, query) {
  const toggle = (name, title) => {
    const checked = query[name] !== "off";
    pairs.classList.toggle(`with-${name}`, checked);
    const onchange = ({ target }) => {
      pairs.classList.toggle(`with-${name}`, target.checked);
      record({ [name]: target.checked ? null : "off" });
    };
    const box = h("input", { type: "checkbox", checked, onchange, "data-key": name[0] });
    return h("label.chip", {}, box, title);
  };
  return h("div.chips", {}, toggle("objects", "Objects"), toggle("cavities", "Cavities"));
}

const overlay = (outlines) => [outlines.flatMap(cavitiesOf), outlines.map(objectOf)];

function objectOf({ label, size, corner: [top, left], shape, cavities }) {
  const marks = cellsWhere(shape.split("/"), (mark) => mark === "#");
  const cells = marks.map(([row, column]) => [top + row, left + column]);
  const holes = cavities.length ? `, ${counted(cavities.length, "cavity", "cavities")}` : "";
  return svg(
    "g.object",
    {},
    svg("title", {}, `${label}, ${counted(size, "cell")}${holes}`),
    svg("path.inside", { d: area(cells) }),
    svg("path.edge", { d: border(cells) }),
  );
}

/** Return an object's cavities, hatched so that the cells' own colors still show. */
const cavitiesOf = ({ cavities }) =>
  cavities.map((cells) =>
    svg(
      "g.cavity",
      {},
      svg("title", {}, `cavity, ${counted(cells.length, "cell")}`),
      svg("path.inside", { d: area(cells) }),
      svg("path.hatch", { d: cells.map(hatch).join("") }),
    ),
  );

const hatch = ([row, column]) => `M${column} ${row + 0.5}l.5 -.5m0 1l.5 -.5`;
