"""Embed, reduce, group, label: four stages, any of which can be swapped, from tactics to rows."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mining.clusters.describing import Usage, exemplars, telling_headings
from mining.clusters.embedding import Embedder
from mining.clusters.errors import ClusterError
from mining.clusters.features import smoothed, with_functions
from mining.clusters.grouping import NOISE, Labels, dense_groups, settle
from mining.clusters.reducing import pooled_umap
from mining.clusters.sampling import draw_sample, extend
from mining.clusters.settings import Settings
from mining.clusters.texts import tactic_text
from mining.store.rows.clusters import ClusterRow, Recipe, TacticClusterRow
from mining.store.rows.programs import TacticRow
from mining.store.vectors import Matrix

LABEL = "label"
"""Who named a cluster that no user or model has named."""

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
    label: Callable[[Sequence[Sequence[TacticRow]]], Sequence[str]] = telling_headings
    """From each cluster's tactics, the most central first, to a name for each."""


def place_tactics(
    by_text: Sequence[Sequence[TacticRow]], vectors: Matrix, settings: Settings, stages: Stages
) -> list[TacticClusterRow]:
    """Return each tactic's place. Those with one text come together, and have one vector."""
    functions = [{name for tactic in same for name in tactic.dsl_functions} for same in by_text]
    vectors = with_functions(vectors, functions, settings.recipe.function_weight)
    sampled = draw_sample([tactic_text(same[0]) for same in by_text])
    labels, spots = extend(vectors, sampled, *_lay_out(vectors[sampled], settings, stages))
    grouping = settle(labels, vectors, np.array([len(same) for same in by_text]))
    columns = (grouping.own, grouping.nearest, grouping.similarity, spots)
    return [
        TacticClusterRow(tactic.id, tactic.task_id, None if own == NOISE else own, near, like, x, y)
        for same, own, near, like, (x, y) in zip(
            by_text, *(column.tolist() for column in columns), strict=True
        )
        for tactic in same
    ]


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


def describe_clusters(
    tactics: Mapping[str, TacticRow],
    places: Sequence[TacticClusterRow],
    patterns: Mapping[str, Sequence[str]],
    stages: Stages,
) -> list[ClusterRow]:
    """Return a row for each cluster, given the tactics by id and the patterns of their tasks."""
    inside: dict[int, list[TacticClusterRow]] = defaultdict(list)
    for place in sorted(places, key=lambda place: -place.similarity):
        if place.cluster_id is not None:
            inside[place.cluster_id].append(place)
    all_functions = Usage.of([tactic.dsl_functions for tactic in tactics.values()])
    all_patterns = Usage.of(patterns.values())

    def describe(id: int, members: Sequence[TacticRow], label: str) -> ClusterRow:
        task_ids = tuple(dict.fromkeys(tactic.task_id for tactic in members))
        label = " ".join(label.split()) or f"Cluster {id}"
        x, y = np.median([(place.x, place.y) for place in inside[id]], axis=0).tolist()
        return ClusterRow(
            id=id,
            name=label,
            named_by=LABEL,
            label=label,
            size=len(members),
            exemplars=exemplars(members),
            dsl_functions=Usage.of([one.dsl_functions for one in members]).typical(all_functions),
            patterns=Usage.of([patterns[task_id] for task_id in task_ids]).typical(all_patterns),
            task_ids=task_ids,
            x=x,
            y=y,
        )

    ids = sorted(inside)
    clusters = [[tactics[place.tactic_id] for place in inside[id]] for id in ids]
    return [describe(*one) for one in zip(ids, clusters, stages.label(clusters), strict=True)]
