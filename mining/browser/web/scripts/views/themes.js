// The themes: the kinds of idea that the store holds. The page opens here.

import * as data from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { sourceName } from "arcmine/exclusions.js";
import { gallery } from "arcmine/galleries.js";
import * as kinds from "arcmine/kinds.js";
import * as places from "arcmine/places.js";
import { link } from "arcmine/routing.js";
import { listView } from "arcmine/search/view.js";
import * as w from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

const EDITS_SHOWN = 200;

export function themesView(query) {
  const holdings = [
    ["tasks", counted(data.tasks.size, "task")],
    ["tactics", counted(data.stored_tactics, "tactic")],
    ["clusters", counted(data.clusters.size, "cluster")],
    ["abstractions", counted(data.abstractions.size, "abstraction")],
  ].map(([name, text]) => w.anchor([[name]], text));
  const lead = [
    "The kinds of idea in this store. A theme gathers clusters, a cluster gathers tactics that ",
    "give the same advice, and a tactic leads to its lines of a verified program. ",
    h(
      "div.holdings",
      {},
      holdings.map((one, at) => [at > 0 && " · ", one]),
    ),
  ];
  const remedy = data.stored_tactics ? "arcmine cluster" : "arcmine build";
  const after = [!data.themes.size && w.lacking("themes", remedy), edits()];
  return listView("themes", [...data.themes.values()], query, { lead, after });
}

export function themeView(query, key) {
  const theme = data.themes.get(key);
  if (!theme) return w.missing("theme", key, "Themes change when the tactics are clustered again.");
  const { element, list } = gallery(kinds.clusters, data.clustersOf(theme), query.page);
  const map = w.anchor(
    [["tactics"], { theme: key }],
    `${counted(theme.size, "tactic")} on the map →`,
  );
  const lead = [h("p", {}, theme.summary), w.cue(theme)];
  return w.sheet({ title: theme.name, up: link(["themes"]), tools: map, lead, list }, element);
}

/** Return what the user has renamed and excluded. */
function edits() {
  const renamed = [...data.clusters.values()].filter((one) => one.named_by === "user");
  const rows = [
    ...renamed.map((one) => [
      "Renamed cluster",
      [w.anchor(places.ofCluster(one), one.name), `, formerly “${one.label}”`],
    ]),
    ...data.exclusions.map((row) => [`Excluded ${row.kind}`, excluded(row)]),
  ];
  const more = rows.length - EDITS_SHOWN;
  return (
    rows.length > 0 &&
    w.section(
      "Renames and exclusions",
      w.facts(rows.slice(0, EDITS_SHOWN)),
      more > 0 && w.faint(`And ${more} more, which `, w.command("arcmine exclude"), " lists."),
    )
  );
}

function excluded({ kind, value }) {
  if (kind === "task" && data.tasks.has(value)) {
    return w.anchor(places.ofTask(data.tasks.get(value)), value);
  }
  if (kind === "import")
    return w.anchor([["tasks"], { source: sourceName(value) }], sourceName(value));
  const query = { origin: { origin: value }, tactic: { hints: "excluded" } }[kind];
  return query ? w.anchor([["tactics"], query], value) : value;
}
