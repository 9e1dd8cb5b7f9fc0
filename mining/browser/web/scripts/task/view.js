// One task, and all that was mined from it.

import { codeBlock } from "arcmine/code.js";
import { abstractionsOf, tasks, tasksWhere, taskWith } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { exclusionOfTask } from "arcmine/exclusions.js";
import { taskTile } from "arcmine/kinds.js";
import { load } from "arcmine/parts.js";
import * as places from "arcmine/places.js";
import { link } from "arcmine/routing.js";
import { detectionsOf } from "arcmine/task/detections.js";
import { overlaySwitches, pairsOf } from "arcmine/task/pairs.js";
import { chosenTactic, idOf, solutionOf, tacticCard } from "arcmine/task/solution.js";
import * as w from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

const CHILDREN_SHOWN = 6;

export async function taskView(query, id) {
  const listed = query.is ? taskWith(query.is, id) : tasks.get(id);
  if (!listed) return w.missing("task", id, tasks.has(id) && reused(id));
  const full = await load("task", listed.id);
  const head = { title: `Task ${listed.id}`, up: link(["tasks"]) };
  const moved = listed.id !== id && w.notice(`The puzzle that was “${id}” now has this id.`);
  if (!full) return w.sheet({ ...head, lead: about(listed) }, moved, await inBrief(listed, query));

  const { task, solutions, clusters, detections } = full;
  const opened =
    solutions.find((one) => idOf(one) === query.program) ??
    solutions.find((one) => one.tactics.some((tactic) => tactic.id === query.tactic)) ??
    solutions[0];
  const used = abstractionsOf(listed.id).map(({ name }) => w.abstractionChip(name));
  const pairs = pairsOf(task, full.outlines);
  const lead = h("div.spread", {}, about(listed, task.license), overlaySwitches(pairs, query));
  return w.sheet(
    { ...head, lead },
    moved,
    query.tactic && chosenTactic(solutions, clusters, query),
    query.pattern && chosenPattern(query.pattern, detections),
    pairs,
    parentsOf(listed),
    solutions.map((one) => solutionOf(one, clusters, query, one === opened)),
    full.programs_left_out > 0 &&
      w.notice(
        `${counted(full.programs_left_out, "more program")}: see `,
        w.command(`arcmine show ${listed.id}`),
      ),
    !listed.group.programs && unsolved(full.partial_program),
    used.length > 0 && w.section("Abstractions that shorten its program", w.chips(used)),
    w.section("Detections", detectionsOf(detections)),
    childrenOf(listed),
    tilesOf("Similar tasks", full.similar),
  );
}

const reused = (id) => [
  "That id now stands for ",
  w.anchor(places.ofTask(tasks.get(id)), "another puzzle"),
  " than the one that this link was made for.",
];

const about = (task, license) =>
  w.chips(
    w.badge(task.group.corpus),
    w.badge(exclusionOfTask(task), "bad"),
    task.group.parents.length > 0 && [
      w.badge("generated"),
      w.badge(license && `license ${license}`),
    ],
    task.group.programs > 1 && w.badge(counted(task.group.programs, "program")),
    task.group.holds.map(w.patternChip),
  );

function chosenPattern(name, detections) {
  const own = detections.filter(({ pattern }) => pattern === name);
  const none = () => w.notice("It was not detected here, though a program may call it.");
  return w.section(`${name} in this task`, own.length ? detectionsOf(own) : none());
}

function tilesOf(title, ids, ...notes) {
  const tiles = ids.filter((id) => tasks.has(id)).map((id) => taskTile(tasks.get(id)));
  return ids.length > 0 && w.section(title, tiles.length > 0 && h("div.tiles", {}, tiles), notes);
}

function parentsOf({ group: { parents } }) {
  const absent = parents.filter((id) => !tasks.has(id)).join(", ");
  return tilesOf("Generated from", parents, absent && w.faint(`Not in this store: ${absent}.`));
}

function childrenOf({ id }) {
  const ids = tasksWhere(({ group }) => group.parents.includes(id)).map((task) => task.id);
  const all = w.anchor([["tasks"], { parent: id }], `All ${counted(ids.length, "task")} →`);
  return tilesOf("Generated from this task", ids.slice(0, CHILDREN_SHOWN), h("p", {}, all));
}

const unsolved = (partial) =>
  w.section(
    "Program",
    w.notice("No verified program is stored.", partial && " This is the closest that search came."),
    partial && codeBlock(partial),
  );

/** Return what can be said of a task that the page has no room to show in full. */
async function inBrief(task, query) {
  const own = (await load("prose")).tactics.filter((tactic) => tactic.task_id === task.id);
  return [
    w.notice(
      "This file does not hold this task in full. ",
      w.command("arcmine browse --serve"),
      " shows every task, and ",
      w.command(`arcmine browse --task ${task.id}`),
      " makes a file with this one.",
    ),
    own.map((tactic) => tacticCard(tactic, query)),
    parentsOf(task),
  ];
}
