// One verified program of a task and the parts of its commentary, or prose on the task alone.

import { codeBlock } from "arcmine/code.js";
import { tactics } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { listingOf } from "arcmine/task/listing.js";
import * as w from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

/** Return a solution that folds away. The tactic whose id is `chosen` stands out. */
export function solutionOf(solution, { open, chosen }) {
  const { program, listing, commentary, chunks, steps, credits } = solution;
  return h(
    "details.solution",
    { open },
    h("summary", {}, program ? headOf(program, commentary) : h("h2", {}, "Description")),
    credits.map((credit) => h("p.faint", {}, `From ${credit}`)),
    listing && listingOf(listing),
    commentary?.flags.map((flag) => w.notice(`Flagged: ${flag}`)),
    commentary &&
      h(
        "div.columns",
        {},
        w.section(
          "Tactics",
          solution.tactics.map((tactic) => tacticOf(tactic, chosen)),
        ),
        h("div", {}, stepsOf(commentary, steps), chunksOf(commentary, chunks)),
      ),
  );
}

function headOf(program, commentary) {
  const palette = program.survives_palette ? "survives" : "does not survive";
  const author = (commentary ?? program).origin;
  const share = Math.round(100 * program.generalization);
  return [
    h("h2", {}, `Program from ${program.origin}`),
    author !== program.origin && w.badge(`commentary from ${author}`),
    w.badge(counted(program.length, "statement")),
    w.badge(`${palette} recoloring`, program.survives_palette ? "good" : "fair"),
    program.extra_pairs > 0 && w.badge(`solves ${share}% of ${program.extra_pairs} extra pairs`),
    h("span.faint", {}, "Values are those on train 1."),
  ];
}

export function tacticOf({ id, heading, description, dsl_functions }, chosen) {
  const cluster = tactics.find((listed) => listed.id === id)?.cluster;
  return h(
    id === chosen ? "div.card.tactic.chosen" : "div.card.tactic",
    {},
    h("h3", {}, heading),
    h("p", {}, description),
    w.chips(w.clusterChip(cluster), dsl_functions.map(w.functionChip)),
  );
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
