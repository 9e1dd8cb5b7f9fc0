// One task of a run: its attempts beside the answer, the hints that it was given, and the cost.

import { codeBlock } from "arcmine/code.js";
import { cards, runs, unpack } from "arcmine/data.js";
import { h, svg } from "arcmine/dom.js";
import {
  area,
  arrow,
  border,
  cellFor,
  cellsWhere,
  figure,
  sizeOf,
  unknown,
} from "arcmine/grids.js";
import { link } from "arcmine/routing.js";
import { pairsOf } from "arcmine/task/pairs.js";
import { outcomeBadge } from "arcmine/views/runs.js";
import { costOf, spendingTable } from "arcmine/views/spending.js";
import * as w from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

export async function resultView(query, runId, id) {
  const results = runs.has(runId) ? await unpack(runs.get(runId).part) : [];
  const card = results.find((result) => result.id === id);
  if (!card) return w.missing("result", `${runId}/${id}`);
  const { task, attempts, spending } = await unpack(card.part);
  const ids = results.map((result) => result.id);
  return w.sheet(
    {
      title: `Attempts at ${id}`,
      up: [`Run on ${runs.get(runId).run.corpus}`, link(["runs", runId])],
      tools: w.neighbors(ids, id, (other) => link(["runs", runId, other])),
      lead: w.chips(
        outcomeBadge(card.outcome),
        task.timed_out && w.badge("timed out", "fair"),
        !task.finished && w.badge("unfinished", "fair"),
        w.badge(`${task.cpu_seconds.toFixed(1)} CPU seconds`),
        w.badge(costOf(spending)),
        task.patterns.map(w.patternChip),
        cards.has(id) && h("a.chip", { href: link(["tasks", id]) }, "The stored task →"),
      ),
    },
    pairsOf({ train: task.train, test: [] }),
    task.test.map((test, at) =>
      testOf(
        test,
        at,
        attempts.filter((one) => one.test === at),
      ),
    ),
    w.section("Hints", hintsOf(task, new Set(attempts.flatMap((one) => one.hints)))),
    w.section("Cost", spendingTable(spending)),
  );
}

function testOf({ input, output }, at, attempts) {
  const cell = cellFor([input, output ?? input, ...attempts.map((one) => one.grid)], 240, 20);
  const answer = output ? figure("answer", output, cell) : unknown();
  const given = h("div.sides", {}, figure("input", input, cell), arrow(), answer);
  return w.section(
    `Test ${at + 1}`,
    h(
      "div.pairs",
      {},
      h("div.card.pair.test", {}, h("h3", {}, "Task"), given),
      attempts.map((attempt) => attemptOf(attempt, output, cell)),
    ),
    attempts.filter((attempt) => attempt.program).map(programOf),
  );
}

function attemptOf({ attempt, grid, solver, verified }, answer, cell) {
  const { verdict, wrong = [] } = compare(grid, answer);
  const right = cellsWhere(grid, (color, row, column) => color === answer?.[row]?.[column]);
  const difference = [
    svg("path.veil", { d: area(right) }),
    svg("path.wrong", { d: border(wrong) }),
  ];
  return h(
    "div.card.pair.attempt",
    {},
    h("h3", {}, `Attempt ${attempt}`),
    h(
      "div.sides",
      {},
      figure("output", grid, cell),
      wrong.length > 0 && figure("differences", grid, cell, difference),
    ),
    w.chips(verdict, w.badge(solver), w.badge(verified ? "fits the training pairs" : "unverified")),
  );
}

/** Return a badge that says how a grid stands to the answer, and the cells that differ. */
function compare(grid, answer) {
  if (!answer) return {};
  if (sizeOf(grid) !== sizeOf(answer)) {
    return { verdict: w.badge(`${sizeOf(grid)}, not ${sizeOf(answer)}`, "bad") };
  }
  const wrong = cellsWhere(grid, (color, row, column) => color !== answer[row][column]);
  if (!wrong.length) return { verdict: w.badge("right", "good") };
  return { verdict: w.badge(counted(wrong.length, "wrong cell"), "bad"), wrong };
}

const programOf = ({ attempt, origin, program }) =>
  h(
    "details.more",
    { open: attempt === 1 },
    h("summary", {}, `Program of attempt ${attempt}, from ${origin}`),
    codeBlock(program),
  );

/** Return the hints that were offered, and any other stored task that led to an attempt. */
function hintsOf({ hints, withheld }, used) {
  const offered = new Map(hints.map((hint) => [hint.source, hint]));
  const entryOf = (source) =>
    h(
      "div.hint",
      {},
      w.taskTile(source),
      h(
        "div",
        {},
        w.chips(
          offered.has(source) && w.badge(`score ${offered.get(source).score.toFixed(2)}`),
          used.has(source) && w.badge("led to an attempt", "good"),
        ),
        offered.get(source)?.reasons.map((reason) => h("p", {}, reason)),
      ),
    );
  const sources = [...new Set([...offered.keys(), ...used])];
  return [
    sources.length ? sources.map(entryOf) : w.notice("No hints were given."),
    withheld > 0 && h("p.faint", {}, `Withheld as this task in some guise: ${withheld}.`),
  ];
}
