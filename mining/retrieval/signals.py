"""The signals from which a hint's relevance is estimated, all drawn from a puzzle's features.

Kernel ridge regression over the puzzle's neighbors predicts the ingredients of its solution and
the words of its cues. It is solved afresh for each puzzle, so withheld tasks have no part in it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mining.retrieval.features import PATTERN_FEATURES, Features
from mining.retrieval.relevance import TermMatrix, is_relevant
from mining.retrieval.similarity import FeatureIndex, Neighborhood, Positions, Scores
from mining.retrieval.tactic_index import NO_CLUSTER, TacticIndex

WHOLLY = 255


class Kind(StrEnum):
    """What a hint can be."""

    SOURCE = "source"
    OPAQUE = "opaque"
    """A source with no ingredients to go by, as when its program is ordinary Python."""
    CLUSTER = "cluster"
    PATTERN = "pattern"


Columns = Mapping[str, Scores]
"""Each signal's value for every candidate of one kind."""


@dataclass(frozen=True, eq=False)
class Index:
    """All that ranking knows of a store's sources."""

    features: FeatureIndex
    ingredients: TermMatrix
    tactics: TacticIndex


class Signals:
    """What an index says of one puzzle, as if the `absent` sources were not in it."""

    def __init__(
        self, index: Index, features: Features, absent: Positions, wanted: Sequence[int] = ()
    ) -> None:
        self._index, self._features, self._absent = index, features, absent
        self.near: Neighborhood = index.features.around(features, absent, wanted)
        self._rarity = index.ingredients.rarity(absent)
        self._solutions = index.ingredients.unit_vectors(self.near.positions, self._rarity)
        self.is_opaque = np.asarray(~self._solutions.any(axis=1))
        self._weights = self.near.regression_weights(~self.is_opaque)
        self._expected = self._weights @ self._solutions
        self.tactics = index.tactics.of(self.near.positions)
        self.owners = self.near.positions.searchsorted(index.tactics.owners[self.tactics])
        """Where each tactic's source stands among the neighbors."""
        self.cue_matches = index.tactics.cue_matches(
            self.tactics, self._weights[self.owners], absent
        )
        self.tactic_clusters = index.tactics.clusters[self.tactics]
        self.clusters: list[int] = sorted(set(self.tactic_clusters.tolist()) - {NO_CLUSTER})
        self.patterns = [name for name, at in PATTERN_FEATURES.items() if features[at]]

    def columns(self, kind: Kind) -> Columns:
        """Return the signals for the neighbors, the `clusters` or the `patterns`, in order."""
        match kind:
            case Kind.SOURCE:
                count = len(self.near.positions)
                tactics = np.maximum(np.bincount(self.owners, minlength=count), 1)
                return {
                    "overlap": self._solutions @ self._expected,
                    "support": self._weights @ is_relevant(self._solutions @ self._solutions.T),
                    "similarity": self.near.similarity,
                    "cues": np.bincount(self.owners, self.cue_matches, count) / tactics,
                }
            case Kind.OPAQUE:
                return {"similarity": self.near.similarity}
            case Kind.CLUSTER:
                members = self.tactic_clusters == np.array(self.clusters)[:, None]
                share = self._weights @ (self._solutions[:, self._cluster_columns] > 0)
                return {
                    "share": np.sqrt(share.clip(0)),
                    "cues": members @ self.cue_matches / members.sum(axis=1),
                }
            case Kind.PATTERN:
                return {
                    "overlap": self._pattern_solutions @ self._expected,
                    "explained": self.explained,
                }

    def truth(self, kind: Kind, position: int) -> NDArray[np.bool_]:
        """Return which candidates are relevant to the solution of the source at a position."""
        (own,) = self._index.ingredients.unit_vectors(np.array([position]), self._rarity)
        match kind:
            case Kind.SOURCE | Kind.OPAQUE:
                return is_relevant(self._solutions @ own)
            case Kind.CLUSTER:
                return np.asarray(own[self._cluster_columns] > 0)
            case Kind.PATTERN:
                return np.where(
                    self.explained == 1, True, is_relevant(self._pattern_solutions @ own)
                )

    @property
    def explained(self) -> Scores:
        """The share of the puzzle's changes that each of the `patterns` explains."""
        return self._features[[PATTERN_FEATURES[name] for name in self.patterns]] / WHOLLY

    @cached_property
    def _cluster_columns(self) -> list[int]:
        return [self._index.ingredients.columns[id] for id in self.clusters]

    @cached_property
    def _pattern_solutions(self) -> Scores:
        typical = [
            pattern_solution(self._index, name, self._absent, self._rarity)
            for name in self.patterns
        ]
        return np.reshape(typical, (len(typical), len(self._rarity)))


def pattern_solution(index: Index, pattern: str, absent: Positions, rarity: Scores) -> Scores:
    """Return a pattern's ingredients: the mean solution of the tasks that it wholly explains."""
    holders = np.flatnonzero(index.features.rows[:, PATTERN_FEATURES[pattern]] == WHOLLY)
    _, columns, values = index.ingredients.unit_entries(np.setdiff1d(holders, absent), rarity)
    total = np.bincount(columns, values, len(rarity))
    return np.asarray(total / max(float(np.linalg.norm(total)), 1e-9))
