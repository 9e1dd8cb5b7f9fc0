"""The invariants of a puzzle's training pairs, and how far another pair departs from them."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from reasoner.analysis.grids import PairAnalysis

_Trait = Callable[[PairAnalysis], Hashable]

TRAITS: tuple[_Trait, ...] = (
    lambda pair: pair.before.grid == pair.after.grid,
    lambda pair: pair.before.cells.shape == pair.after.cells.shape,
    lambda pair: pair.after.cells.shape,
    lambda pair: len(pair.after.colors) == 1,
    lambda pair: pair.after.colors - pair.before.colors,
    lambda pair: pair.before.colors - pair.after.colors,
    lambda pair: pair.after.grid == pair.after.grid[::-1],
    lambda pair: all(row == row[::-1] for row in pair.after.grid),
)
"""Things about a pair that nearly always hold on the test if they hold on all training pairs."""

WEAK_TRAITS: tuple[_Trait, ...] = (
    lambda pair: pair.before.counts == pair.after.counts,
    lambda pair: len(pair.after.colors),
    lambda pair: int(np.sign(int(pair.after.ink.sum()) - int(pair.before.ink.sum()))),
    lambda pair: pair.in_place and frozenset(pair.before.cells[pair.changed].tolist()),
    lambda pair: pair.in_place and frozenset(pair.after.cells[pair.changed].tolist()),
    lambda pair: pair.in_place and bool(pair.before.ink[pair.changed].any()),
    lambda pair: pair.in_place and bool(pair.after.ink[pair.changed].all()),
    lambda pair: pair.in_place and len(set(pair.after.cells[pair.changed].tolist())),
)
"""Those that merely tend to."""


class Departure(NamedTuple):
    """How unlike the training pairs another pair is. Each measure is 0 for one just like them."""

    broken: float
    """How many of the `TRAITS` that they share it lacks."""
    weakly_broken: float
    novelty: float
    """The share of its 3x3 textures that they lack, beyond what each of them lacks of the rest."""
    extent: float
    """How far, in doublings, the amount that it draws lies outside their range."""


class Invariants:
    """The regularities of some pairs."""

    def __init__(self, pairs: Sequence[PairAnalysis]) -> None:
        self._strong, self._weak = (_shared(traits, pairs) for traits in (TRAITS, WEAK_TRAITS))
        self._extents = [_extent(pair) for pair in pairs]
        textures = [_textures(pair) for pair in pairs]
        self._textures = np.unique(np.concatenate(textures))
        left_out = [
            _novelty(own, np.concatenate([own[:0], *textures[:at], *textures[at + 1 :]]))
            for at, own in enumerate(textures)
        ]
        self._usual_novelty = sum(left_out) / len(left_out)

    def departure(self, pair: PairAnalysis) -> Departure:
        """Return how unlike them a pair is."""
        extent = _extent(pair)
        return Departure(
            sum(trait(pair) != usual for trait, usual in self._strong),
            sum(trait(pair) != usual for trait, usual in self._weak),
            _novelty(_textures(pair), self._textures) - self._usual_novelty,
            max(0, min(self._extents) - extent, extent - max(self._extents)),
        )


def _shared(
    traits: Sequence[_Trait], pairs: Sequence[PairAnalysis]
) -> list[tuple[_Trait, Hashable]]:
    values = [(trait, set(map(trait, pairs))) for trait in traits]
    return [(trait, seen.pop()) for trait, seen in values if len(seen) == 1]


def _extent(pair: PairAnalysis) -> float:
    drawn = pair.changed if pair.in_place else pair.after.ink
    return math.log2((1 + drawn.sum()) / (1 + pair.before.ink.sum()))


def _textures(pair: PairAnalysis) -> NDArray[np.int64]:
    """Return a code for each drawn cell: which neighbors share its color, and which changed."""
    drawn = pair.changed if pair.in_place else pair.after.ink
    colors = sliding_window_view(np.pad(pair.after.cells, 1, mode="edge"), (3, 3))[drawn]
    near = sliding_window_view(np.pad(drawn, 1, mode="edge"), (3, 3))[drawn]
    windows = (colors == colors[:, 1:2, 1:2]) + 2 * near
    turns = [
        np.rot90(side, turn, (1, 2)) for side in (windows, windows[:, ::-1]) for turn in range(4)
    ]
    codes: NDArray[np.int64] = np.min([one.reshape(-1, 9) @ 4 ** np.arange(9) for one in turns], 0)
    return codes


def _novelty(textures: NDArray[np.int64], known: NDArray[np.int64]) -> float:
    return float(np.isin(textures, known, invert=True).mean()) if len(textures) else 0.0
