"""Embed, reduce, group, label: four stages, any of which can be swapped, from tactics to rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mining.clusters.describing import Labeler
from mining.clusters.embedding import Embedder
from mining.clusters.errors import ClusterError
from mining.clusters.features import feature_vectors, smoothed
from mining.clusters.grouping import NOISE, Labels, dense_groups, settle
from mining.clusters.labels import key_phrase_labels
from mining.clusters.neighbors import FEWEST_FOR_NEIGHBORS
from mining.clusters.reducing import pooled_umap
from mining.clusters.refining import refined
from mining.clusters.sampling import draw_sample, extend
from mining.clusters.settings import Settings
from mining.clusters.texts import tactic_text
from mining.clusters.themes import themes_of
from mining.store.rows.clusters import Recipe, TacticClusterRow
from mining.store.rows.programs import TacticRow
from mining.store.vectors import Matrix

MAP_MIN_DISTANCE = 0.8
"""Points that are packed for clustering would hide each other on a map."""


@dataclass(frozen=True)
class Stages:
    """The working parts of clustering."""

    embed: Embedder | None = None
    """By default, the sentence-transformers model that the settings name."""
    reduce: Callable[[Matrix, Recipe, int], Matrix] = pooled_umap
    """From unit vectors, a recipe and a seed, to points."""
    group: Callable[[Matrix, Recipe], Labels] = dense_groups
    """From points and a recipe, to a number for each point, negative for noise."""
    label: Labeler = key_phrase_labels
    """From the tactics of each cluster, or of each theme, to a name for each."""


def place_tactics(
    by_text: Sequence[Sequence[TacticRow]], vectors: Matrix, settings: Settings, stages: Stages
) -> tuple[list[TacticClusterRow], list[list[int]]]:
    """Return each tactic's place, and each theme's clusters. Tactics of one text share a vector."""
    sampled = draw_sample([tactic_text(same[0]) for same in by_text])
    vectors = feature_vectors(by_text, vectors, sampled, settings.recipe)
    labels, spots = extend(vectors, sampled, *_lay_out(vectors[sampled], settings, stages))
    is_standard = stages.group is dense_groups  # What the user's own stage finds is left as it is.
    if settings.recipe.refine and is_standard and len(vectors) >= FEWEST_FOR_NEIGHBORS:
        labels = refined(labels, vectors)
    grouping = settle(labels, vectors, np.array([len(same) for same in by_text]))
    columns = (grouping.own, grouping.nearest, grouping.similarity, spots)
    places = [
        TacticClusterRow(tactic.id, tactic.task_id, None if own == NOISE else own, near, like, x, y)
        for same, own, near, like, (x, y) in zip(
            by_text, *(column.tolist() for column in columns), strict=True
        )
        for tactic in same
    ]
    return places, [[at + 1 for at in theme] for theme in themes_of(grouping.centers)]


def _lay_out(vectors: Matrix, settings: Settings, stages: Stages) -> tuple[Labels, Matrix]:
    """Return each vector's cluster, and its spot on the map."""
    smooth = smoothed(vectors, settings.recipe.smoothing)
    points = stages.reduce(smooth, settings.recipe, settings.seed)
    labels = np.asarray(stages.group(points, settings.recipe))
    if labels.shape != (len(vectors),):
        raise ClusterError("the stages did not give one cluster number for each text")
    if points.shape[1] > 2:
        flat = replace(settings.recipe, dimensions=2, runs=1, min_distance=MAP_MIN_DISTANCE)
        points = stages.reduce(smooth, flat, settings.seed)
    return labels, np.pad(points, ((0, 0), (0, 2)))[:, :2]  # A lone text has under two dimensions.
