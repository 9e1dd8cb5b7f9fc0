// The `solve` runs, and the results of each.

import { runs, unpack } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { link } from "arcmine/routing.js";
import { costOf, spendingTable } from "arcmine/views/spending.js";
import * as w from "arcmine/widgets.js";
import { counted, number, sum } from "arcmine/words.js";

const TONES = { right: "good", "partly right": "fair", wrong: "bad", "answer unknown": "plain" };

export const outcomeBadge = (outcome) => w.badge(outcome, TONES[outcome]);

export function runsView() {
  if (!runs.size) return w.sheet({ title: "Runs" }, w.lacking("runs", "arcmine solve"));
  const lead = "The latest runs of solve, the newest first.";
  return w.sheet({ title: "Runs", lead }, h("div.menu", {}, [...runs.values()].map(cardOf)));
}

export async function runView(query, id) {
  if (!runs.has(id)) return w.missing("run", id);
  const { run, outcomes, cpu_seconds, spending, part } = runs.get(id);
  const results = await unpack(part);
  const total = sum(Object.values(outcomes));
  const shown = results.filter(({ outcome }) => !query.outcome || outcome === query.outcome);
  const tab = (outcome, count) =>
    h(
      "a.chip",
      { href: link(["runs", id], { outcome }), "aria-current": outcome === query.outcome },
      `${number(count)} ${outcome ?? "in all"}`,
    );
  const tileOf = (one) => w.tile(link(["runs", id, one.id]), one, outcomeBadge(one.outcome));
  return w.sheet(
    {
      title: `Run on ${run.corpus}`,
      up: ["Runs", link(["runs"])],
      lead: `${whenOf(run)} · ${number(Math.round(cpu_seconds))} CPU seconds · ${costOf(spending)}`,
    },
    barOf(outcomes),
    w.chips(
      tab(undefined, total),
      occurring(outcomes).map((entry) => tab(...entry)),
    ),
    results.length < total &&
      w.notice(`This page holds ${number(results.length)} of the run's ${counted(total, "task")}.`),
    w.gallery(shown, query.page, tileOf),
    w.section("Cost", spendingTable(spending)),
    w.section(
      "Settings",
      w.facts([["id", id], ...run.settings.map((one) => [one.name, one.value])]),
    ),
  );
}

const occurring = (outcomes) => Object.entries(outcomes).filter(([, count]) => count);

const whenOf = ({ started, status }) => `${started.slice(0, 16).replace("T", " ")} UTC · ${status}`;

const barOf = (outcomes) =>
  h(
    "div.bar",
    {},
    occurring(outcomes).map(([name, count]) =>
      h(`span.${TONES[name]}`, { style: `flex:${count}` }),
    ),
  );

function cardOf({ run, outcomes, spending }) {
  const tally = occurring(outcomes).map(([outcome, count]) => `${number(count)} ${outcome}`);
  const settings = run.settings.filter(({ name }) => ["effort", "hints"].includes(name));
  return h(
    "a.card.entry",
    { href: link(["runs", run.id]) },
    h("h3", {}, run.corpus),
    h("p", {}, whenOf(run)),
    w.chips(settings.map(({ name, value }) => w.badge(`${name}: ${value}`))),
    barOf(outcomes),
    h("div.spread", {}, h("span", {}, tally.join(", ")), h("span.faint", {}, costOf(spending))),
  );
}
