// Two runs side by side: the lift, the tasks won and lost, and what made the difference in each.

import { codeBlock } from "arcmine/code.js";
import { h } from "arcmine/dom.js";
import { gallery, tile, whenLoaded } from "arcmine/galleries.js";
import { load } from "arcmine/parts.js";
import { amended, link } from "arcmine/routing.js";
import { abstractionsIn, isRight, judged, madeBy, testsOf } from "arcmine/run/attempts.js";
import { costOf, failedIn } from "arcmine/run/calls.js";
import { hintOf, hintsOf } from "arcmine/run/hints.js";
import { aboutResult, absent } from "arcmine/run/result.js";
import { comparer, loadRuns, missingRun, nameOf } from "arcmine/run/runs.js";
import { pairsOf } from "arcmine/task/pairs.js";
import * as w from "arcmine/widgets.js";
import { counted, fixed, interval, number, percent } from "arcmine/words.js";

const SIDES = ["Run", "Baseline"];

const isWon = ([ours, theirs]) => ours.score > theirs.score;

const intervalOf = ({ low, high }, signs) => interval([low, high], signs);

export async function comparisonView(query, ...ids) {
  const all = await loadRuns();
  const unknown = ids.find((id) => !all.has(id));
  if (unknown) return missingRun(unknown);
  const runs = ids.map((id) => all.get(id));
  const head = { title: "Two runs compared", up: link(["runs"]) };
  const menus = comparer([...all.values()], ...runs);
  const comparison = ids[0] !== ids[1] && (await load("comparison", ...ids));
  if (!comparison) {
    const why = ids[0] === ids[1] ? "Choose two different runs." : "They share no scored task.";
    return w.sheet(head, menus, w.notice(why));
  }

  const { tasks, score, baseline, lift, differences } = comparison;
  const groups = { won: differences.filter(isWon), lost: differences.filter((one) => !isWon(one)) };
  const shown = Object.hasOwn(groups, query.show)
    ? groups[query.show]
    : Object.values(groups).flat();
  const kind = {
    layout: "rows",
    placeOf: ([ours]) => [["compare", ...ids, ours.id], { is: ours.digest }],
    card: (difference, href) => differenceOf(ids, difference, href),
  };
  const { element, list } = gallery(kind, shown, query.page);
  const tab = (show, text) => [amended({ show, page: null }), text, show === query.show];
  const isClear = lift.low > 0 || lift.high < 0;
  return w.sheet(
    { ...head, list },
    menus,
    w.figures(
      ["Lift, in points", fixed(lift.value, 2, "always"), intervalOf(lift, "always")],
      ["Run", percent(score.value), intervalOf(score)],
      ["Baseline", percent(baseline.value), intervalOf(baseline)],
      [
        "Won, lost",
        `${groups.won.length}, ${groups.lost.length}`,
        `of ${counted(tasks, "task")} in both`,
      ],
    ),
    !isClear && w.faint("The interval holds zero, so these tasks do not tell the runs apart."),
    settingsOf(runs),
    w.section(
      "Tasks won and lost",
      w.tabs([
        tab(undefined, `${number(differences.length)} differ`),
        ...Object.entries(groups).map(([name, some]) =>
          tab(name, `${number(some.length)} ${name}`),
        ),
      ]),
      shown.length ? h("div.differences", {}, element) : w.notice("There are none."),
    ),
  );
}

/** Return a table of what differs between two runs, with the settings that they share beneath. */
function settingsOf(runs) {
  const facts = runs.map(
    ({ corpus, settings, calls, cpu_seconds }) =>
      new Map([
        ["corpus", corpus],
        ...settings.map(Object.values),
        ["cost", costOf(calls.spending)],
        ["failed calls", number(failedIn(calls))],
        ["CPU seconds", number(Math.round(cpu_seconds))],
      ]),
  );
  const names = new Set(facts.flatMap((one) => [...one.keys()]));
  const rows = [...names].map((name) => [name, ...facts.map((one) => one.get(name) ?? "not set")]);
  const { same = [], other = [] } = Object.groupBy(rows, ([, a, b]) =>
    a === b ? "same" : "other",
  );
  const links = runs.map(({ id }) => w.anchor([["runs", id]], id));
  return w.section(
    "What differs",
    w.table(["", ...SIDES], [["id", ...links], ...other]),
    w.faint(`In both: ${same.map(([name, value]) => `${name} ${value}`).join("; ")}.`),
  );
}

/** Return a task's tile beside what each run made of it. */
function differenceOf(ids, difference, href) {
  const [ours] = difference;
  const badge = isWon(difference) ? w.badge("won", "good") : w.badge("lost", "bad");
  const sideOf = (id, at) =>
    whenLoaded(h("div.cause", {}), ["result", id, difference[at].id], (one) => causeOf(one, at));
  return h(
    "div.difference",
    {},
    tile(href, ["result example", ids[0], ours.id], ours.id, badge),
    h("div.halves", {}, ids.map(sideOf)),
  );
}

/** Return a run's best attempt at each test input, and the hints and programs behind them. */
function causeOf(result, side) {
  const { task, attempts } = result;
  const best = [...Map.groupBy(attempts, ({ row }) => row.test).values()].map(
    (own) => own.find((attempt) => isRight(attempt, task)) ?? own[0],
  );
  const distinct = (field) => [...new Set(best.flatMap(({ row }) => field(row) ?? []))];
  const sources = distinct((row) => row.hints);
  const leads = result.hints.filter(({ source }) => sources.includes(source));
  const offered = result.hints.map(({ source }) => source).join(", ");
  const verdicts = best.map(({ row }) => judged(row.grid, task.test[row.test].output).verdict);
  return [
    w.chips(h("strong", {}, SIDES[side]), verdicts),
    w.faint(
      `By ${distinct(madeBy).join("; ")}.`,
      !leads.length && offered && ` It had hints from ${offered}, but took no code from them.`,
    ),
    leads.map((hint) => hintOf(hint, result)),
    abstractionsIn(best),
    distinct((row) => row.program).map((program) => h("div.excerpt", {}, codeBlock(program))),
  ];
}

export async function differenceView(query, runId, baselineId, id) {
  const [all, ids] = [await loadRuns(), [runId, baselineId]];
  const unknown = ids.find((one) => !all.has(one));
  if (unknown) return missingRun(unknown);
  const comparison = await load("comparison", ...ids);
  const isIt = ([ours]) => ours.id === id && ours.digest === (query.is ?? ours.digest);
  const difference = comparison?.differences.find(isIt);
  if (!difference) return w.missing("difference on the task", id, "The runs may now agree on it.");

  const results = await Promise.all(ids.map((one, at) => load("result", one, difference[at].id)));
  const sideOf = (result, at) =>
    h(
      "div.side",
      {},
      h("h2", {}, SIDES[at]),
      w.faint(nameOf(all.get(ids[at]))),
      result
        ? [aboutResult(difference[at], result), testsOf(result), hintsOf(result)]
        : absent(difference[at]),
    );
  const train = results.find(Boolean)?.task.train;
  return w.sheet(
    { title: `${isWon(difference) ? "Won" : "Lost"}: ${id}`, up: link(["compare", ...ids]) },
    train && pairsOf({ train, test: [] }),
    h("div.halves", {}, results.map(sideOf)),
  );
}
