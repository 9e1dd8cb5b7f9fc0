// Shows the view that the address names, and again whenever the address changes.

import { explorerView } from "arcmine/explorer/view.js";
import { listenForKeys } from "arcmine/keyboard.js";
import { currentRoute } from "arcmine/routing.js";
import { taskView } from "arcmine/task/view.js";
import { offerThemes } from "arcmine/theme.js";
import { clustersView } from "arcmine/views/clusters.js";
import { patternsView, patternView } from "arcmine/views/patterns.js";
import { resultView } from "arcmine/views/result.js";
import { runsView, runView } from "arcmine/views/runs.js";
import { tasksView } from "arcmine/views/tasks.js";
import { missing } from "arcmine/widgets.js";

// Each section's views, by how many ids follow its name. A view takes the query and those ids,
// and returns `{ title, element }`, with a `shown` if it has work to do once it is on screen.
const SECTIONS = new Map([
  ["tactics", [explorerView]],
  ["clusters", [clustersView]],
  ["tasks", [tasksView, taskView]],
  ["patterns", [patternsView, patternView]],
  ["runs", [runsView, runView, resultView]],
]);

const main = document.querySelector("main");
const storeName = document.title;
const scrolls = new Map();
let latest;

async function show() {
  if (!history.state) history.replaceState({ visit: Math.random() }, "");
  const route = (latest = { ...currentRoute(), visit: history.state.visit });
  const [section, ...ids] = route.path;
  const make = SECTIONS.get(section)?.[ids.length];
  const view = make ? await make(route.query, ...ids) : missing("view", route.path.join("/"));
  if (route !== latest) return;

  document.title = `${view.title} · ${storeName}`;
  for (const tab of document.querySelectorAll(".top nav a")) {
    tab.ariaCurrent = tab.hash === `#/${section}` ? "page" : null;
  }
  if (view.element.parentNode !== main) {
    main.replaceChildren(view.element);
    main.focus({ preventScroll: true });
    scrollTo(0, scrolls.get(route.visit) ?? 0);
  }
  view.shown?.();
}

history.scrollRestoration = "manual";
addEventListener("hashchange", () => {
  scrolls.set(latest.visit, scrollY);
  show();
});
offerThemes(document.getElementById("theme"));
listenForKeys();
show();
