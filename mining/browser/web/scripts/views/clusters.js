// The clusters as a menu, the largest first.

import { cards, clusters } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { thumbnail } from "arcmine/grids.js";
import { clusterDot, clusterLink, lacking, sheet } from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

export function clustersView() {
  if (!clusters.size) return sheet({ title: "Clusters" }, lacking("clusters", "arcmine cluster"));
  const lead = `${counted(clusters.size, "group")} of tactics that give much the same advice.`;
  return sheet({ title: "Clusters", lead }, h("div.menu", {}, [...clusters.values()].map(cardOf)));
}

function cardOf({ id, name, size, exemplars, dsl_functions }) {
  const example = exemplars.map((one) => cards.get(one.task_id)?.example).find(Boolean);
  const functions = h("div.mono.faint", {}, dsl_functions.slice(0, 3).join(" "));
  return h(
    "a.card.entry",
    { href: clusterLink(id) },
    h("h3", {}, clusterDot(id), name),
    h("p", {}, exemplars[0]?.description),
    h(
      "div.spread",
      {},
      h("div", {}, counted(size, "tactic"), functions),
      example && thumbnail(example, 48),
    ),
  );
}
