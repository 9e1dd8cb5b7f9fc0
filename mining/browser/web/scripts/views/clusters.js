// The clusters, the largest first, and the tactics of each.

import * as data from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { gallery } from "arcmine/galleries.js";
import * as kinds from "arcmine/kinds.js";
import { load } from "arcmine/parts.js";
import * as places from "arcmine/places.js";
import { link } from "arcmine/routing.js";
import { listView } from "arcmine/search/view.js";
import * as w from "arcmine/widgets.js";
import { counted, number } from "arcmine/words.js";

export function clustersView(query) {
  if (!data.clusters.size) {
    return w.sheet({ title: "Clusters" }, w.lacking("clusters", "arcmine cluster"));
  }
  const lead = "Groups of tactics that give much the same advice.";
  return listView("clusters", [...data.clusters.values()], query, { lead });
}

export async function clusterView(query, key) {
  const cluster = data.clustersByKey.get(key);
  if (!cluster) {
    return w.missing("cluster", key, "Clusters change when the tactics are clustered again.");
  }
  const { id, name, label, size, summary, patterns, dsl_functions } = cluster;
  const members = (await load("prose")).tactics.filter((tactic) => tactic.cluster === id);
  members.sort((one, other) => data.isExemplar(other) - data.isExemplar(one));
  const { element, list } = gallery(kinds.tactics, members, query.page);
  const lead = [
    summary && h("p", {}, summary),
    w.cue(cluster),
    w.chips(
      w.badge(`cluster ${id}`),
      kinds.renamedBadge(cluster),
      name !== label && w.badge(`formerly “${label}”`),
      data.themesOf(id).map((theme) => w.chip(places.ofTheme(theme), `Theme: ${theme.name}`)),
      patterns.map(w.patternChip),
      dsl_functions.filter((one) => !patterns.includes(one)).map(w.functionChip),
    ),
  ];
  const tools = w.anchor([["tactics"], { cluster: key }], "On the map →");
  return w.sheet(
    { title: name, heading: [w.clusterDot(id), name], up: link(["clusters"]), tools, lead, list },
    w.section(
      counted(size, "tactic"),
      w.faint(
        "The exemplars are those nearest its center.",
        members.length < size && ` This page holds ${number(members.length)} of its tactics.`,
      ),
      element,
    ),
  );
}
