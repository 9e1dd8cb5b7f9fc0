"""`hints` and `similar`: asking a store about tasks."""

import logging
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import threadpool_limits

from dsl.task import Task
from mining.common.defaults import DEFAULT_DB
from mining.common.progress import SILENT, Progress
from mining.corpora.corpus import CorpusLike, TaskLike
from mining.retrieval.errors import RetrievalError
from mining.retrieval.features import Features, features_of
from mining.retrieval.profiles import Profiles
from mining.retrieval.ranking import WordMatch
from mining.retrieval.retriever import DEFAULT_HINTS, DEFAULT_THRESHOLD, DEFAULT_TOKENS, Retriever
from mining.retrieval.similarity import FeatureIndex
from mining.store import Store, StoreLike, open_store, optional_store
from mining.store.lookup import find_corpus, find_task
from mining.store.rows.clusters import ExclusionRow
from mining.store.rows.tasks import TaskRow
from reasoner.detection import detect
from reasoner.hints import Hints

if TYPE_CHECKING:
    from reasoner.models import Models

log = logging.getLogger(__name__)


def hints(
    task: TaskLike,
    *,
    db: StoreLike = DEFAULT_DB,
    query: str | None = None,
    models: "Models | None" = None,
    k: int = DEFAULT_HINTS,
    tokens: int = DEFAULT_TOKENS,
    threshold: float = DEFAULT_THRESHOLD,
    leads: int | None = None,
) -> Hints:
    """Return up to `k` hints for a task that fit in `tokens` of a prompt, best first.

    Hints less likely to be relevant than `threshold` are left out.
    A `query` in words steers the choice, and so do `models`, which describe the task and pick
    among the clusters. Before the default store is built there are no hints.
    `leads` bounds the longer list that is meant for a search.
    """
    _require_positive(k=k, tokens=tokens, leads=1 if leads is None else leads)
    if not 0 <= threshold <= 1:
        raise RetrievalError(f"threshold is a probability, from 0 to 1, not {threshold}")
    if query is not None and not query.strip():
        raise RetrievalError("the query is empty")
    store = optional_store(db)
    task = find_task(task, store)
    if store is None or not len(retriever := Retriever.over(store)):
        log.warning("There are no hints in %s. %s", store.path if store else db, _remedy(store))
        return Hints()
    matches: list[WordMatch] = []
    if query:
        from mining.retrieval.words import QUERY_STRENGTH, lexicon_of

        matches += lexicon_of(retriever, store).matches(query, "the query", QUERY_STRENGTH)
    if models:
        from mining.retrieval.words import model_matches

        matches += model_matches(retriever, store, task.puzzle, models.for_task(task.id))
    with threadpool_limits(1):  # The matrices are small, so more threads would only spin.
        return retriever.hints(
            task.puzzle, k=k, tokens=tokens, threshold=threshold, matches=matches, leads=leads
        )


def similar(
    corpus: CorpusLike,
    k: int = 5,
    *,
    db: StoreLike = DEFAULT_DB,
    limit: int | None = None,
    progress: Progress = SILENT,
) -> dict[str, list[str]]:
    """Return, for each task of a corpus, the ids of the `k` stored tasks most like it.

    Stored tasks count whether or not they are solved. The task itself never does, nor any copy.
    A stored task's id will do for the corpus.
    """
    _require_positive(k=k)
    store = open_store(db)
    tasks = find_corpus(corpus, store, limit)
    with store.snapshot():
        stored = SimilarTasks(store, dict(store.select(TaskRow, "id", "fingerprint")))
    found = {task.id: stored.to(task, k) for task in progress.track(tasks, "Comparing", tasks.size)}
    for bad in tasks.bad:
        log.warning("Skipped %s", bad)
    return found


class SimilarTasks:
    """Some stored tasks, ready to be compared with any other."""

    def __init__(self, store: Store, fingerprints: Mapping[str, str]) -> None:
        self._profiles = Profiles.read(store, fingerprints)
        self._index = FeatureIndex(self._profiles.features)
        self._by_content = {stamp: at for at, stamp in enumerate(fingerprints.values())}
        self._by_id = {id: at for at, id in enumerate(fingerprints)}

    def to(self, task: Task, k: int) -> list[str]:
        """Return the ids of the `k` most like a task, which leave out the task and its copies."""
        # Another task under the same id would be taken for this one, so it is left out too.
        itself = {*self._profiles.copies.copies_of(task.puzzle), self._by_id.get(task.id)} - {None}
        near = self._index.around(self._features(task), np.array(list(itself), np.intp), count=k)
        return [self._profiles.ids[at] for at in near.nearest(k)]

    def _features(self, task: Task) -> Features:
        if (at := self._by_content.get(task.fingerprint)) is None:
            return features_of(task.puzzle, detect(task.puzzle))
        return np.asarray(self._profiles.features[at])


def _remedy(store: Store | None) -> str:
    """Return what to do about a store that has no sources."""
    if store and store.read(ExclusionRow):
        return "`arcmine exclude` lists what you keep out of them, and `arcmine build` adds more."
    return "Run `arcmine build` to get them."


def _require_positive(**numbers: int) -> None:
    for name, number in numbers.items():
        if number < 1:
            raise RetrievalError(f"{name} must be at least 1, not {number}")
