// A program, with each value that it names beside the line that made it.

import { codeLine, highlighted, linesOf } from "arcmine/code.js";
import { h } from "arcmine/dom.js";
import { cellFor, drawGrid } from "arcmine/grids.js";
import { notice } from "arcmine/widgets.js";

export function listingOf({ source, values, error }) {
  const rows = passages(linesOf(source), values).map(({ lines, shown }) =>
    h("div.passage", {}, h("div.code", {}, lines), h("div.values", {}, shown.map(valueOf))),
  );
  return [error && notice(`It could not be traced: ${error}`), h("div.card.listing", {}, rows)];
}

/** Return the lines in runs, each with at most one line that has values, and the comments on it. */
function passages(lines, values) {
  const found = [];
  lines.forEach((text, at) => {
    const shown = values.filter((value) => value.line === at + 1);
    const opens = shown.length || /^\s*(#|def\b)/.test(text);
    if (!found.length || (opens && found.at(-1).shown.length)) found.push({ lines: [], shown: [] });
    const line = codeLine(text);
    line.dataset.number = at + 1;
    line.classList.toggle("traced", shown.length > 0);
    found.at(-1).lines.push(line);
    found.at(-1).shown.push(...shown);
  });
  return found;
}

function valueOf({ name, type_name, text, pictures }) {
  const cell = pictures.length && cellFor(pictures, pictures.length > 1 ? 56 : 112, 14);
  return h(
    "div.value",
    {},
    pictures.length > 0 &&
      h(
        "div.pictures",
        {},
        pictures.map((grid) => drawGrid(grid, cell)),
      ),
    h(
      "div.about",
      {},
      h("div", {}, h("strong.mono", {}, name), " ", h("span.faint", {}, type_name)),
      h("div.text", { title: text }, highlighted(text)),
    ),
  );
}
