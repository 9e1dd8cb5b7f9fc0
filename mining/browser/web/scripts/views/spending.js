// What models cost, as runs and their results show it.

import { notice, table } from "arcmine/widgets.js";
import { counted, dollars, number, sum } from "arcmine/words.js";

/** Return the total of some spending, which is given by model. */
export function costOf(spending) {
  const total = (field) => sum(Object.values(spending).map((one) => one[field]));
  const unpriced = total("unpriced") ? ` and ${counted(total("unpriced"), "unpriced call")}` : "";
  return dollars(total("cost")) + unpriced;
}

export function spendingTable(spending) {
  const rows = Object.entries(spending).map(([model, one]) => [
    model,
    ...[one.calls, one.cached, one.input_tokens, one.output_tokens].map(number),
    costOf({ one }),
  ]);
  const headings = ["Model", "Calls", "Reused replies", "Tokens in", "Tokens out", "Cost"];
  return rows.length ? table(headings, rows) : notice("No model was called.");
}
