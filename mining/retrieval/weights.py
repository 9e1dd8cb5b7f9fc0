"""The logistic models that turn signals into probabilities, and which of them a puzzle may use."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from typing import Self

import numpy as np

from mining.retrieval.signals import Columns, Kind
from mining.retrieval.similarity import Scores
from mining.store import Store
from mining.store.rows.retrieval import HintWeightRow

FOLDS = 5
NO_FOLD = 0
BIAS = "bias"

Weights = Mapping[str, Mapping[str, float]]
"""For each kind of hint, the weight of each signal and the bias."""


@dataclass(frozen=True)
class Calibration:
    """A store's weights, by the fold of tasks that they were fitted without."""

    without: Mapping[int, Weights] = field(default_factory=dict)

    @classmethod
    def read(cls, store: Store | None) -> Self:
        """Return what a store has learned."""
        found: dict[int, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
        for row in store.read(HintWeightRow) if store else ():
            found[row.without_fold][row.kind][row.signal] = row.weight
        return cls({fold: dict(weights) for fold, weights in found.items()})

    def owing_nothing_to(self, fingerprints: Collection[str]) -> Weights:
        """Return weights that were fitted without some tasks, or else the defaults."""
        fold, *others = set(map(fold_of, fingerprints)) or {NO_FOLD}
        return default_weights() if others else self.without.get(fold, default_weights())


def fold_of(task_fingerprint: str) -> int:
    """Return a task's fold, from 1."""
    return 1 + int(task_fingerprint[:8], 16) % FOLDS


@cache
def default_weights() -> Weights:
    """Return the weights of a store too small to learn from: the bundled library's, rounded."""
    text = resources.files(__package__).joinpath("default_weights.json").read_text("utf-8")
    weights: Weights = json.loads(text)
    return weights


def log_odds(weights: Weights, kind: Kind, columns: Columns) -> Scores:
    """Return each candidate's log-odds of being relevant."""
    own = weights[kind]
    total = own[BIAS] + sum(own[name] * values for name, values in columns.items())
    return np.round(total, 6)  # So that machines that sum in different orders agree.
