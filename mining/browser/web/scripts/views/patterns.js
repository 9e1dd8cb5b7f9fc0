// The patterns, and the tasks of each.

import { patterns, tasksOfPattern } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { gallery } from "arcmine/galleries.js";
import { tallyOf, taskTile } from "arcmine/kinds.js";
import * as places from "arcmine/places.js";
import { link } from "arcmine/routing.js";
import { listView } from "arcmine/search/view.js";
import * as w from "arcmine/widgets.js";

export function patternsView(query) {
  const lead =
    "A pattern holds in a task if it reproduces every training pair, or if a verified program " +
    "calls it. In other tasks it is only seen: it explains part of some pair.";
  return listView("patterns", [...patterns.values()], query, { lead });
}

export function patternView(query, name) {
  if (!patterns.has(name)) return w.missing("pattern", name);
  const [pattern, found] = [patterns.get(name), tasksOfPattern(name)];
  const standing = ({ group }) =>
    group.holds.includes(name) ? w.badge("holds", "good") : w.badge("seen");
  const kind = {
    layout: "tiles",
    placeOf: (task) => places.ofTask(task, { pattern: name }),
    card: (task, href) => taskTile(task, href, standing(task)),
  };
  const { element, list } = gallery(kind, [...found.holds, ...found.seen], query.page);
  const tools = found.holds.length
    ? w.anchor([["tactics"], { pattern: name }], "Tactics of its tasks →")
    : h("span.faint", {}, "It holds in no stored task, so no tactics are its own.");
  const lead = h("p", {}, h("strong", {}, `${pattern.title}. `), pattern.summary);
  return w.sheet(
    { title: name, up: link(["patterns"]), tools, lead, list },
    w.section(tallyOf(found), element),
    w.section("Parameters", w.table(["Name", "Default", "Words"], pattern.parameters.map(rowOf))),
  );
}

const rowOf = (parameter) =>
  [parameter.name, parameter.default, parameter.options.join(", ")].map((text) =>
    h("span.mono", {}, text),
  );
