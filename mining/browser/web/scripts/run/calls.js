// The model calls of a run or of one of its tasks: what they cost, and which failed.

import { notice, table } from "arcmine/widgets.js";
import { counted, dollars, number, sum } from "arcmine/words.js";

/** Return the total of some spending, which is given by model. */
export function costOf(spending) {
  const total = (field) => sum(Object.values(spending).map((one) => one[field]));
  const unpriced = total("unpriced") ? ` and ${counted(total("unpriced"), "unpriced call")}` : "";
  return dollars(total("cost")) + unpriced;
}

export const failedIn = ({ failed }) => sum(failed.map((one) => one.count));

export function callTables({ spending, failed }) {
  const rows = Object.entries(spending).map(([model, one]) => [
    model,
    ...[one.calls, one.cached, one.input_tokens, one.output_tokens].map(number),
    costOf({ one }),
  ]);
  const failures = failed.map((one) => [one.model, one.status, number(one.count), one.detail]);
  if (!rows.length) return notice("No model was called.");
  return [
    table(["Model", "Calls", "Reused replies", "Tokens in", "Tokens out", "Cost"], rows),
    failures.length > 0 && table(["Failed calls of", "Ending", "Calls", "Detail"], failures),
  ];
}
