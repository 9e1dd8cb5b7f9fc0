// The search box. In a list it narrows that list, and anywhere else it searches everything.

import { focusResults } from "arcmine/keyboard.js";
import { adjust, amended, currentRoute, endAdjusting, link } from "arcmine/routing.js";
import { KINDS } from "arcmine/search/index.js";

const box = document.querySelector(".search");
const LISTS = ["search", ...KINDS.filter((kind) => kind !== "themes")];

const isList = ({ path, query }) =>
  path.length === 1 && (LISTS.includes(path[0]) || (path[0] === "themes" && Boolean(query.q)));

export function offerSearch() {
  box.addEventListener("input", () => {
    const q = box.value;
    const changes = { q, page: null, at: null };
    adjust("q", isList(currentRoute()) ? amended(changes) : link(["search"], { q }));
  });
  box.addEventListener("blur", endAdjusting);
  box.addEventListener("keydown", (event) => {
    if (!["Enter", "ArrowDown"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    focusResults();
  });
}

/** Have the box show an address's search. */
export function showSearch(route) {
  const section = isList(route) && route.path[0] !== "search" ? route.path[0] : "everything";
  box.value = route.query.q ?? "";
  box.placeholder = `Search ${section}`;
}
