// The hints that a task of a run was given.

import { taskWith } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { taskTile } from "arcmine/kinds.js";
import * as w from "arcmine/widgets.js";

/** Return all of a result's hints, those that led to an attempt first. */
export const hintsOf = (result) =>
  w.section(
    "Hints",
    result.hints.map((hint) => hintOf(hint, result)),
    !result.hints.length && w.notice("No stored task served as an example or led to an attempt."),
    result.task.withheld > 0 &&
      w.faint(`Withheld as copies of this task: ${result.task.withheld}.`),
  );

export function hintOf({ source, digest, score, reasons }, { task, attempts }) {
  const stored = digest && taskWith(digest, source);
  const nameOf = ({ row }) =>
    row.attempt + (task.test.length > 1 ? ` at test ${row.test + 1}` : "");
  const led = attempts.filter(({ row }) => row.hints.includes(source));
  const elsewhere = [h("span.mono", {}, source), w.faint("Not known to be a task of this store.")];
  return h(
    "div.hint",
    {},
    stored ? taskTile(stored) : h("div.card.tile", {}, elsewhere),
    h(
      "div",
      {},
      w.chips(
        w.badge(score === null ? "score not recorded" : `score ${score.toFixed(2)}`),
        led.map((attempt) => w.badge(`led to attempt ${nameOf(attempt)}`, "good")),
      ),
      reasons.map((reason) => h("p", {}, reason)),
    ),
  );
}
