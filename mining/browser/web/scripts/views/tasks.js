// The gallery of tasks.

import { cards, patternsOf, stored } from "arcmine/data.js";
import { h, replace } from "arcmine/dom.js";
import { record } from "arcmine/routing.js";
import { gallery, notice, searchBox, sheet, taskTile } from "arcmine/widgets.js";
import { counted, matcher, number } from "arcmine/words.js";

const textOf = ({ id, corpus, solved }) =>
  [id, corpus, solved ? "" : "no program", ...patternsOf(id)].join(" ").toLowerCase();

export function tasksView(query) {
  const all = [...cards.values()];
  const results = h("div", {});
  const show = (q, page) => {
    const matches = matcher(q);
    const ids = all.filter((card) => matches(textOf(card))).map((card) => card.id);
    replace(results, ids.length ? gallery(ids, page, taskTile) : notice("No tasks."));
  };
  const oninput = ({ target }) => {
    record({ q: target.value, page: null });
    show(target.value, 1);
  };
  show(query.q ?? "", query.page);

  const solved = number(all.filter((card) => card.solved).length);
  const lead = [
    `${counted(all.length, "task")}, ${solved} with a verified program.`,
    stored.tasks > all.length && ` The store has ${number(stored.tasks)}.`,
  ];
  const tools = searchBox("Search ids, corpora and patterns", { value: query.q, oninput });
  return sheet({ title: "Tasks", lead, tools }, results);
}
