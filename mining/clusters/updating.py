"""Bringing a store's clusters up to date with its tactics."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from dsl.patterns.catalog import PATTERNS
from mining.clusters.catalog import Catalog, catalog_of
from mining.clusters.embedding import SentenceEmbedder, stored_vectors
from mining.clusters.naming import Membership, with_names
from mining.clusters.settings import Settings, last_settings
from mining.clusters.stages import Stages, describe_clusters, place_tactics
from mining.clusters.texts import tactic_text
from mining.common.defaults import DEFAULT_DB
from mining.common.fingerprints import fingerprint
from mining.common.progress import SILENT, Progress
from mining.store import Change, Drop, Store, StoreLike, open_store
from mining.store.rows.clusters import ClusteringRow, ClusterNameRow, ClusterRow, TacticClusterRow
from mining.store.rows.programs import ProgramRow, TacticRow
from mining.store.rows.tasks import DetectionRow

if TYPE_CHECKING:
    from reasoner.models import Models

STANDARD = Stages()


def update_clusters(
    store: Store,
    *,
    embedding_model: str | None = None,
    seed: int | None = None,
    progress: Progress = SILENT,
) -> None:
    """Recluster if the tactics or the settings changed. `None` keeps a setting as it was."""
    _recluster(store, last_settings(store).changed(embedding_model, seed), None, progress)


def cluster(
    *,
    db: StoreLike = DEFAULT_DB,
    preset: str | None = None,
    embedding_model: str | None = None,
    seed: int | None = None,
    neighbors: int | None = None,
    dimensions: int | None = None,
    min_distance: float | None = None,
    runs: int | None = None,
    min_cluster_size: int | None = None,
    min_samples: int | None = None,
    function_weight: float | None = None,
    smoothing: int | None = None,
    stages: Stages = STANDARD,
    models: "Models | None" = None,
    progress: Progress = SILENT,
) -> Catalog:
    """Cluster the store's tactics, and return the clusters. With `models`, one names them.

    A setting left as `None` comes from the `preset` if one is named, and otherwise stays as it was
    last time. Later builds use the same settings, though not the same `stages`.
    """
    store = open_store(db)
    settings = last_settings(store).changed(
        stages.embed.name if stages.embed else embedding_model,
        seed,
        preset,
        neighbors=neighbors,
        dimensions=dimensions,
        min_distance=min_distance,
        runs=runs,
        min_cluster_size=min_cluster_size,
        min_samples=min_samples,
        function_weight=function_weight,
        smoothing=smoothing,
    )
    _recluster(store, settings, stages, progress)
    if models:
        from mining.clusters.model_names import name_with_model

        name_with_model(store, models, progress)
    return catalog_of(store)


def _recluster(store: Store, settings: Settings, stages: Stages | None, progress: Progress) -> None:
    """Replace the clusters unless they are current. With no `stages`, any may have made them."""
    with store.snapshot():
        tactics = {tactic.id: tactic for tactic in store.read(TacticRow)}
        patterns = _patterns_by_task(store, {tactic.task_id for tactic in tactics.values()})
        last = store.read(ClusteringRow)
    inputs = [(one.id, tactic_text(one), one.dsl_functions) for one in tactics.values()]
    record = ClusteringRow(
        **vars(settings),
        custom_stages=stages not in (None, STANDARD),
        fingerprint=fingerprint(inputs, patterns),
    )
    if stages is None:
        last = [replace(row, custom_stages=False) for row in last]
    if last == [record] and not record.custom_stages:
        return

    stages = stages or STANDARD
    places = _place(store, tactics.values(), settings, stages, progress) if tactics else []
    clusters = with_names(
        describe_clusters(tactics, places, patterns, stages),
        store.read(ClusterNameRow),
        Membership.of(tactics.values(), places),
    )
    drops = (Drop(ClusteringRow), Drop(ClusterRow), Drop(TacticClusterRow))
    store.apply(Change((record, *clusters, *places), drops))


def _place(
    store: Store,
    tactics: Collection[TacticRow],
    settings: Settings,
    stages: Stages,
    progress: Progress,
) -> list[TacticClusterRow]:
    by_text = defaultdict(list)
    for tactic in tactics:
        by_text[tactic_text(tactic)].append(tactic)
    texts = sorted(by_text)
    embedder = stages.embed or SentenceEmbedder(settings.embedding_model)
    vectors = stored_vectors(store, embedder, texts, progress)
    return place_tactics([by_text[text] for text in texts], vectors, settings, stages)


def _patterns_by_task(store: Store, task_ids: Collection[str]) -> dict[str, list[str]]:
    """Return for each task the patterns that its programs call, or that hold across its pairs."""
    found: dict[str, set[str]] = {task_id: set() for task_id in sorted(task_ids)}
    for task_id, functions in store.select(
        ProgramRow, "task_id", "dsl_functions", task_id=task_ids
    ):
        found[task_id].update(name for name in functions if name in PATTERNS)
    for task_id, pattern in store.select(
        DetectionRow, "task_id", "pattern", task_id=task_ids, survived=True
    ):
        found[task_id].add(pattern)
    return {task_id: sorted(patterns) for task_id, patterns in found.items()}
