// A program, with each value that it names beside the line that made it.

import { codeLine, linesOf } from "arcmine/code.js";
import { h, replace } from "arcmine/dom.js";
import { record } from "arcmine/routing.js";
import { valueOf } from "arcmine/task/values.js";
import { notice } from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

const isComment = (text) => /^\s*#/.test(text);

/**
 * Return a listing. The query's `calls` says which call of each helper to show, as in "3.2,9.1":
 * by its line. The `marked` lines stand out, and with `excerpt` only their passages are shown.
 */
export function listingOf(listing, query, { marked = new Set(), excerpt } = {}) {
  const { source, helpers, error } = listing;
  const chosen = new Map(query.calls?.split(",").map((one) => one.split(".").map(Number)));
  const callOf = ({ line, calls }) => (chosen.get(line) - 1 in calls ? chosen.get(line) : 1);
  const element = h("div.card.listing", {});

  function choose(helper, call) {
    chosen.set(helper.line, call);
    record({ calls: [...chosen].map((entry) => entry.join(".")).join(",") });
    draw();
    focusOn(helper);
  }

  const focusOn = ({ line }) =>
    element.querySelector(`[data-helper="${line}"] [aria-pressed=true]`)?.focus();

  function callsOf(helper) {
    const button = (_, at) => {
      const state = { "aria-pressed": String(at + 1 === callOf(helper)) };
      return h(
        "button.chip",
        { ...state, onclick: () => choose(helper, at + 1) },
        `Call ${at + 1}`,
      );
    };
    const total = h("span.faint", {}, `of ${counted(helper.count, "call")}`);
    return h("div.chips", { "data-helper": helper.line }, helper.calls.map(button), total);
  }

  function lineOf({ text, number, shown }) {
    const line = codeLine(text);
    line.dataset.number = number;
    line.classList.toggle("traced", shown.length > 0);
    line.classList.toggle("marked", marked.has(number));
    for (const name of excerpt ? [] : line.querySelectorAll(".call")) {
      const helper = helpers.find((one) => one.name === name.textContent && one.line !== number);
      const into = { title: "Trace into this helper", onclick: () => focusOn(helper) };
      if (helper) name.replaceWith(h("button.call.into", into, helper.name));
    }
    return line;
  }

  function passageOf(lines) {
    const helper = helpers.find(({ line }) => lines.some(({ number }) => number === line));
    const values = lines.flatMap((line) => line.shown).map(valueOf);
    const beside = h("div.values", {}, helper && callsOf(helper), values);
    return h("div.passage", {}, h("div.code", {}, lines.map(lineOf)), beside);
  }

  function draw() {
    const values = [...listing.values, ...helpers.flatMap((one) => one.calls[callOf(one) - 1])];
    const byLine = Map.groupBy(values, (value) => value.line);
    const lines = linesOf(source).map((text, at) => ({
      text,
      number: at + 1,
      shown: byLine.get(at + 1) ?? [],
    }));
    const wanted = (some) => !excerpt || some.some(({ number }) => marked.has(number));
    replace(element, passages(lines).filter(wanted).map(passageOf));
  }

  draw();
  return [error && notice(`It could not be traced: ${error}`), element];
}

/** Return the lines in runs. One that has values, or defines a function, starts its own run. */
function passages(lines) {
  const found = [];
  lines.forEach((line, at) => {
    const opens = line.shown.length > 0 || isComment(line.text) || /^\s*def\b/.test(line.text);
    if (!at || (opens && !isComment(lines[at - 1].text))) found.push([]);
    found.at(-1).push(line);
  });
  return found;
}

/** Return the numbers of the lines that carry out a tactic, going by its steps and its functions. */
export function linesFor({ heading, dsl_functions }, { listing, steps }) {
  const own = steps.filter((step) => step.tactic_used.toLowerCase() === heading.toLowerCase());
  const made = own.flatMap((step) => step.variables_output);
  const naming = listing.values.filter(({ name }) => made.includes(name)).map(({ line }) => line);
  const calls = (text) => text.match(/\w+/g)?.some((word) => dsl_functions.includes(word));
  const calling = linesOf(listing.source).flatMap((text, at) =>
    !isComment(text) && calls(text) ? [at + 1] : [],
  );
  const both = naming.filter((line) => calling.includes(line));
  return new Set([both, naming, calling].find((some) => some.length));
}
