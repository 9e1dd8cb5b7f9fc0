"""Names for clusters and themes that reveal nothing of tactics that a task may not be shown."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from mining.clusters.describing import LABEL
from mining.clusters.naming import USER
from mining.clusters.terms import phrases
from mining.common.lazy_list import LazyList
from mining.retrieval.sources import Source
from mining.store import Store
from mining.store.rows.clusters import ClusterRow, TacticClusterRow, ThemeRow
from mining.store.rows.programs import TacticRow
from reasoner.hints import Theme


@dataclass(frozen=True)
class Name:
    """A name, and for each part of it the positions of the sources that could have supplied it."""

    text: str
    suppliers: tuple[tuple[int, ...], ...]

    def survives(self, withheld: set[int]) -> bool:
        """Return whether every part has a supplier that is not withheld."""
        return not any(map(withheld.issuperset, self.suppliers))


class _Member(NamedTuple):
    heading: str
    text: str
    source: tuple[int, ...]
    """Its source's position, or nothing if it is never a hint."""


@dataclass(frozen=True)
class ClusterNames:
    """Each cluster's possible names (its own, then its central headings), and the themes."""

    choices: Mapping[int, Sequence[Name]] = field(default_factory=dict)
    themes: Sequence[tuple[ThemeRow, Name]] = ()

    @classmethod
    def read(cls, store: Store, sources: Sequence[Source], excluded: Collection[str]) -> Self:
        """Return the names, with what they owe to each source."""
        position = {id: (at,) for at, source in enumerate(sources) for id in source.commentary_ids}
        columns = ("id", "commentary_id", "heading", "description", "use_when")
        tactics = {
            id: _Member(
                texts[0], " ".join(texts).casefold(), () if id in excluded else position.get(of, ())
            )
            for id, of, *texts in store.select(TacticRow, *columns)
        }
        places = store.select(TacticClusterRow, "cluster_id", "tactic_id", "similarity")
        members = defaultdict(list)
        for cluster, id, _ in sorted(places, key=lambda place: -place[2]):
            if id in tactics:
                members[cluster].append(tactics[id])

        def choices(cluster: ClusterRow) -> list[Name]:
            inside = members[cluster.id]
            headings = [Name(one.heading, (one.source,)) for one in inside if one.source]
            if cluster.named_by == LABEL:
                return [_from_words(cluster.name, inside), *headings]
            # A model was shown the exemplars, and the user may have quoted a heading.
            shown = () if cluster.named_by == USER else cluster.exemplars
            behind = [tactics[one.tactic_id] for one in shown if one.tactic_id in tactics]
            behind += (one for one in inside if one.heading.casefold() in cluster.name.casefold())
            return [Name(cluster.name, tuple(one.source for one in behind)), *headings]

        themes = [
            (row, _from_words(row.name, [one for id in row.cluster_ids for one in members[id]]))
            for row in store.read(ThemeRow)
        ]
        return cls({row.id: LazyList(choices(row)) for row in store.read(ClusterRow)}, themes)

    def without(self, withheld: set[int]) -> dict[int, str]:
        """Return each cluster's first name that owes nothing to the withheld sources, if any."""
        allowed = (
            (id, next((name.text for name in names if name.survives(withheld)), None))
            for id, names in self.choices.items()
        )
        return {id: name for id, name in allowed if name is not None}

    def themes_of(self, clusters: Iterable[int], withheld: set[int]) -> list[Theme]:
        """Return the themes of some clusters, in their order, if their names may be shown."""
        theme_of = {
            id: Theme(row.name, row.use_when)
            for row, name in self.themes
            if name.survives(withheld)
            for id in row.cluster_ids
        }
        return list(dict.fromkeys(theme_of[id] for id in clusters if id in theme_of))


def _from_words(label: str, members: Sequence[_Member]) -> Name:
    """Return a label as the sum of its words, each of which any member that uses it may supply."""
    users = ([one for one in members if word in one.text] for run in phrases(label) for word in run)
    suppliers = (tuple(at for one in found for at in one.source) for found in users if found)
    return Name(label, tuple(suppliers))
