"""Relevance: how much two verified solutions share, the rarer things counting for more.

A solution's *ingredients* are the DSL functions of its program and the clusters of its tactics.
The *overlap* of two solutions is the cosine between their ingredients, each weighted by its inverse
document frequency. A hint is *relevant* to a task if it overlaps the task's own solution enough.
"""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from mining.retrieval.similarity import Positions, Scores
from mining.retrieval.sources import Source

RELEVANT = 0.25
"""The least overlap. In the library about one pair of tasks in 40 has it."""


class TermMatrix:
    """Which terms each of many rows has: a sparse matrix that needs no SciPy, for a quick start."""

    def __init__(self, rows: Iterable[Iterable[Hashable]]) -> None:
        self.columns: dict[Hashable, int] = {}
        found = [[self.columns.setdefault(one, len(self.columns)) for one in row] for row in rows]
        self._starts = np.cumsum([0, *map(len, found)])
        self._terms = np.array([column for row in found for column in row], np.intp)
        self._counts = np.bincount(self._terms, minlength=len(self.columns))

    def entries(self, rows: Positions) -> tuple[Positions, Positions]:
        """Return, for each term of some rows, its row's place among them and its column."""
        sizes = self._starts[rows + 1] - self._starts[rows]
        places = np.repeat(np.arange(len(rows)), sizes)
        offsets = self._starts[rows] - (np.cumsum(sizes) - sizes)
        return places, self._terms[np.arange(len(places)) + offsets[places]]

    def rarity(self, absent: Positions) -> Scores:
        """Return each term's inverse document frequency, as if some rows were not there."""
        counts = self._counts - np.bincount(self.entries(absent)[1], minlength=len(self.columns))
        return np.asarray(np.log((len(self._starts) - len(absent)) / np.maximum(counts, 1)))

    def unit_entries(self, rows: Positions, rarity: Scores) -> tuple[Positions, Positions, Scores]:
        """Return the `entries`, and their values in rows of TF-IDF that have length 1."""
        places, columns = self.entries(rows)
        values = rarity[columns]
        return places, columns, values / np.sqrt(np.bincount(places, values**2))[places]

    def unit_vectors(self, rows: Positions, rarity: Scores) -> Scores:
        """Return some rows as dense vectors of TF-IDF that have length 1, or 0 if empty."""
        places, columns, values = self.unit_entries(rows, rarity)
        vectors = np.zeros((len(rows), len(self.columns)))
        vectors[places, columns] = values
        return vectors


def ingredients_of(sources: Sequence[Source]) -> TermMatrix:
    """Return the sources' functions, by name, and clusters, by id."""
    return TermMatrix((*source.functions, *source.clusters) for source in sources)


def is_relevant(overlaps: Scores) -> NDArray[np.bool_]:
    """Return which overlaps are enough, the same on machines that sum in different orders."""
    return np.greater_equal(overlaps, RELEVANT - 1e-9)
