// The patterns detected in a task's training pairs.

import { highlighted } from "arcmine/code.js";
import { h } from "arcmine/dom.js";
import { badge, notice, patternChip, table } from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

const HEADINGS = ["Pattern", "Pair", "Call and evidence", "Standing", "Origin"];
const SHOWN = 6;

/** Return a table of the best detections, with the rest folded away beneath it. */
export function detectionsOf(detections) {
  if (!detections.length) return notice("No pattern was detected.");
  const rows = detections
    .toSorted((one, other) => other.survived - one.survived || other.explained - one.explained)
    .map(rowOf);
  const rest = rows.slice(SHOWN);
  const more = h("summary", {}, counted(rest.length, "more detection"));
  return [
    table(HEADINGS, rows.slice(0, SHOWN)),
    rest.length > 0 && h("details.more", {}, more, table(HEADINGS, rest)),
  ];
}

const rowOf = (detection) => [
  patternChip(detection.pattern),
  String(detection.pair + 1),
  [h("div.mono", {}, highlighted(detection.call)), h("div.faint", {}, detection.evidence)],
  standingOf(detection),
  detection.origin,
];

function standingOf({ survived, exact, explained }) {
  if (survived) return badge("holds on every pair", "good");
  return exact ? badge("exact on this pair", "fair") : badge(`explains ${Math.floor(explained * 100)}%`);
}
