// The clusters as a menu, the largest first.

import { cards, clusters } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { thumbnail } from "arcmine/grids.js";
import { clusterDot, clusterLink, command, notice, sheet } from "arcmine/widgets.js";
import { counted } from "arcmine/words.js";

export function clustersView() {
  if (!clusters.size) {
    const advice = notice("There are no clusters yet. ", command("arcmine cluster"), " finds them.");
    return sheet({ title: "Clusters" }, advice);
  }
  const lead = `${counted(clusters.size, "group")} of tactics that give much the same advice.`;
  return sheet({ title: "Clusters", lead }, h("div.menu", {}, [...clusters.values()].map(cardOf)));
}

function cardOf({ id, name, size, exemplars, dsl_functions }) {
  const example = exemplars.map((one) => cards.get(one.task_id)?.example).find(Boolean);
  return h(
    "a.card.entry",
    { href: clusterLink(id) },
    h("h3", {}, clusterDot(id), name),
    h("p", {}, exemplars[0]?.description),
    h(
      "div.spread",
      {},
      h("div", {}, counted(size, "tactic"), h("div.mono.faint", {}, dsl_functions.slice(0, 3).join(" "))),
      example && thumbnail(example, 48),
    ),
  );
}
