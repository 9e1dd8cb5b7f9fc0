// Narrowing a list down by menus.
//
// A filter has a `key`, its name in the address; a `title`; and `valuesOf`, which takes a record.
// It may have `nameOf`, for a value that is no name, and `whyNone`, to explain an empty list.

import { h, replace } from "arcmine/dom.js";
import { adjust, amended, endAdjusting } from "arcmine/routing.js";
import { notice } from "arcmine/widgets.js";
import { number } from "arcmine/words.js";

const MAX_OPTIONS = 1000;

const chosen = (filters, query) => filters.filter(({ key }) => query[key]);

const nameOf = (filter, value) => filter.nameOf?.(value) ?? value;

export const isNarrowed = (filters, query) => Boolean(query.q) || chosen(filters, query).length > 0;

/** Return the records that pass all of a query's filters. */
export const narrowed = (filters, records, query) =>
  chosen(filters, query).reduce(
    (kept, { key, valuesOf }) => kept.filter((record) => valuesOf(record).includes(query[key])),
    records,
  );

/** Return why a query's filters leave nothing. `all` is the list before any search. */
export function whyEmpty(filters, all, query, noun) {
  const barren = chosen(filters, query).find((filter) => !narrowed([filter], all, query).length);
  if (!barren) return notice(`No ${noun} passes all of these at once. Loosen a filter.`);
  const value = query[barren.key];
  const absent = `${barren.title}: no ${noun} in this page has “${nameOf(barren, value)}”. `;
  return notice(absent, barren.whyNone?.(value));
}

/** Return a menu for each filter, offering the values that would leave some record. */
export const filterMenus = (filters, records, query) =>
  h(
    "div.filters",
    {},
    filters.map((filter) => menuOf(filter, filters, records, query)),
  );

function menuOf(filter, filters, records, query) {
  const { key, title, valuesOf } = filter;
  const value = query[key] ?? "";
  let isCounted = false;

  function fill(options) {
    replace(menu, new Option(value ? "Any" : title, ""), options);
    menu.value = value;
  }

  // Counting waits until a menu is reached for, which keeps typing quick in a large store.
  function offer() {
    if (isCounted) return;
    isCounted = true;
    const counts = new Map(value ? [[value, 0]] : []);
    for (const record of narrowed(filters, records, { ...query, [key]: "" })) {
      for (const one of valuesOf(record)) counts.set(one, (counts.get(one) ?? 0) + 1);
    }
    const options = [...counts]
      .slice(0, MAX_OPTIONS)
      .map(([one, count]) => new Option(`${nameOf(filter, one)} (${number(count)})`, one));
    fill(options.sort((one, other) => one.text.localeCompare(other.text)));
  }

  const menu = h(value ? "select.set" : "select", {
    name: key,
    "aria-label": title,
    onfocus: offer,
    onpointerdown: () => (endAdjusting(), offer()),
    onchange: () => adjust(key, amended({ [key]: menu.value, page: null, at: null })),
  });
  fill(value ? [new Option(nameOf(filter, value), value)] : []);
  return menu;
}
