// The small pieces that several views share.

import { hueOf } from "arcmine/appearance.js";
import { clusters } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import * as places from "arcmine/places.js";
import { link } from "arcmine/routing.js";

/** Return a view with a heading. `sections.js` says what else a view may have. */
export function sheet({ title, heading = title, lead, tools, ...rest }, ...children) {
  const head = h(
    "header.sheet-head",
    {},
    h("div.spread", {}, h("h1", {}, heading), tools),
    lead && h("div.lead", {}, lead),
  );
  return { title, element: h("article.sheet", {}, head, children), ...rest };
}

/** Return the view of a stale link. `why` may say what became of its record. */
export const missing = (kind, name, why) =>
  sheet(
    { title: "Not in this page", up: link([]) },
    notice(`There is no ${kind} “${name}” here. `, why),
    h("p", {}, anchor([["search"], { q: name.replaceAll("-", " ") }], "Search for it →")),
  );

export const section = (title, ...children) => h("section", {}, h("h2", {}, title), children);

export const notice = (...children) => h("p.notice", {}, children);

export const faint = (...children) => h("p.faint", {}, children);

export const command = (text) => h("code", {}, text);

export const anchor = (place, ...children) => h("a", { href: link(...place) }, children);

export const lacking = (things, remedy) =>
  notice(`This store has no ${things} yet. Run `, command(remedy), ", and browse again.");

/** Return what in a task's grids calls for a tactic, a cluster or a theme, if that is known. */
export const cue = ({ use_when }) =>
  use_when && h("p.cue", {}, h("strong", {}, "Use when "), use_when.replace(/\.?$/, "."));

/** Return a word or two on a colored ground. `tone` is "good", "fair", "bad" or "plain". */
export const badge = (text, tone = "plain") => text && h(`span.badge.${tone}`, {}, text);

export const chips = (...children) => h("div.chips", {}, children);

export const chip = (place, ...children) => h("a.chip", { href: link(...place) }, children);

const codeChip = (place, name) => h("a.chip.mono", { href: link(...place) }, name);

export const functionChip = (name) => codeChip([["tactics"], { function: name }], name);

export const patternChip = (name) => codeChip(places.ofPattern({ name }), name);

export const abstractionChip = (name) => codeChip(places.ofAbstraction({ name }), name);

export const knowledgeChip = (name) => chip([["tactics"], { knowledge: name }], name);

export const clusterDot = (id) =>
  clusters.has(id) ? h("span.dot", { style: `--hue:${hueOf(id)}` }) : h("span.dot.none", {});

export const clusterChip = (id) =>
  clusters.has(id) &&
  chip(places.ofCluster(clusters.get(id)), clusterDot(id), clusters.get(id).name);

/** Return links of which one is the present choice. Each is `[address, text, isChosen]`. */
export const tabs = (choices) =>
  chips(choices.map(([href, text, chosen]) => h("a.chip", { href, "aria-current": chosen }, text)));

/** Return a list of `[name, value]` pairs. */
export const facts = (pairs) =>
  h(
    "dl.facts",
    {},
    pairs.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );

/** Return a row of large figures, each given as `[name, value, note]`. */
export const figures = (...all) =>
  h(
    "div.figures",
    {},
    all.map(([name, value, note]) =>
      h("div.card", {}, faint(name), h("strong", {}, value), note && faint(note)),
    ),
  );

/** Return a table. On a narrow screen each row is a block, and its cells carry their headings. */
export function table(headings, rows) {
  const head = headings.map((heading) => h("th", {}, heading));
  const cellOf = (cell, at) => h("td", { "data-heading": headings[at] }, h("div", {}, cell));
  const body = rows.map((row) => h("tr", {}, row.map(cellOf)));
  return h(
    "div.table",
    {},
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
  );
}

/** Return links to either side of a position. Each is a function that returns an address, if any. */
export function stepper(before, position, after) {
  const step = (address, key, label, sign) => {
    const refresh = ({ target }) => address && (target.href = address());
    const href = address && address();
    const attributes = { href, "data-key": key, onclick: refresh, onpointerdown: refresh };
    return h("a.icon", { ...attributes, "aria-label": label }, sign);
  };
  return h(
    "nav.stepper",
    {},
    step(before, "[", "Previous", "‹"),
    h("span.faint", {}, position),
    step(after, "]", "Next", "›"),
  );
}
