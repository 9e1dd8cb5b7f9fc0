// A task's attempts beside the answer, and the programs behind them.

import { codeBlock } from "arcmine/code.js";
import { h, svg } from "arcmine/dom.js";
import * as g from "arcmine/grids.js";
import * as w from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

const SOLVERS = new Map([
  ["search", "enumeration of DSL programs"],
  ["patterns", "a chain of detected patterns"],
  ["jigsaw", "repair of a symmetric or periodic picture"],
  ["induction", "a rule induced from the cells and objects"],
  ["replay", "a stored task's program, adapted to this task"],
  ["reused program", "the program of another task of this run"],
  ["training pair", "the output of a training pair with the same input"],
  ["fallback", "the input unchanged, for want of an answer"],
]);

/** Return who made an attempt, in words. A model's solver already says so. */
export const madeBy = ({ solver }) =>
  SOLVERS.has(solver) ? `${solver} (${SOLVERS.get(solver)})` : solver;

export const isRight = ({ row }, { test }) =>
  JSON.stringify(row.grid) === JSON.stringify(test[row.test]?.output);

/** Return a section for each test input of a result. */
export const testsOf = ({ task, attempts }) =>
  task.test.map((test, at) =>
    testOf(
      test,
      at,
      attempts.filter(({ row }) => row.test === at),
    ),
  );

function testOf({ input, output }, at, attempts) {
  const cell = g.cellFor([input, output ?? input, ...attempts.map(({ row }) => row.grid)], 200, 20);
  const answer = output ? g.figure("answer", output, cell) : g.unknown();
  const given = h("div.sides", {}, g.figure("input", input, cell), g.arrow(), answer);
  return w.section(
    `Test ${at + 1}`,
    h(
      "div.pairs",
      {},
      h("div.card.pair.test", {}, h("h3", {}, "Task"), given),
      attempts.map(({ row }) => attemptOf(row, output, cell)),
    ),
    attempts.filter(({ row }) => row.program).map(programOf),
  );
}

function attemptOf(row, answer, cell) {
  const { attempt, grid, verified, confidence } = row;
  const { verdict, wrong = [] } = judged(grid, answer);
  const right = g.cellsWhere(grid, (color, row, column) => color === answer?.[row]?.[column]);
  const difference = [
    svg("path.veil", { d: g.area(right) }),
    svg("path.wrong", { d: g.border(wrong) }),
  ];
  return h(
    "div.card.pair.attempt",
    {},
    h("h3", {}, `Attempt ${attempt}`),
    h(
      "div.sides",
      {},
      g.figure("output", grid, cell),
      wrong.length > 0 && g.figure("differences", grid, cell, difference),
    ),
    w.chips(
      verdict,
      w.badge(confidence ? `confidence ${chance(confidence)}` : "no confidence given"),
      w.badge(verified ? "fits the training pairs" : "unverified"),
    ),
    h("p.faint.maker", {}, `By ${madeBy(row)}.`),
  );
}

function chance(probability) {
  const percent = Math.round(100 * probability);
  return percent < 1 ? "under 1%" : percent > 99 && probability < 1 ? "over 99%" : `${percent}%`;
}

/** Return a badge that says how a grid stands to the answer, and the cells that differ. */
export function judged(grid, answer) {
  if (!answer) return {};
  const wrong = g.cellsWhere(grid, (color, row, column) => color !== answer[row]?.[column]);
  if (g.sizeOf(grid) !== g.sizeOf(answer)) {
    return { verdict: w.badge(`${g.sizeOf(grid)}, not ${g.sizeOf(answer)}`, "bad") };
  }
  if (!wrong.length) return { verdict: w.badge("right", "good") };
  return { verdict: w.badge(counted(wrong.length, "wrong cell"), "bad"), wrong };
}

const programOf = (attempt) =>
  h(
    "details.more",
    { open: attempt.row.attempt === 1 },
    h("summary", {}, `Program of attempt ${attempt.row.attempt}`),
    codeBlock(attempt.row.program),
    abstractionsIn([attempt]),
  );

/** Return the abstractions that have a part in some attempts' programs. */
export function abstractionsIn(attempts) {
  const line = (field, words) => {
    const names = [...new Set(attempts.flatMap((attempt) => attempt[field]))];
    return names.length > 0 && w.chips(h("span.faint", {}, words), names.map(w.abstractionChip));
  };
  return [
    line("called", "Calls the abstractions"),
    line("shared", "Has the functions of its hints' abstractions"),
  ];
}
