// The small pieces that several views share.

import { cards, clusters } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { thumbnail } from "arcmine/grids.js";
import { amended, link } from "arcmine/routing.js";
import { hueOf } from "arcmine/theme.js";
import { number } from "arcmine/words.js";

const PAGE_SIZE = 120;

/** Return a view with a heading. `up` is the `[name, address]` of the view above it. */
export function sheet({ title, up, lead, tools }, ...children) {
  const head = h(
    "header.sheet-head",
    {},
    up && h("a.up", { href: up[1], "data-key": "Escape" }, `← ${up[0]}`),
    h("div.spread", {}, h("h1", {}, title), tools),
    lead && h("div.lead", {}, lead),
  );
  return { title, element: h("article.sheet", {}, head, children) };
}

export const missing = (kind, name) =>
  sheet(
    { title: "Not in this page", up: ["Tactics", link(["tactics"])] },
    notice(`There is no ${kind} “${name}” here.`),
  );

export const section = (title, ...children) => h("section", {}, h("h2", {}, title), children);

export const notice = (...children) => h("p.notice", {}, children);

export const command = (text) => h("code", {}, text);

export const lacking = (things, remedy) =>
  notice(`This store has no ${things} yet. Run `, command(remedy), ", and browse again.");

/** Return a word or two on a colored ground. `tone` is "good", "fair", "bad" or "plain". */
export const badge = (text, tone = "plain") => h(`span.badge.${tone}`, {}, text);

export const chips = (...children) => h("div.chips", {}, children);

export const functionChip = (name) =>
  h("a.chip.mono", { href: link(["tactics"], { function: name }) }, name);

export const knowledgeChip = (name) =>
  h("a.chip", { href: link(["tactics"], { knowledge: name }) }, name);

export const patternChip = (name) => h("a.chip.mono", { href: link(["patterns", name]) }, name);

export const clusterLink = (id) => link(["tactics"], { cluster: id });

export const clusterDot = (id) =>
  clusters.has(id) ? h("span.dot", { style: `--hue:${hueOf(id)}` }) : h("span.dot.none", {});

export const clusterChip = (id) =>
  clusters.has(id) && h("a.chip", { href: clusterLink(id) }, clusterDot(id), clusters.get(id).name);

/** Return a list of `[name, value]` pairs. */
export const facts = (pairs) =>
  h(
    "dl.facts",
    {},
    pairs.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );

export const table = (headings, rows) =>
  h(
    "div.table",
    {},
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          headings.map((heading) => h("th", {}, heading)),
        ),
      ),
      h(
        "tbody",
        {},
        rows.map((row) =>
          h(
            "tr",
            {},
            row.map((cell) => h("td", {}, cell)),
          ),
        ),
      ),
    ),
  );

/** Return a link that shows a task's example pair, its id and a note. */
export const tile = (href, { id, example }, note) =>
  h(
    "a.card.tile",
    { href },
    example ? thumbnail(example, 68) : h("span.thumbnail.faint", {}, "not shown in full"),
    h("span.spread", {}, h("span.mono.clip", {}, id), note),
  );

/** Return the tile of a stored task, with a note. */
export const notedTaskTile = (id, note) => tile(link(["tasks", id]), cards.get(id) ?? { id }, note);

export const taskTile = (id) =>
  notedTaskTile(id, cards.get(id)?.solved === false && badge("no program"));

/** Return one page of items as tiles, with links to the pages on either side. */
export function gallery(items, page, tileOf) {
  const last = Math.max(1, Math.ceil(items.length / PAGE_SIZE));
  const at = Math.min(Math.max(Number.parseInt(page) || 1, 1), last);
  const turn = (to) => to >= 1 && to <= last && amended({ page: to });
  return [
    h("div.tiles", {}, items.slice((at - 1) * PAGE_SIZE, at * PAGE_SIZE).map(tileOf)),
    last > 1 && stepper(turn(at - 1), `Page ${number(at)} of ${number(last)}`, turn(at + 1)),
  ];
}

/** Return links to the records before and after one. */
export function neighbors(ids, id, addressOf) {
  const at = ids.indexOf(id);
  const step = (to) => to in ids && addressOf(ids[to]);
  return stepper(step(at - 1), `${number(at + 1)} of ${number(ids.length)}`, step(at + 1));
}

const stepper = (before, position, after) =>
  h(
    "nav.stepper",
    {},
    h("a.icon", { href: before, "data-key": "[", "aria-label": "Previous" }, "‹"),
    h("span.faint", {}, position),
    h("a.icon", { href: after, "data-key": "]", "aria-label": "Next" }, "›"),
  );

export const searchBox = (label, attributes) =>
  h("input.search", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    "data-key": "/",
    spellcheck: "false",
    ...attributes,
  });
