"""Names for clusters that reveal nothing of the tactics that a task may not be shown."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from mining.clusters.naming import USER
from mining.clusters.stages import LABEL
from mining.retrieval.sources import Source
from mining.store import Store
from mining.store.rows.clusters import ClusterRow, TacticClusterRow
from mining.store.rows.programs import TacticRow

NO_SOURCE = -1
"""In place of a position, for a tactic that is never a hint."""


@dataclass(frozen=True)
class Name:
    """A name, and the positions of the sources whose tactics it was made from."""

    text: str
    sources: tuple[int, ...]


@dataclass(frozen=True)
class ClusterNames:
    """Each cluster's possible names: its own, then its headings, the most central first."""

    choices: Mapping[int, Sequence[Name]]

    @classmethod
    def read(cls, store: Store, sources: Sequence[Source], excluded: Collection[str]) -> Self:
        """Return the names that owe nothing to a tactic that is excluded or gives no hints."""
        position = {id: at for at, source in enumerate(sources) for id in source.commentary_ids}
        tactics = {
            id: (heading, NO_SOURCE if id in excluded else position.get(commentary, NO_SOURCE))
            for id, heading, commentary in store.select(TacticRow, "id", "heading", "commentary_id")
        }
        places = store.select(TacticClusterRow, "cluster_id", "tactic_id", "similarity")
        members = defaultdict(list)
        for cluster, id, _ in sorted(places, key=lambda place: -place[2]):
            if id in tactics:
                members[cluster].append(tactics[id])

        def choices(cluster: ClusterRow) -> list[Name]:
            offered = [(text, at) for text, at in members[cluster.id] if at != NO_SOURCE]
            headings = [Name(text, (at,)) for text, at in offered]
            if cluster.named_by == LABEL:
                # A label is a member's heading, and any source that has that heading may show it.
                own = [name for name in headings if name.text == cluster.name]
                return own + headings
            # A model was shown the exemplars, and the user may have quoted a heading.
            shown = () if cluster.named_by == USER else cluster.exemplars
            behind = {tactics.get(one.tactic_id, ("", NO_SOURCE))[1] for one in shown}
            name = cluster.name.casefold()
            behind |= {at for text, at in members[cluster.id] if text.casefold() in name}
            if NO_SOURCE in behind:
                return headings
            return [Name(cluster.name, tuple(sorted(behind))), *headings]

        return cls({cluster.id: choices(cluster) for cluster in store.read(ClusterRow)})

    def without(self, withheld: set[int]) -> dict[int, str]:
        """Return each cluster's first name that owes nothing to the withheld sources, if any."""
        allowed = (
            (id, next((name.text for name in names if withheld.isdisjoint(name.sources)), None))
            for id, names in self.choices.items()
        )
        return {id: name for id, name in allowed if name is not None}
