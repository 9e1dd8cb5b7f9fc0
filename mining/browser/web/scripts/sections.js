// The view that an address names.
//
// A view takes the query and the ids after its section's name, and returns `{ title, element }`.
// It may add `up`, the address of the view above it; `list`, the `{ items, placeOf,
// pageSize }` that it links to; and `shown`, for work to do once it is on screen.

import { explorerView } from "arcmine/explorer/view.js";
import { comparisonView, differenceView } from "arcmine/run/comparison.js";
import { resultView } from "arcmine/run/result.js";
import { runsView, runView } from "arcmine/run/runs.js";
import { searchView } from "arcmine/search/view.js";
import { taskView } from "arcmine/task/view.js";
import { abstractionsView, abstractionView } from "arcmine/views/abstractions.js";
import { clustersView, clusterView } from "arcmine/views/clusters.js";
import { patternsView, patternView } from "arcmine/views/patterns.js";
import { tasksView } from "arcmine/views/tasks.js";
import { themesView, themeView } from "arcmine/views/themes.js";
import { missing, notice, sheet } from "arcmine/widgets.js";

// By how many ids follow the name.
const SECTIONS = new Map([
  ["themes", [themesView, themeView]],
  ["clusters", [clustersView, clusterView]],
  ["tactics", [explorerView]],
  ["tasks", [tasksView, taskView]],
  ["abstractions", [abstractionsView, abstractionView]],
  ["patterns", [patternsView, patternView]],
  ["runs", [runsView, runView, resultView]],
  ["compare", [runsView, runView, comparisonView, differenceView]],
  ["search", [searchView]],
]);

export async function viewOf({ path, query }) {
  const [section, ...ids] = path;
  const make = SECTIONS.get(section)?.[ids.length];
  try {
    return make ? await make(query, ...ids) : missing("view", path.join("/"));
  } catch (error) {
    reportError(error);
    return sheet({ title: "This could not be shown" }, notice(error.message));
  }
}
