// One verified program of a task and the parts of its commentary, or prose on the task alone.

import { codeBlock } from "arcmine/code.js";
import { h } from "arcmine/dom.js";
import { exclusionOf } from "arcmine/exclusions.js";
import { tacticBadges } from "arcmine/kinds.js";
import { amended, record } from "arcmine/routing.js";
import { linesFor, listingOf } from "arcmine/task/listing.js";
import * as w from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

/** Return what an address calls a solution. */
export const idOf = ({ program, commentary }) => (commentary ?? program).id;

/** Return a solution that folds away. The lines of the query's tactic stand out. */
export function solutionOf(solution, clusters, query, open) {
  const { program, listing, commentary, chunks, steps, credits } = solution;
  const chosen = solution.tactics.find((tactic) => tactic.id === query.tactic);
  const marked = chosen && listing ? linesFor(chosen, solution) : undefined;
  const onclick = () => element.open || record({ program: idOf(solution), calls: null });
  const tacticOf = (tactic) => {
    const href = listing && amended({ tactic: tactic.id, program: null });
    return tacticCard({ ...commentary, ...tactic, cluster: clusters[tactic.id] }, query, href);
  };
  const element = h(
    "details.solution",
    { open },
    h("summary", { onclick }, headOf(solution)),
    credits.map((credit) => h("p.faint.credit", {}, `From ${credit}.`)),
    commentary?.description && h("p.card.steps", {}, commentary.description),
    program && listingOf(listing, open ? query : {}, { marked }),
    commentary?.flags.map((flag) => w.notice(`Flagged: ${flag}`)),
    commentary &&
      h(
        "div.columns",
        {},
        solution.tactics.length > 0 && w.section("Tactics", solution.tactics.map(tacticOf)),
        h("div", {}, stepsOf(commentary, steps), chunksOf(commentary, chunks)),
      ),
  );
  return element;
}

function headOf({ program, commentary, is_python }) {
  const reasons = new Set([program, commentary].filter(Boolean).map(exclusionOf));
  const excluded = [...reasons].map((reason) => w.badge(reason, "bad"));
  const from = ({ import_id, source_name, origin }) => (import_id ? source_name : origin);
  if (!program) return [h("h2", {}, `Description from ${from(commentary)}`), excluded];
  const palette = program.survives_palette ? "survives" : "does not survive";
  const author = from(commentary ?? program);
  const share = Math.round(100 * program.generalization);
  return [
    h("h2", {}, `Program from ${from(program)}`),
    excluded,
    w.badge(is_python ? "ordinary Python" : "DSL"),
    author !== from(program) && w.badge(`commentary from ${author}`),
    w.badge(counted(program.length, "statement")),
    !is_python && w.badge(`${palette} recoloring`, program.survives_palette ? "good" : "fair"),
    program.extra_pairs > 0 && w.badge(`solves ${share}% of ${program.extra_pairs} extra pairs`),
    h("span.faint", {}, "Values are those on train 1."),
  ];
}

/** Return a tactic in full. With an `href`, it offers to show its lines. */
export function tacticCard(tactic, query, href) {
  const { id, heading, description, dsl_functions, cluster } = tactic;
  const isChosen = id === query.tactic;
  return h(
    isChosen ? "div.card.tactic.chosen" : "div.card.tactic",
    {},
    h("div.chips", {}, h("h3", {}, heading), tacticBadges(tactic)),
    h("p", {}, description),
    w.cue(tactic),
    w.chips(
      w.clusterChip(cluster),
      dsl_functions.map(w.functionChip),
      href && !isChosen && h("a.chip", { href }, "Its lines ↑"),
    ),
  );
}

/** Return the tactic that led to a task, with the traced lines that carry it out. */
export function chosenTactic(solutions, clusters, query) {
  for (const solution of solutions) {
    const tactic = solution.tactics.find(({ id }) => id === query.tactic);
    if (!tactic) continue;
    const marked = solution.listing && linesFor(tactic, solution);
    return [
      tacticCard({ ...solution.commentary, ...tactic, cluster: clusters[tactic.id] }, query),
      marked?.size > 0 && listingOf(solution.listing, {}, { marked, excerpt: true }),
    ];
  }
  return w.notice("The tactic that this link was made for is no longer among this task's.");
}

function stepsOf({ input_description, output_description }, steps) {
  const story = [
    input_description && h("p", {}, h("strong", {}, "Input. "), input_description),
    steps.length > 0 && h("ol", {}, steps.map(stepOf)),
    output_description && h("p", {}, h("strong", {}, "Output. "), output_description),
  ];
  return story.some(Boolean) && w.section("Steps", h("div.card.steps", {}, story));
}

const chunksOf = ({ refactored_code }, chunks) =>
  refactored_code &&
  w.section(
    "Chunks",
    chunks.map((chunk) => codeBlock(chunk.source)),
    h("details.more", {}, h("summary", {}, "The program in chunks"), codeBlock(refactored_code)),
  );

const stepOf = ({ text, tactic_used, core_knowledge, variables_input, variables_output }) =>
  h(
    "li",
    {},
    h("p", {}, text),
    variables_input.length + variables_output.length > 0 &&
      h(
        "p.faint",
        {},
        h("span.mono", {}, `${variables_input.join(", ")} → ${variables_output.join(", ")}`),
        tactic_used && ` · ${tactic_used}`,
      ),
    w.chips(core_knowledge.map(w.knowledgeChip)),
  );
