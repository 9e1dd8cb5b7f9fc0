"""Placing new tactics in the clusters that a store already has."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from mining.clusters.embedding import Embedder, stored_vectors
from mining.clusters.grouping import NOISE
from mining.clusters.neighbors import nearest_neighbors
from mining.clusters.sampling import SAMPLE_SIZE, extend
from mining.clusters.texts import tactic_text
from mining.common.progress import Progress
from mining.common.sequences import grouped
from mining.store import Change, Row, Store
from mining.store.rows.clusters import ClusterRow, TacticClusterRow, ThemeRow
from mining.store.rows.programs import TacticRow

Places = dict[str, TacticClusterRow]
"""For each of some texts, the place of one tactic that has it."""


def extend_clusters(
    store: Store, task_ids: Collection[str], embedder: Embedder, progress: Progress
) -> None:
    """Put each unplaced tactic of some tasks with its text, or else with the nearest other text."""
    with store.snapshot():
        placed = {id for (id,) in store.select(TacticClusterRow, "tactic_id", task_id=task_ids)}
        new = [row for row in store.read(TacticRow, task_id=task_ids) if row.id not in placed]
        if not new:
            return
        alike = store.select(TacticRow, "id", description={row.description for row in new})
        known = _places(store, [id for (id,) in alike])
    if unknown := sorted(set(map(tactic_text, new)) - known.keys()):
        known |= _by_likeness(store, unknown, embedder, progress)
    places = [
        replace(known[tactic_text(row)], tactic_id=row.id, task_id=row.task_id) for row in new
    ]
    store.apply(Change((*places, *_enlarged(store, places))))


def _places(store: Store, tactic_ids: Collection[str]) -> Places:
    with store.snapshot():
        rows = store.read(TacticClusterRow, tactic_id=tactic_ids)
        texts = {row.id: tactic_text(row) for row in store.read(TacticRow, id=tactic_ids)}
    return {texts[row.tactic_id]: row for row in rows}


def _by_likeness(
    store: Store, texts: Sequence[str], embedder: Embedder, progress: Progress
) -> Places:
    """Return places for new texts, by their embeddings' likeness to a sample of the placed ones."""
    ids = store.select(TacticClusterRow, "tactic_id")[:SAMPLE_SIZE]  # Ids are digests.
    sample = _places(store, [id for (id,) in ids])
    rows, count = list(sample.values()), len(sample)
    vectors = stored_vectors(store, embedder, [*sample, *texts], progress)
    labels = np.array([NOISE if row.cluster_id is None else row.cluster_id for row in rows])
    spots = np.array([(row.x, row.y) for row in rows], np.float32)
    labels, spots = extend(vectors, np.arange(len(vectors)) < count, labels, spots)
    near, apart = nearest_neighbors(vectors[count:], 1, among=vectors[:count])
    columns = (labels[count:], spots[count:], near[:, 0], apart[:, 0])
    return {
        text: replace(
            rows[at],
            cluster_id=None if label == NOISE else label,
            similarity=rows[at].similarity * (1 - distance),
            x=x,
            y=y,
        )
        for text, label, (x, y), at, distance in zip(
            texts, *(column.tolist() for column in columns), strict=True
        )
    }


def _enlarged(store: Store, places: Sequence[TacticClusterRow]) -> Iterator[Row]:
    """Yield the clusters and themes with these tactics counted in."""
    joined = grouped("cluster_id", places)
    for cluster in store.read(ClusterRow, id=joined.keys() - {None}):
        task_ids = (*cluster.task_ids, *(place.task_id for place in joined[cluster.id]))
        size = cluster.size + len(joined[cluster.id])
        yield replace(cluster, size=size, task_ids=tuple(dict.fromkeys(task_ids)))
    for theme in store.read(ThemeRow):
        yield replace(theme, size=theme.size + sum(len(joined[id]) for id in theme.cluster_ids))
