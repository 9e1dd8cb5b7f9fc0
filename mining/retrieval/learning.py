"""Fitting a store's hint weights by leave-one-out: each solved task in turn plays the new puzzle.

The fit is made once without each fold of the tasks, so that a stored task can be given hints by
weights that it had no part in. The examples of all those fits then give the weights for new tasks.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from mining.common.fingerprints import fingerprint
from mining.common.progress import SILENT, Progress
from mining.retrieval.profiles import PROFILE_VERSION, stored_marks
from mining.retrieval.retriever import RANKING_VERSION, Retriever
from mining.retrieval.signals import Kind, Signals
from mining.retrieval.similarity import Positions, Scores
from mining.retrieval.weights import BIAS, FOLDS, NO_FOLD, default_weights, fold_of, log_odds
from mining.store import Change, Drop, Store
from mining.store.refitting import keep_fitted
from mining.store.rows.clusters import ClusteringRow
from mining.store.rows.retrieval import HintWeightRow

FEWEST_TASKS = 50
TASKS_PER_FIT = 160
CANDIDATES = 10
"""How many of a task's best candidates of each kind are examples. The rest are never shown."""

PRIOR_SPREAD = 2.0
"""The standard deviation of a weight around its default, before any example is seen."""

NEWTON_STEPS = 25


@dataclass(frozen=True, eq=False)
class Examples:
    """Candidates of one kind: a row of signals for each, and whether it proved relevant."""

    signals: Scores
    relevant: NDArray[np.bool_]


def update_hint_weights(store: Store, progress: Progress = SILENT, *, refit: bool = False) -> None:
    """Fit the weights anew, unless the sources and their clusters are much as they were."""

    def conditions() -> object:
        versions = (PROFILE_VERSION, RANKING_VERSION)
        return versions, store.read(ClusteringRow), store.counts(HintWeightRow)

    def fit() -> None:
        # On matrices this small, BLAS's threads mostly wait for each other.
        with threadpool_limits(1):
            _fit(store, progress)

    keep_fitted(store, "hint weights", conditions, fit, refit=refit)


def _fit(store: Store, progress: Progress) -> None:
    with store.snapshot():
        retriever = Retriever.over(store)
        known = (retriever.sources, store.read(ClusteringRow), sorted(retriever.excluded_tactics))
        features = sha256(retriever.profiles.features.tobytes()).hexdigest()
        stamp = fingerprint(PROFILE_VERSION, RANKING_VERSION, features, *known)
        stored = {old for (old,) in store.select(HintWeightRow, "fingerprint")}
        solved = [at for at, source in enumerate(retriever.sources) if source.functions]
        if stored == ({stamp} if len(solved) >= FEWEST_TASKS else set()):
            return
        plan = _plan(retriever, solved) if len(solved) >= FEWEST_TASKS else []
        withheld = _withheld(store, retriever, {at for _, at in plan})

    folds = np.array([fold_of(source.fingerprint) for source in retriever.sources])
    found: dict[int, list[dict[Kind, Examples]]] = {}
    for fold, at in progress.track(plan, "Learning hint weights", len(plan)):
        absent = np.union1d(withheld[at], np.flatnonzero(folds == fold))
        if len(absent) < len(retriever):
            signals = Signals(retriever.index, retriever.profiles.features[at], absent)
            examples = {kind: _examples(signals, kind, at) for kind in Kind}
            for without in (fold, NO_FOLD):
                found.setdefault(without, []).append(examples)
    store.apply(Change(tuple(_rows(found, stamp)), (Drop(HintWeightRow),)))


def fitted(examples: Sequence[Examples], prior: Scores) -> Scores:
    """Return the weights of a logistic regression with a Gaussian prior, by Newton's method."""
    signals = np.vstack([one.signals for one in examples])
    relevant = np.concatenate([one.relevant for one in examples])
    weights, precision = prior.astype(float), np.eye(len(prior)) / PRIOR_SPREAD**2
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-signals @ weights))
        gradient = signals.T @ (chances - relevant) + precision @ (weights - prior)
        curvature = signals.T * (chances * (1 - chances)) @ signals + precision
        step = np.linalg.solve(curvature, gradient)
        weights -= step / max(1, np.abs(signals @ step).max(initial=0) / 2)  # Lest it overshoot.
    return weights


def _plan(retriever: Retriever, solved: Sequence[int]) -> list[tuple[int, int]]:
    """Return each fold with the tasks that are tried without it, spread evenly over the others."""
    stamps = {at: retriever.sources[at].fingerprint for at in solved}
    order = sorted(solved, key=stamps.__getitem__)
    plan = []
    for fold in range(1, FOLDS + 1):
        start = (fold - 1) * len(order) // FOLDS
        others = [at for at in order[start:] + order[:start] if fold_of(stamps[at]) != fold]
        plan += [(fold, at) for at in others[:TASKS_PER_FIT]]
    return plan


def _withheld(store: Store, retriever: Retriever, positions: set[int]) -> dict[int, Positions]:
    """Return for some sources their copies and the families of those, themselves too."""
    ids = retriever.profiles.ids
    marks = stored_marks(store, {ids[at]: retriever.sources[at].fingerprint for at in positions})

    def family(at: int) -> Positions:
        copies = {at, *retriever.profiles.copies.sharing_pairs(marks[ids[at]])}
        return retriever.positions_of(retriever.lineage.family(ids[one] for one in copies))

    return {at: family(at) for at in positions}


def _examples(signals: Signals, kind: Kind, position: int) -> Examples:
    columns = signals.columns(kind)
    best = np.argsort(-log_odds(default_weights(), kind, columns), kind="stable")
    if kind is Kind.PATTERN:
        best = best[signals.explained[best] < 1]  # The others are known to be relevant.
    elif kind is not Kind.CLUSTER:
        best = best[~signals.is_opaque[best]]  # Of the others it cannot be known.
    best = best[:CANDIDATES]
    table = [
        np.ones(len(best)) if name == BIAS else columns[name][best]
        for name in default_weights()[kind]
    ]
    return Examples(np.column_stack(table), signals.truth(kind, position)[best])


def _rows(
    found: Mapping[int, Sequence[Mapping[Kind, Examples]]], stamp: str
) -> Iterator[HintWeightRow]:
    for fold, tasks in found.items():
        for kind in Kind:
            prior = default_weights()[kind]
            weights = fitted([task[kind] for task in tasks], np.array([*prior.values()]))
            for signal, weight in zip(prior, weights.round(4).tolist(), strict=True):
                yield HintWeightRow(fold, kind.value, signal, weight, stamp)
