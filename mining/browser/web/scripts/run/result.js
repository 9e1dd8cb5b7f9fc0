// One task of a run: its attempts beside the answer, the hints that it was given, and the cost.

import { taskWith } from "arcmine/data.js";
import { isServed, load } from "arcmine/parts.js";
import * as places from "arcmine/places.js";
import { link } from "arcmine/routing.js";
import { testsOf } from "arcmine/run/attempts.js";
import { callTables, costOf } from "arcmine/run/calls.js";
import { hintsOf } from "arcmine/run/hints.js";
import { loadRuns, missingRun, outcomeBadge } from "arcmine/run/runs.js";
import { pairsOf } from "arcmine/task/pairs.js";
import * as w from "arcmine/widgets.js";

export async function resultView(query, runId, id) {
  if (!(await loadRuns()).has(runId)) return missingRun(runId);
  const scored = (await load("run", runId)).find((task) => task.id === id);
  if (!scored) return w.missing("result", id, "The run has no task with this id.");
  if (query.is && query.is !== scored.digest) {
    return w.missing("result", id, "That id now stands for another puzzle in this run.");
  }
  const head = { title: `Attempts at ${id}`, up: link(["runs", runId]) };
  const result = await load("result", runId, id);
  if (!result) return w.sheet({ ...head, lead: outcomeBadge(scored.outcome) }, absent(scored));
  return w.sheet(
    { ...head, lead: aboutResult(scored, result) },
    scored.changed &&
      w.notice(
        "The corpus has changed this task since the run. It is shown as it was, and scored as it is.",
      ),
    pairsOf({ train: result.task.train, test: [] }),
    testsOf(result),
    hintsOf(result),
    w.section("Models", callTables(result.calls)),
  );
}

/** Return why the page has no attempts at a task. */
export const absent = ({ outcome }) =>
  isServed || outcome === "not answered"
    ? w.notice("The run recorded no attempt at this task.")
    : w.notice(
        "This file has no room for it. ",
        w.command("arcmine browse --serve"),
        " shows all.",
      );

export function aboutResult({ outcome }, { task, calls }) {
  const stored = taskWith(task.fingerprint, task.task_id);
  return w.chips(
    outcomeBadge(outcome),
    task.timed_out && w.badge("timed out", "fair"),
    !task.finished && w.badge("unfinished", "fair"),
    w.badge(`${task.cpu_seconds.toFixed(1)} CPU seconds`),
    w.badge(costOf(calls.spending)),
    task.patterns.map(w.patternChip),
    stored && w.chip(places.ofTask(stored), "The stored task →"),
  );
}
