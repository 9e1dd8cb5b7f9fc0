"""Reading the stored clusters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import overload

from mining.clusters.embedding import Embedder
from mining.clusters.errors import ClusterError
from mining.clusters.searching import Match, TextIndex
from mining.clusters.settings import Settings, last_settings
from mining.clusters.texts import TextKind
from mining.common.defaults import DEFAULT_DB
from mining.common.progress import SILENT, Progress
from mining.store import Store, StoreLike, open_store
from mining.store.rows.clusters import ClusterRow, TacticClusterRow, ThemeRow
from mining.store.rows.programs import TacticRow


@dataclass(frozen=True)
class Catalog:
    """A store's clusters and themes, the largest first."""

    clusters: tuple[ClusterRow, ...]
    tactics: int
    noise: int
    """Tactics that fell in no cluster."""
    unclustered: int
    """Tactics that were stored after the last clustering."""
    settings: Settings
    themes: tuple[ThemeRow, ...] = ()

    def largest(self, count: int | None) -> "Catalog":
        """Return the catalog with only so many clusters, and the themes that hold them."""
        clusters = self.clusters[:count]
        ids = {row.id for row in clusters}
        themes = tuple(theme for theme in self.themes if not ids.isdisjoint(theme.cluster_ids))
        return replace(self, clusters=clusters, themes=themes)


@dataclass(frozen=True)
class ClusterView:
    """A cluster and its tactics, the most central first."""

    cluster: ClusterRow
    members: tuple[TacticRow, ...]
    nearby: tuple[TacticRow, ...]
    """The noise that is more like this cluster than any other."""


@overload
def tactics(query: None = None, *, db: StoreLike = ...) -> Catalog: ...
@overload
def tactics(
    query: str,
    *,
    db: StoreLike = ...,
    kind: TextKind | str = ...,
    limit: int | None = ...,
    embedder: Embedder | None = ...,
    progress: Progress = ...,
) -> tuple[Match, ...]: ...
def tactics(
    query: str | None = None,
    *,
    db: StoreLike = DEFAULT_DB,
    kind: TextKind | str = TextKind.TACTICS,
    limit: int | None = 10,
    embedder: Embedder | None = None,
    progress: Progress = SILENT,
) -> Catalog | tuple[Match, ...]:
    """Return the store's clusters or, given a query, the texts of a kind nearest it in meaning."""
    store = open_store(db)
    if query is None:
        return catalog_of(store)
    return TextIndex(store, kind, embedder=embedder, progress=progress).search(query, limit)


def catalog_of(store: Store) -> Catalog:
    """Return the clusters as they stand."""
    with store.snapshot():
        ids = [id for (id,) in store.select(TacticRow, "id")]
        placed = dict(store.select(TacticClusterRow, "tactic_id", "cluster_id"))
        return Catalog(
            clusters=tuple(store.read(ClusterRow)),
            tactics=len(ids),
            noise=sum(placed[id] is None for id in ids if id in placed),
            unclustered=sum(id not in placed for id in ids),
            settings=last_settings(store),
            themes=tuple(store.read(ThemeRow)),
        )


def show_cluster(cluster: int | str, *, db: StoreLike = DEFAULT_DB) -> ClusterView:
    """Return the cluster with this id or name, and its tactics."""
    store = open_store(db)
    with store.snapshot():
        row = find_cluster(store.read(ClusterRow), cluster)
        places = store.read(TacticClusterRow, nearest_cluster_id=row.id)
        found = store.read(TacticRow, id=[place.tactic_id for place in places])
    place_of = {place.tactic_id: place for place in places}
    found.sort(key=lambda tactic: -place_of[tactic.id].similarity)
    return ClusterView(
        row,
        members=tuple(one for one in found if place_of[one.id].cluster_id is not None),
        nearby=tuple(one for one in found if place_of[one.id].cluster_id is None),
    )


def find_cluster(clusters: Sequence[ClusterRow], wanted: int | str) -> ClusterRow:
    """Return the cluster with this id or, in any case, this name."""
    known = {row.name.casefold(): row for row in clusters} | {str(row.id): row for row in clusters}
    key = str(wanted).strip().casefold()
    if key in known:
        return known[key]
    close = [] if key.isdecimal() else get_close_matches(key, known, n=1)
    advice = f"did you mean {known[close[0]].name!r}?" if close else "`arcmine tactics` lists them"
    raise ClusterError(f"there is no cluster {wanted!r}; {advice}")
