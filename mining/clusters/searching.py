"""Search by meaning, over tactics, chunks, Goal comments or descriptions of tasks."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mining.clusters.embedding import (
    Embedder,
    SentenceEmbedder,
    for_queries,
    stored_vectors,
    unit_vectors,
)
from mining.clusters.errors import ClusterError
from mining.clusters.settings import last_settings
from mining.clusters.texts import Source, TextKind, stored_texts
from mining.common.progress import SILENT, Progress
from mining.store import Store
from mining.store.rows.clusters import ClusterRow, TacticClusterRow
from mining.store.vectors import Matrix


@dataclass(frozen=True)
class Match:
    """A stored text, and how near it is to a query."""

    text: str
    score: float
    """The cosine between the two."""
    task_ids: tuple[str, ...]
    sources: tuple[Source, ...]
    cluster: str | None
    """The name of the nearest cluster, if the text is a tactic's and has been clustered."""


class TextIndex:
    """A store's texts of one kind as they stand now, ready for any number of queries.

    Nothing is embedded, and no model is loaded, before the first query.
    """

    def __init__(
        self,
        store: Store,
        kind: TextKind | str = TextKind.TACTICS,
        *,
        embedder: Embedder | None = None,
        progress: Progress = SILENT,
    ) -> None:
        if kind not in list(TextKind):
            raise ClusterError(f"cannot search {kind!r}; choose from {', '.join(TextKind)}")
        self._store, self._progress = store, progress
        with store.snapshot():
            self._embedder = embedder or SentenceEmbedder(last_settings(store).embedding_model)
            self._sources = stored_texts(store, TextKind(kind))
            names = dict(store.select(ClusterRow, "id", "name"))
            nearest = store.select(TacticClusterRow, "tactic_id", "nearest_cluster_id")
        self._texts = list(self._sources)
        self._cluster_of = {tactic_id: names[id] for tactic_id, id in nearest}

    def search(self, query: str, limit: int | None = None) -> tuple[Match, ...]:
        """Return the `limit` texts nearest to a query, or all of them, nearest first."""
        if not query.strip():
            raise ClusterError("the query is empty")
        if limit is not None and limit < 1:
            raise ClusterError(f"limit should be at least 1, not {limit}")
        if not self._texts:
            return ()
        query = query.encode(errors="replace").decode()  # A shell may pass bytes that are no text.
        (wanted,) = unit_vectors(for_queries(self._embedder), [query], self._vectors.shape[1])
        scores = self._vectors @ wanted
        best = np.argsort(-scores, kind="stable")[:limit]
        return tuple(self._match(self._texts[at], float(scores[at])) for at in best)

    @cached_property
    def _vectors(self) -> Matrix:
        return stored_vectors(
            self._store, self._embedder, self._texts, self._progress, must_keep=False
        )

    def _match(self, text: str, score: float) -> Match:
        sources = tuple(self._sources[text])
        task_ids = tuple(sorted({source.task_id for source in sources}))
        return Match(text, score, task_ids, sources, self._cluster_of.get(sources[0].id))
