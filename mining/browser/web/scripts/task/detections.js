// The patterns detected in a task's training pairs.

import { highlighted } from "arcmine/code.js";
import { h } from "arcmine/dom.js";
import { badge, notice, patternChip, table } from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

const HEADINGS = ["Pattern", "Pairs", "Call and evidence", "Fit", "Origin"];
const SHOWN = 6;

/** Return a table of the best detections, with the rest folded away beneath it. */
export function detectionsOf(detections) {
  if (!detections.length) return notice("No pattern was detected.");
  const best = detections.toSorted(
    (one, other) => other.survived - one.survived || other.explained - one.explained,
  );
  const saying = (one) => [one.call, one.evidence, one.origin, standingOf(one)].join("\n");
  const rows = [...Map.groupBy(best, saying).values()].map(rowOf);
  const rest = rows.slice(SHOWN);
  const more = h("summary", {}, counted(rest.length, "more detection"));
  return [
    table(HEADINGS, rows.slice(0, SHOWN)),
    rest.length > 0 && h("details.more", {}, more, table(HEADINGS, rest)),
  ];
}

/** Return one row for detections that say the same of different pairs. */
function rowOf(alike) {
  const [{ pattern, call, evidence, origin }] = alike;
  return [
    patternChip(pattern),
    alike.map(({ pair }) => pair + 1).join(", "),
    [h("div.mono", {}, highlighted(call)), h("div.faint", {}, evidence)],
    badge(...standingOf(alike[0])),
    origin,
  ];
}

/** Return the words and the tone of a detection's badge. */
function standingOf({ survived, exact, explained }) {
  if (survived) return ["holds on every pair", "good"];
  return exact ? ["exact", "fair"] : [`explains ${Math.floor(explained * 100)}%`];
}
