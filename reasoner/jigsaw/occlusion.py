"""Reading from the pairs which color hides cells, and in what form the answer is wanted."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from dsl.color import as_color
from dsl.primitives.patches import get_shape
from dsl.task import Pair, Puzzle, keeps_shape


@dataclass(frozen=True)
class Occlusion:
    """One reading of a puzzle as a repair."""

    answer: Literal["whole", "patch", "extended"]
    colors: tuple[int | None, ...]
    """The color that hides cells in each training input; `None` where no one color does."""

    @property
    def color(self) -> int | None:
        """The hiding color, if it is the same in every pair."""
        return self.colors[0] if len(set(self.colors)) == 1 else None


def occlusions(puzzle: Puzzle) -> list[Occlusion]:
    """Return the readings that the pairs' sizes and differences allow."""
    pairs = puzzle.train
    if not pairs:
        return []
    if keeps_shape(puzzle):
        return [Occlusion("whole", tuple(map(_replaced_color, pairs)))]
    if all(np.all(np.less_equal(get_shape(p.input), get_shape(p.output))) for p in pairs):
        return [Occlusion("extended", tuple(map(_replaced_color, pairs)))]
    options = [_patch_colors(pair) for pair in pairs]
    if shared := set.intersection(*map(set, options)):
        return [Occlusion("patch", (color,) * len(pairs)) for color in sorted(shared)]
    return [Occlusion("patch", tuple(colors[0] for colors in options))] if all(options) else []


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
