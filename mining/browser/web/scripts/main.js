// Shows the view that the address names, and again whenever the address changes.

import { offerAppearances } from "arcmine/appearance.js";
import { listenForKeys } from "arcmine/keyboard.js";
import { currentRoute, endAdjusting, leadsTo, routeOf } from "arcmine/routing.js";
import { offerSearch, showSearch } from "arcmine/search/box.js";
import { viewOf } from "arcmine/sections.js";
import { addTrail } from "arcmine/trail.js";

const main = document.querySelector("main");
const storeName = document.title;
let [latest, onScreen] = [];

/** `control` names the search box or menu that changed the address, if one did. */
async function show(control) {
  const route = (latest = currentRoute());
  main.ariaBusy = true;
  const view = await viewOf(route);
  await addTrail(view, route);
  if (route !== latest) return;

  const [left, scroll] = [onScreen, history.state?.scroll];
  onScreen = route;
  document.title = `${view.title} · ${storeName}`;
  markSection(route.path[0] === "compare" ? "runs" : route.path[0]);
  if (view.element.parentNode !== main) main.replaceChildren(view.element);
  if (!control) {
    showSearch(route);
    main.focus({ preventScroll: true });
  }
  scrollTo(0, scroll ?? 0);
  view.shown?.({ left, adjusting: Boolean(control) });
  if (control) main.querySelector(`[name="${control}"]`)?.focus();
  else if (left && (scroll !== undefined || isAbove(route, left))) focusLinkTo(left);
  keepScroll();
  main.ariaBusy = null;
}

function markSection(section) {
  for (const tab of document.querySelectorAll(".top nav a")) {
    tab.ariaCurrent = tab.hash === `#/${section}` ? "page" : null;
  }
}

const isAbove = (route, other) =>
  other.query.from
    ? leadsTo(route, [routeOf(other.query.from).path])
    : other.path.length > route.path.length;

/** Coming back to a list, go on from the link that led away from it. */
function focusLinkTo({ path, query }) {
  const links = [...main.querySelectorAll("a.card")];
  links.find((one) => leadsTo(routeOf(one.hash), [path, query]))?.focus();
}

const keepScroll = () => history.replaceState({ scroll: scrollY }, "");

history.scrollRestoration = "manual";
for (const type of ["scrollend", "click"]) {
  addEventListener(type, () => main.ariaBusy || keepScroll(), { capture: type === "click" });
}
addEventListener("adjusted", (event) => show(event.detail));
addEventListener("hashchange", () => {
  endAdjusting();
  show();
});
offerAppearances(document.getElementById("appearance"));
offerSearch();
listenForKeys();
show();
