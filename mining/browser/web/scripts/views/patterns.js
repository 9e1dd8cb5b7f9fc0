// The patterns, and the tasks of each.

import { cards, patterns } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { thumbnail } from "arcmine/grids.js";
import { link } from "arcmine/routing.js";
import * as w from "arcmine/widgets.js";
import { counted, number } from "arcmine/words.js";

export function patternsView() {
  const lead =
    "A pattern holds in a task if it reproduces every training pair, or if a verified program " +
    "calls it. In other tasks it is only seen: it explains part of some pair.";
  return w.sheet(
    { title: "Patterns", lead },
    h("div.menu", {}, [...patterns.values()].map(cardOf)),
  );
}

export function patternView(query, name) {
  if (!patterns.has(name)) return w.missing("pattern", name);
  const pattern = patterns.get(name);
  const holds = new Set(pattern.holds_in);
  const tileOf = (id) =>
    w.notedTaskTile(id, holds.has(id) ? w.badge("holds", "good") : w.badge("seen"));
  return w.sheet(
    {
      title: name,
      up: ["Patterns", link(["patterns"])],
      tools: h("a", { href: link(["tactics"], { pattern: name }) }, "Tactics of its tasks →"),
      lead: [h("strong", {}, `${pattern.title}. `), pattern.summary],
    },
    w.section(tallyOf(pattern), w.gallery([...holds, ...pattern.seen_in], query.page, tileOf)),
    w.section("Parameters", w.table(["Name", "Default", "Words"], pattern.parameters.map(rowOf))),
  );
}

const tallyOf = ({ holds_in, seen_in }) =>
  `Holds in ${counted(holds_in.length, "task")}, seen in ${number(seen_in.length)} more`;

const rowOf = (parameter) =>
  [parameter.name, parameter.default, parameter.options.join(", ")].map((text) =>
    h("span.mono", {}, text),
  );

function cardOf(pattern) {
  const example = pattern.holds_in.map((id) => cards.get(id)?.example).find(Boolean);
  return h(
    "a.card.entry",
    { href: link(["patterns", pattern.name]) },
    h("div", {}, h("h3.mono", {}, pattern.name), h("div.faint.clip", {}, pattern.title)),
    h("p", {}, pattern.summary),
    h("div.spread", {}, h("span.faint", {}, tallyOf(pattern)), example && thumbnail(example, 56)),
  );
}
