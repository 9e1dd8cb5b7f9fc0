// The six kinds of record that can be searched, and how each appears in a list.

import * as data from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { exclusionOf, exclusionOfTask } from "arcmine/exclusions.js";
import { examples, thumbnail, tile, whenLoaded } from "arcmine/galleries.js";
import { has } from "arcmine/parts.js";
import * as places from "arcmine/places.js";
import { link } from "arcmine/routing.js";
import { beforeAndAfter } from "arcmine/task/values.js";
import * as w from "arcmine/widgets.js";
import { counted, number } from "arcmine/words.js";

const entry = (href, ...children) => h("a.card.entry", { href }, children);

export const themes = {
  title: "Themes",
  layout: "menu",
  placeOf: places.ofTheme,
  card(theme, href) {
    const members = data.clustersOf(theme);
    const turns = [0, 1, 2].flatMap((at) => members.map((one) => one.exemplars[at]?.task_id));
    return entry(
      href,
      h("h2", {}, theme.name),
      examples(turns.filter(Boolean), 2, 66),
      w.cue(theme),
      h(
        "p.names",
        {},
        members.slice(0, 4).map(({ id, name }) => h("span", {}, w.clusterDot(id), name)),
      ),
      w.faint(`${counted(members.length, "cluster")} · ${counted(theme.size, "tactic")}`),
    );
  },
};

export const renamedBadge = ({ named_by }) =>
  named_by !== "label" && w.badge(named_by === "user" ? "renamed" : `named by ${named_by}`, "fair");

export const clusters = {
  title: "Clusters",
  layout: "menu",
  placeOf: places.ofCluster,
  card: (cluster, href) =>
    entry(
      href,
      h("h3", {}, w.clusterDot(cluster.id), cluster.name, " ", renamedBadge(cluster)),
      examples(
        cluster.exemplars.map((one) => one.task_id),
        2,
        56,
      ),
      cluster.summary && h("p", {}, cluster.summary),
      w.cue(cluster),
      w.faint(counted(cluster.size, "tactic")),
    ),
};

export const tacticBadges = (tactic) => [
  data.isExemplar(tactic) && w.badge("★ exemplar", "good"),
  w.badge(exclusionOf(tactic), "bad"),
];

/** Return a tactic's words beside its task's picture. */
export const described = (tactic) => [
  h(
    "span.words",
    {},
    h(
      "span.heading",
      {},
      h("strong.clip", {}, w.clusterDot(tactic.cluster), tactic.heading),
      tacticBadges(tactic),
    ),
    h("span.description", {}, tactic.description),
  ),
  h(
    "span.source",
    {},
    has("example", tactic.task_id) && thumbnail(["example", tactic.task_id], 42),
    h("span.mono.clip", {}, tactic.task_id),
  ),
];

export const tactics = {
  title: "Tactics",
  layout: "rows",
  placeOf: places.ofTactic,
  card: (tactic, href) => h("a.card.advice", { href }, described(tactic)),
};

/** Return a task's tile. Without a `note` of the list's own, it says what sets the task apart. */
export function taskTile(task, href = link(...places.ofTask(task)), note = noteOn(task.group)) {
  return tile(href, ["example", task.id], task.id, note, w.badge(exclusionOfTask(task), "bad"));
}

function noteOn({ programs, python_programs, parents }) {
  if (parents.length) return w.badge("generated");
  if (programs === 1) return python_programs > 0 && w.badge("Python");
  return w.badge(programs ? `${number(programs)} programs` : "no program");
}

export const tasks = {
  title: "Tasks",
  layout: "tiles",
  placeOf: places.ofTask,
  card: (task, href) => taskTile(task, href),
};

export const abstractions = {
  title: "Abstractions",
  layout: "menu",
  placeOf: places.ofAbstraction,
  card: ({ name, docstring, task_ids, saved }, href) =>
    entry(
      href,
      h("h3.mono", {}, name),
      whenLoaded(h("div.change.small", {}), ["abstraction", name], (listing) =>
        beforeAndAfter(listing, name, { small: true }),
      ),
      h("p", {}, withCode(docstring)),
      w.faint(`${counted(task_ids.length, "task")} · saves ${counted(saved, "operation")}`),
    ),
};

/** Return text in which backquotes mark code. */
export const withCode = (text) =>
  text.split("`").map((piece, at) => (at % 2 ? h("span.mono", {}, piece) : piece));

export const tallyOf = ({ holds, seen }) =>
  `Holds in ${counted(holds.length, "task")}, seen in ${number(seen.length)} more`;

export const patterns = {
  title: "Patterns",
  layout: "menu",
  placeOf: places.ofPattern,
  card({ name, title, summary }, href) {
    const found = data.tasksOfPattern(name);
    return entry(
      href,
      h("div", {}, h("h3.mono", {}, name), h("div.faint", {}, title)),
      examples(
        found.holds.map((task) => task.id),
        2,
        56,
      ),
      h("p", {}, summary),
      w.faint(tallyOf(found)),
    );
  },
};
