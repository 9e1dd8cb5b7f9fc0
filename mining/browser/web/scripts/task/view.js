// One task, and all that was mined from it.

import { codeBlock } from "arcmine/code.js";
import { cards, patternsOf, tactics, unpack } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { link } from "arcmine/routing.js";
import { detectionsOf } from "arcmine/task/detections.js";
import { overlaySwitches, pairsOf } from "arcmine/task/pairs.js";
import { solutionOf, tacticOf } from "arcmine/task/solution.js";
import * as w from "arcmine/widgets.js";

export async function taskView(query, id) {
  if (!cards.has(id)) return briefView(query, id);
  const { task, outlines, detections, solutions, partial_program, similar } = await unpack(
    cards.get(id).part,
  );
  const isChosen = (tactic) => tactic.id === query.tactic;
  const chosen = solutions.flatMap((solution) => solution.tactics).find(isChosen);
  const opened = solutions.find((solution) => solution.tactics.some(isChosen)) ?? solutions[0];
  const pairs = pairsOf(task, outlines);
  const about = w.chips(w.badge(task.corpus), patternsOf(id).map(w.patternChip));
  return w.sheet(
    {
      title: `Task ${id}`,
      up: above(query),
      tools: w.neighbors([...cards.keys()], id, (other) => link(["tasks", other])),
      lead: h("div.spread", {}, about, overlaySwitches(pairs, query)),
    },
    chosen && tacticOf(chosen, chosen.id),
    pairs,
    solutions.map((one) => solutionOf(one, { open: one === opened, chosen: query.tactic })),
    !solutions.length && unsolved(partial_program),
    w.section("Detections", detectionsOf(detections)),
    similar.length > 0 && w.section("Similar tasks", h("div.tiles", {}, similar.map(w.taskTile))),
  );
}

/** Return the way up: to the cluster of the tactic that led here, or else to all tasks. */
function above(query) {
  const tactic = tactics.find(({ id }) => id === query.tactic);
  return tactic ? ["Tactics", w.clusterLink(tactic.cluster)] : ["Tasks", link(["tasks"])];
}

const unsolved = (partial) =>
  w.section(
    "Program",
    w.notice("No verified program is stored.", partial && " This is the closest that search came."),
    partial && codeBlock(partial),
  );

/** Return what can be said of a task that the page has no room to show in full. */
function briefView(query, id) {
  const own = tactics.filter((tactic) => tactic.task_id === id);
  return w.sheet(
    { title: `Task ${id}`, up: above(query) },
    w.notice(
      "This page does not hold this task in full. If it is in the store, ",
      w.command(`arcmine browse --task ${id}`),
      " makes one that does.",
    ),
    own.map((tactic) => tacticOf({ ...tactic, dsl_functions: tactic.functions }, query.tactic)),
  );
}
