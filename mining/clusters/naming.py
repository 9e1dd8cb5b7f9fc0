"""Names given by the user or a model. A name follows the texts it was given to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Self

from mining.clusters.catalog import find_cluster
from mining.clusters.describing import LABEL
from mining.clusters.errors import ClusterError
from mining.clusters.texts import tactic_text
from mining.common.defaults import DEFAULT_DB
from mining.common.fingerprints import fingerprint
from mining.store import Change, Drop, Store, StoreLike, open_store
from mining.store.rows.clusters import ClusterNameRow, ClusterRow, TacticClusterRow
from mining.store.rows.programs import TacticRow

USER = "user"
LONGEST_NAME = 80


@dataclass(frozen=True)
class Membership:
    """Which texts each cluster holds, and which cluster each text is nearest."""

    texts: Mapping[int, set[str]]
    nearest: Mapping[str, int]

    @classmethod
    def of(cls, tactics: Iterable[TacticRow], places: Iterable[TacticClusterRow]) -> Self:
        """Return the membership of those tactics that have a place."""
        text_of = {tactic.id: tactic_text(tactic) for tactic in tactics}
        texts, nearest = defaultdict(set), {}
        for place in places:
            if text := text_of.get(place.tactic_id):
                nearest[text] = place.nearest_cluster_id
                if place.cluster_id is not None:
                    texts[place.cluster_id].add(text)
        return cls(texts, nearest)

    def name_row(self, id: int, name: str, origin: str) -> ClusterNameRow:
        """Return the row that gives a cluster a name."""
        texts = tuple(sorted(self.texts[id]))
        if not texts:
            raise ClusterError(f"the tactics of cluster {id} are gone; run `arcmine cluster` first")
        return ClusterNameRow(fingerprint(origin, texts)[:16], name, origin, texts)

    def home(self, given: ClusterNameRow) -> int | None:
        """Return the cluster that a name belongs to now, if any.

        The user's goes wherever most of its texts went. A model's is cheap to ask for again, so
        it stays only with a cluster that is still much the same.
        """
        votes = Counter(self.nearest[text] for text in given.texts if text in self.nearest)
        for id, _ in votes.most_common(1):
            then, now = set(given.texts), self.texts[id]
            if given.origin == USER or 2 * len(then & now) > len(then | now):
                return id
        return None


def with_names(
    clusters: Sequence[ClusterRow], given: Iterable[ClusterNameRow], membership: Membership
) -> list[ClusterRow]:
    """Return the clusters under distinct names: the user's, else a model's, else their labels."""
    offers: dict[int | None, list[ClusterNameRow]] = defaultdict(list)
    for row in given:
        offers[membership.home(row)].append(row)

    def named(cluster: ClusterRow) -> ClusterRow:
        # Clusters that the user named apart may since have merged.
        if users := sorted(row.name for row in offers[cluster.id] if row.origin == USER):
            return replace(cluster, name=" / ".join(users), named_by=USER)
        for row in offers[cluster.id]:
            return replace(cluster, name=row.name, named_by=row.origin)
        return replace(cluster, name=cluster.label, named_by=LABEL)

    taken: dict[str, ClusterRow] = {}
    for cluster in sorted(map(named, clusters), key=lambda cluster: cluster.named_by != USER):
        name = next(name for name in _choices(cluster) if name.casefold() not in taken)
        taken[name.casefold()] = replace(cluster, name=name)
    return sorted(taken.values(), key=lambda cluster: cluster.id)


def _choices(cluster: ClusterRow) -> Iterator[str]:
    yield cluster.name
    yield from (f"{cluster.name} ({number})" for number in count(2))


def checked_name(name: str) -> str:
    """Return a name on one line, if it can serve as one."""
    name = " ".join(name.split())
    if not name.isprintable() or not 0 < len(name) <= LONGEST_NAME:
        raise ClusterError(f"a cluster's name should be 1 to {LONGEST_NAME} printable characters")
    if name.isdecimal():
        raise ClusterError(f"the name {name} would be taken for a cluster's id")
    return name


@dataclass(frozen=True)
class Naming:
    """A store's clusters and the names given to them, as read at one moment."""

    clusters: Sequence[ClusterRow]
    given: Sequence[ClusterNameRow]
    membership: Membership

    @classmethod
    def read(cls, store: Store) -> Self:
        """Return the naming as it stands."""
        with store.snapshot():
            membership = Membership.of(store.read(TacticRow), store.read(TacticClusterRow))
            return cls(store.read(ClusterRow), store.read(ClusterNameRow), membership)

    def change(self, old: Sequence[ClusterNameRow], new: Sequence[ClusterNameRow]) -> Change:
        """Return the change that puts new names in place of old ones."""
        given = [*(row for row in self.given if row not in old), *new]
        renamed = with_names(self.clusters, given, self.membership)
        drops = tuple(Drop(ClusterNameRow, {"id": row.id}) for row in old)
        return Change((*new, *renamed), drops)


def rename(cluster: int | str, name: str | None, *, db: StoreLike = DEFAULT_DB) -> ClusterRow:
    """Name the cluster that has this id or name, for good, and return it. `None` undoes that."""
    store = open_store(db)
    naming = Naming.read(store)
    id, home = find_cluster(naming.clusters, cluster).id, naming.membership.home
    users = [row for row in naming.given if row.origin == USER]
    old, new = [row for row in users if home(row) == id], []
    if name is not None:
        name = checked_name(name)
        for other in naming.clusters:
            if other.id != id and other.name.casefold() == name.casefold():
                raise ClusterError(f"cluster {other.id} is already named {other.name!r}")
        new = [naming.membership.name_row(id, name, USER)]
    store.apply(naming.change(old, new))
    return store.read(ClusterRow, id=id)[0]
