// The abstractions: functions that the programs of several tasks each spell out.

import { codeBlock } from "arcmine/code.js";
import { abstractions, tasks } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { gallery } from "arcmine/galleries.js";
import * as kinds from "arcmine/kinds.js";
import { load } from "arcmine/parts.js";
import * as places from "arcmine/places.js";
import { link } from "arcmine/routing.js";
import { listView } from "arcmine/search/view.js";
import { listingOf } from "arcmine/task/listing.js";
import { beforeAndAfter } from "arcmine/task/values.js";
import * as w from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

export function abstractionsView(query) {
  if (!abstractions.size) {
    return w.sheet({ title: "Abstractions" }, w.lacking("abstractions", "arcmine abstractions"));
  }
  const lead =
    "Functions that the programs of several tasks each spell out, those that shorten them most " +
    "first. Each picture is a real call: what went in, and what came out.";
  return listView("abstractions", [...abstractions.values()], query, { lead });
}

export async function abstractionView(query, name) {
  if (!abstractions.has(name)) {
    return w.missing("abstraction", name, "Names can change when the stored programs do.");
  }
  const { docstring, source, task_ids, saved } = abstractions.get(name);
  const listing = await load("abstraction", name);
  const users = task_ids.map((id) => tasks.get(id));
  const { element, list } = gallery(kinds.tasks, users, query.page);
  const example = w.anchor(places.ofTask(users[0]), users[0].id);
  return w.sheet(
    { title: name, up: link(["abstractions"]), lead: kinds.withCode(docstring), list },
    h(
      "div.halves",
      {},
      w.section(
        "Before and after",
        h("div.card.change", {}, listing && beforeAndAfter(listing, name)),
      ),
      w.section("Code", codeBlock(source)),
    ),
    w.section(`Saves ${counted(saved, "operation")} in ${counted(users.length, "task")}`, element),
    listing &&
      w.section(["The program of ", example, ", rewritten to call it"], listingOf(listing, query)),
  );
}
