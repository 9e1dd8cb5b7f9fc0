// The results of a search: the best of every kind, or one kind's whole list.

import { h } from "arcmine/dom.js";
import { filterMenus, isNarrowed, narrowed, whyEmpty } from "arcmine/filters.js";
import { gallery } from "arcmine/galleries.js";
import * as kinds from "arcmine/kinds.js";
import { link } from "arcmine/routing.js";
import { KINDS, search } from "arcmine/search/index.js";
import * as w from "arcmine/widgets.js";
import { counted, number } from "arcmine/words.js";

const PREVIEWED = { menu: 3, rows: 6, tiles: 6 };
const ADVICE =
  "Search for what a task does, as in “fill enclosed areas”; for the name of a theme, cluster, " +
  "pattern, abstraction or DSL function; or for a task’s id.";

export async function searchView({ q = "" }) {
  if (!q.trim()) return w.sheet({ title: "Search" }, w.notice(ADVICE));
  const found = await search(q);
  const previews = found.kinds.map((name) => {
    const [kind, all] = [kinds[name], found[name]];
    return { name, kind, all, shown: all.slice(0, PREVIEWED[kind.layout]) };
  });
  const items = previews.flatMap(({ kind, shown }) => shown.map((one) => kind.placeOf(one)));
  const sectionOf = ({ name, kind, all, shown }) =>
    w.section(
      [kind.title, " ", w.anchor([[name], { q }], h("small", {}, `all ${number(all.length)} →`))],
      gallery(kind, shown).element,
    );
  return w.sheet(
    { title: `Search for “${q}”`, list: { items, placeOf: (place) => place } },
    searchSummary(q, found, "search"),
    previews.map(sectionOf),
  );
}

/** Return links to each kind's matches, and advice if there are none of the present kind. */
export function searchSummary(q, found, present) {
  const tabOf = (name, text) => [link([name], { q }), text, name === present];
  const some = KINDS.filter((name) => found[name].length || name === present);
  const unmatched = found.unmatched.map((word) => `“${word}”`).join(", ");
  if (!found.kinds.length) return w.notice(`Nothing matches “${q}”. `, ADVICE);
  return [
    w.tabs([
      tabOf("search", "All"),
      ...some.map((name) => tabOf(name, `${kinds[name].title} ${number(found[name].length)}`)),
    ]),
    unmatched && w.faint(`Nothing here has ${unmatched}.`),
    found[present]?.length === 0 && w.notice(`No ${present} match, but the kinds above do.`),
  ];
}

/** Return what a query's search and filters leave of a list, and the elements that explain it. */
export async function listed(name, all, query, filters = []) {
  const found = query.q?.trim() && (await search(query.q));
  const matches = found ? found[name] : all;
  const items = narrowed(filters, matches, query);
  const noun = name.slice(0, -1);
  return {
    items,
    menus: filters.length > 0 && filterMenus(filters, matches, query),
    clear:
      isNarrowed(filters, query) && h("a", { href: link([name]), "data-key": "Escape" }, "Clear"),
    tally: counted(items.length, noun),
    notes: [
      found && searchSummary(query.q, found, name),
      matches.length > 0 && !items.length && whyEmpty(filters, all, query, noun),
    ],
  };
}

/** Return the view of a whole kind of record. `after` follows the list while nothing narrows it. */
export async function listView(name, all, query, { lead, filters, after } = {}) {
  const { items, menus, clear, tally, notes } = await listed(name, all, query, filters);
  const { element, list } = gallery(kinds[name], items, query.page);
  const tools = h("div.spread", {}, h("span.tally", { role: "status" }, tally), clear);
  return w.sheet(
    { title: kinds[name].title, lead, tools, list },
    menus,
    notes,
    element,
    !clear && after,
  );
}
