// Traced values, in pictures and in words.

import { highlighted } from "arcmine/code.js";
import { h, svg } from "arcmine/dom.js";
import { arrow, cellFor, drawGrid } from "arcmine/grids.js";
import { number } from "arcmine/words.js";

const RETURNED = "return";

/** Return a value's pictures, within about `room` pixels. */
function picturesOf({ pictures, more_pictures }, room) {
  if (!pictures.length) return undefined;
  const across = Math.ceil(Math.sqrt(pictures.length));
  const grids = pictures.map((picture) => picture.rows);
  const cell = cellFor(grids, across > 1 ? (1.4 * room) / across : room, 14);
  const frameOf = ([y, x, height, width]) => svg("rect.frame", { x, y, width, height });
  return h(
    "div.pictures",
    { style: `--across:${across}` },
    pictures.map(({ rows, frame }) => drawGrid(rows, cell, frame && frameOf(frame))),
    more_pictures > 0 && h("span.faint.rest", {}, `${number(more_pictures)} more`),
  );
}

export function valueOf(value) {
  const { name, type_name, text, times, pictures } = value;
  return h(
    "div.value",
    {},
    picturesOf(value, 112),
    h(
      "div.about",
      {},
      h("div", {}, h("strong.mono", {}, name), " ", h("span.faint", {}, type_name)),
      h("div.text", {}, highlighted(text)),
      times > 1 && h("div.faint", {}, `the last of ${number(times)} turns`),
      pictures[0]?.frame && h("div.faint", {}, "The input is dashed."),
    ),
  );
}

/** Return the arguments and the result of a telling call of the function that a listing defines. */
export function beforeAndAfter({ helpers, error }, name, { small } = {}) {
  const helper = helpers.find((one) => one.name === name);
  const calls = (helper?.calls ?? [])
    .map((values) => ({
      given: values.filter(({ line, name }) => line === helper.line && name !== RETURNED),
      result: values.find((value) => value.name === RETURNED),
    }))
    .filter(({ result }) => result);
  const look = (value) => JSON.stringify([value.text, value.pictures]);
  const doesSomething = ({ given, result }) => !given.map(look).includes(look(result));
  const drawn = calls.filter((call) => call.result.pictures.length);
  const call = drawn.find(doesSomething) ?? calls.find(doesSomething) ?? calls[0];
  if (!call) return h("span.faint", {}, `No call could be traced${error ? `: ${error}` : "."}`);

  const pictured = call.given.filter((value) => value.pictures.length);
  const given = small && pictured.length ? pictured.slice(0, 3) : call.given;
  const figureOf = (value) =>
    h(
      "figure",
      {},
      picturesOf(value, small ? 60 : 132) ?? h("div.text", {}, highlighted(value.text)),
      h("figcaption.mono", {}, value.name === RETURNED ? "result" : value.name),
    );
  return [given.map(figureOf), arrow(), figureOf(call.result)];
}
