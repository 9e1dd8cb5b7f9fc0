"""A puzzle as an occluded symmetric picture: which color hides cells, and how symmetric it is."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from dsl.color import as_color
from dsl.extensions.symmetry import symmetry_of
from dsl.primitives.patches import get_shape
from dsl.task import Pair, Puzzle, keeps_shape

SCORED_PAIRS = 2


@dataclass(frozen=True)
class Occlusion:
    """One reading of a puzzle as a repair."""

    pairs: tuple[Pair, ...]
    answer: Literal["whole", "patch", "extended"]
    colors: tuple[int | None, ...]
    """The color that hides cells in each training input; `None` where no one color does."""

    @property
    def color(self) -> int | None:
        """The hiding color, if it is the same in every pair."""
        return self.colors[0] if len(set(self.colors)) == 1 else None

    @cached_property
    def symmetry(self) -> float:
        """The first pairs' mean symmetry, from 0 to 1: the output's, if that shows the whole."""
        scores = [
            symmetry_of(pair.input, color) if self.answer == "patch" else symmetry_of(pair.output)
            for pair, color in zip(self.pairs[:SCORED_PAIRS], self.colors, strict=False)
        ]
        return sum(scores) / len(scores)


def occlusions(puzzle: Puzzle) -> list[Occlusion]:
    """Return the readings that the pairs' sizes and differences allow."""
    pairs = puzzle.train
    if not pairs:
        return []
    if keeps_shape(puzzle):
        return [Occlusion(pairs, "whole", tuple(map(_replaced_color, pairs)))]
    if all(np.all(np.less_equal(get_shape(p.input), get_shape(p.output))) for p in pairs):
        return [Occlusion(pairs, "extended", tuple(map(_replaced_color, pairs)))]
    options = [_patch_colors(pair) for pair in pairs]
    if shared := set.intersection(*map(set, options)):
        return [Occlusion(pairs, "patch", (color,) * len(pairs)) for color in sorted(shared)]
    first = tuple(colors[0] for colors in options if colors)
    return [Occlusion(pairs, "patch", first)] if all(options) else []


def _replaced_color(pair: Pair) -> int | None:
    given = np.array(pair.input)
    lost = np.unique(given[given != np.array(pair.output)[: len(given), : len(given[0])]])
    return as_color(int(lost[0])) if len(lost) == 1 else None


def _patch_colors(pair: Pair) -> list[int]:
    """Return the colors that span, or hold a solid block of, exactly the output's size."""
    given, shape = np.array(pair.input), get_shape(pair.output)
    if np.any(np.greater(shape, given.shape)):
        return []
    spans, blocks = [], []
    for color in np.unique(given).tolist():
        cells = given == color
        if tuple(np.ptp(np.nonzero(cells), axis=1) + 1) == shape:
            spans.append(as_color(color))
        elif np.lib.stride_tricks.sliding_window_view(cells, shape).all(axis=(2, 3)).sum() == 1:
            blocks.append(as_color(color))
    return spans + blocks
