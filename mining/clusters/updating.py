"""Bringing a store's clusters up to date with its tactics."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from mining.clusters.catalog import Catalog, catalog_of
from mining.clusters.describing import Evidence, describe
from mining.clusters.embedding import SentenceEmbedder, stored_vectors
from mining.clusters.extending import extend_clusters
from mining.clusters.naming import Membership, with_names
from mining.clusters.settings import Settings, last_settings
from mining.clusters.stages import Stages, place_tactics
from mining.clusters.texts import tactic_text
from mining.common.defaults import DEFAULT_DB
from mining.common.fingerprints import fingerprint
from mining.common.progress import SILENT, Progress
from mining.store import Change, Drop, Store, StoreLike, open_store
from mining.store.refitting import keep_fitted
from mining.store.rows.clusters import (
    ClusteringRow,
    ClusterNameRow,
    ClusterRow,
    TacticClusterRow,
    ThemeRow,
)
from mining.store.rows.programs import TacticRow

if TYPE_CHECKING:
    from reasoner.models import Models

STANDARD = Stages()


def update_clusters(
    store: Store,
    *,
    embedding_model: str | None = None,
    seed: int | None = None,
    progress: Progress = SILENT,
    refit: bool = False,
) -> None:
    """Bring the clusters up to date with the tactics and settings. `None` keeps a setting."""
    settings = last_settings(store).changed(embedding_model, seed)
    embedder = SentenceEmbedder(settings.embedding_model)
    keep_fitted(
        store,
        "clusters",
        lambda: (settings, store.read(ClusteringRow), store.counts(TacticClusterRow)),
        lambda: _recluster(store, settings, None, progress),
        lambda task_ids: extend_clusters(store, task_ids, embedder, progress),
        refit=refit,
    )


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
    word_weight: float | None = None,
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
        word_weight=word_weight,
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
        evidence, last = Evidence.read(store), store.read(ClusteringRow)
    tactics = evidence.tactics.values()
    inputs = [(one.id, tactic_text(one), one.use_when, one.dsl_functions) for one in tactics]
    record = ClusteringRow(
        **vars(settings),
        custom_stages=stages not in (None, STANDARD),
        fingerprint=fingerprint(inputs, evidence.patterns, evidence.traits),
    )
    if stages is None:
        last = [replace(row, custom_stages=False) for row in last]
    if last == [record] and not record.custom_stages:
        return

    stages = stages or STANDARD
    places, grouped = _place(store, tactics, settings, stages, progress) if tactics else ([], [])
    clusters, themes = describe(evidence, places, grouped, stages.label)
    clusters = with_names(clusters, store.read(ClusterNameRow), Membership.of(tactics, places))
    drops = (Drop(ClusteringRow), Drop(ClusterRow), Drop(ThemeRow), Drop(TacticClusterRow))
    store.apply(Change((record, *clusters, *themes, *places), drops))


def _place(
    store: Store,
    tactics: Collection[TacticRow],
    settings: Settings,
    stages: Stages,
    progress: Progress,
) -> tuple[list[TacticClusterRow], list[list[int]]]:
    by_text = defaultdict(list)
    for tactic in tactics:
        by_text[tactic_text(tactic)].append(tactic)
    texts = sorted(by_text)
    embedder = stages.embed or SentenceEmbedder(settings.embedding_model)
    vectors = stored_vectors(store, embedder, texts, progress)
    return place_tactics([by_text[text] for text in texts], vectors, settings, stages)
