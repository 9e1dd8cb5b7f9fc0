// The `solve` runs, and the results of each.

import { keyed } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { gallery, tile } from "arcmine/galleries.js";
import { has, load } from "arcmine/parts.js";
import { amended, go, link } from "arcmine/routing.js";
import { callTables, costOf, failedIn } from "arcmine/run/calls.js";
import * as w from "arcmine/widgets.js";
import { counted, interval, number, percent, sum } from "arcmine/words.js";

const TONES = { right: "good", "partly right": "fair", wrong: "bad", "not answered": "bad" };
const TELLING = ["effort", "hints", "share", "limit", "recipe", "solver model"];

export const loadRuns = async () => keyed(await load("runs"), "id");

export const missingRun = (id) => w.missing("run", id, "A page holds the latest 20 runs of solve.");

export const outcomeBadge = (outcome) => w.badge(outcome, TONES[outcome]);

const tellingOf = ({ settings }) =>
  settings.filter(({ name }) => TELLING.includes(name)).map((one) => `${one.name} ${one.value}`);

/** Return what tells a run from the others, in one line. */
export const nameOf = (run) => [run.corpus, ...tellingOf(run), run.id.slice(0, 6)].join(" · ");

const whenOf = ({ started, status }) => `${started.slice(0, 16).replace("T", " ")} UTC · ${status}`;

export async function runsView(query) {
  const runs = [...(await loadRuns()).values()];
  if (!runs.length) return w.sheet({ title: "Runs" }, w.lacking("runs", "arcmine solve"));
  const kind = { layout: "menu", placeOf: ({ id }) => [["runs", id]], card: cardOf };
  const { element, list } = gallery(kind, runs, query.page);
  const lead = "The latest runs of solve, the newest first.";
  return w.sheet({ title: "Runs", lead, list }, comparer(runs, runs[0]), element);
}

/** Return menus that choose two runs, and a button that compares them. */
export function comparer(runs, run, baseline) {
  if (runs.length < 2) return undefined;
  const others = runs.filter((one) => one !== run);
  baseline ??= others.find((one) => one.corpus === run.corpus) ?? others[0];
  const menuOf = (label, chosen) =>
    h(
      "select",
      { "aria-label": label },
      runs.map((one) => new Option(nameOf(one), one.id, one === chosen, one === chosen)),
    );
  const menus = [menuOf("Run", run), menuOf("Baseline", baseline)];
  const onclick = () => go(link(["compare", ...menus.map((menu) => menu.value)]));
  const against = h("span.faint", {}, "against");
  return h(
    "div.comparer",
    {},
    menus[0],
    against,
    menus[1],
    h("button.primary", { onclick }, "Compare"),
  );
}

export async function runView(query, id) {
  const runs = await loadRuns();
  if (!runs.has(id)) return missingRun(id);
  const [run, results] = [runs.get(id), await load("run", id)];
  const shown = results.filter(({ outcome }) => !query.outcome || outcome === query.outcome);
  const kind = {
    layout: "tiles",
    placeOf: (task) => [["runs", id, task.id], { is: task.digest }],
    card: (task, href) =>
      tile(href, ["result example", id, task.id], task.id, outcomeBadge(task.outcome)),
  };
  const { element, list } = gallery(kind, shown, query.page);
  const tab = (outcome, count) => [
    amended({ outcome, page: null }),
    `${number(count)} ${outcome ?? "in all"}`,
    outcome === query.outcome,
  ];
  const held = results.filter((task) => has("result", id, task.id)).length;
  return w.sheet(
    { title: `Run on ${run.corpus}`, up: link(["runs"]), lead: `${whenOf(run)} · ${id}`, list },
    totalsOf(run),
    h(
      "div.halves",
      {},
      w.section("Settings", h("div.card.padded", {}, w.facts(run.settings.map(Object.values)))),
      w.section("Models", callTables(run.calls)),
    ),
    comparer([...runs.values()], run),
    w.section(
      "Tasks",
      barOf(run.outcomes),
      w.tabs(
        [[undefined, results.length], ...Object.entries(run.outcomes)].map((one) => tab(...one)),
      ),
      held < results.length &&
        w.faint(`This file holds the attempts at ${number(held)} of ${number(results.length)}.`),
      shown.length ? element : w.notice("No task of this run had that outcome."),
    ),
  );
}

function totalsOf({ report, corpus_at_hand, cpu_seconds, calls }) {
  const range = report && interval(report.interval);
  const solved = report && `${number(report.solved)} of ${number(report.tasks)}`;
  const bought = sum(Object.values(calls.spending).map((one) => one.calls));
  const basis = corpus_at_hand ? "of the corpus as it is now" : "that the run recorded";
  return w.figures(
    ["Score, pass@2", report ? percent(report.score) : "none", range ?? "No answer is known."],
    ["Solved", solved ?? "unknown", report && `tasks ${basis}`],
    ["Cost", costOf(calls.spending), `${number(Math.round(cpu_seconds))} CPU seconds`],
    ["Failed calls", number(failedIn(calls)), `of ${counted(bought, "call")}`],
  );
}

const barOf = (outcomes) =>
  h(
    "div.bar",
    {},
    Object.entries(outcomes).map(([name, count]) =>
      h(`span.${TONES[name] ?? "plain"}`, { style: `flex:${count}` }),
    ),
  );

function cardOf(run, href) {
  const { corpus, report, outcomes, calls } = run;
  const tally = Object.entries(outcomes).map(([outcome, count]) => `${number(count)} ${outcome}`);
  return h(
    "a.card.entry",
    { href },
    h("div.spread", {}, h("h3", {}, corpus), report && h("h2", {}, percent(report.score))),
    h("p", {}, `${whenOf(run)} · ${run.id.slice(0, 6)}`),
    w.chips(
      tellingOf(run).map((text) => w.badge(text)),
      failedIn(calls) > 0 && w.badge(counted(failedIn(calls), "failed call"), "bad"),
    ),
    barOf(outcomes),
    h(
      "div.spread",
      {},
      h("span", {}, tally.join(", ")),
      h("span.faint", {}, costOf(calls.spending)),
    ),
  );
}
