"""A task's inputs as the samplers see them: arrays, with the scene graph and the program's run."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from random import Random
from typing import Any, Self, TypeAlias, TypeVar, TypeVarTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from dsl.geometry.box import Box
from dsl.geometry.components import background_of
from dsl.scenes import Scene, scene_of
from dsl.types import Grid, Vector
from mining.generating.running import Run

Options = TypeVarTuple("Options")
Result = TypeVar("Result")

Cells: TypeAlias = NDArray[np.int8]
CLEAR = -1
"""In a piece of a grid: a cell that is no part of it."""

FOUR, EIGHT = (ndimage.generate_binary_structure(2, reach) for reach in (1, 2))
"""A cell and its neighbors, without the diagonal ones and with them."""

TINY = 16
"""In a grid of no more cells, whatever touches does so by chance."""
NOISY = 0.6
"""A grid is noise if it falls into this share of the parts that it would once shuffled."""
RESIZED, RESIZED_WHEN_USED = 0.2, 0.7
"""How often a new size is tried where all the examples have the same: at first, and once a redrawn
input has turned out to be used already."""


@dataclass(frozen=True, eq=False)
class Example:
    """One input of a task, or a part of one."""

    cells: Cells
    background: int
    run: Run | None = None
    """A part has none, and nor has an input that was redrawn."""
    peers: Sequence["Example"] = field(default=(), repr=False)
    """All the task's examples. A part has none."""
    max_side: int = 30
    analyses: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def scene(self) -> Scene:
        """Its objects and their relations."""
        return scene_of(grid_of(self.cells), background=self.background)

    @cached_property
    def is_noisy(self) -> bool:
        """Whether it is so small, or so random, that shuffling it makes it no less orderly."""
        if self.cells.size <= TINY:
            return True
        shuffled = np.random.default_rng(0).permuted(self.cells)
        return clumping(self.cells) < 0.35 and count_parts(self.cells) >= NOISY * count_parts(
            shuffled
        )

    def new_shape(self, rng: Random) -> Vector:
        """Return a size near its own. What the task's inputs agree on is mostly kept."""
        shapes = [one.cells.shape for one in (self, *self.peers)]
        chance = RESIZED if self.run else RESIZED_WHEN_USED
        added = rng.randint(1, 4) if self.peers and rng.random() < chance else 0

        def side(axis: int) -> int:
            own, seen = int(self.cells.shape[axis]), [shape[axis] for shape in shapes]
            if min(seen) == max(seen):
                return min(own + added, self.max_side)
            low, high = (
                max(min(seen), own - own // 4),
                min(max(seen) + (2 if self.run else 5), own + own // 2 + 1),
            )
            return min(rng.randint(low, high), self.max_side)

        height = side(0)
        return height, height if all(rows == columns for rows, columns in shapes) else side(1)

    def part(self, cells: Cells, background: int | None = None) -> Self:
        """Return an example for a part or a layer of this one."""
        ground = self.background if background is None else background
        return replace(self, cells=cells, background=ground, run=None, peers=())


def per_example(
    analysis: Callable[[Example, *Options], Result],
) -> Callable[[Example, *Options], Result]:
    """Return an analysis whose results are kept with the example, and go when it goes."""

    @wraps(analysis)
    def cached(example: Example, *options: *Options) -> Result:
        if (analysis, options) not in example.analyses:
            example.analyses[analysis, options] = analysis(example, *options)
        result: Result = example.analyses[analysis, options]
        return result

    return cached


def examples_of(runs: Sequence[Run], max_side: int) -> list[Example]:
    """Return the inputs of some runs. Where most share a background, all that have it do."""
    own = [int(background_of(run.pair.input)) for run in runs]
    [(usual, times)] = Counter(own).most_common(1)
    examples: list[Example] = []
    for run, background in zip(runs, own, strict=True):
        cells = cells_of(run.pair.input)
        shares = 2 * times >= len(runs) and (cells == usual).mean() > 0.2
        examples.append(Example(cells, usual if shares else background, run, examples, max_side))
    return examples


def cells_of(grid: Grid) -> Cells:
    """Return a grid as an array, which may not be written to."""
    return np.frombuffer(b"".join(map(bytes, grid)), np.int8).reshape(len(grid), -1)


def grid_of(cells: Cells) -> Grid:
    """Return an array as a grid."""
    return tuple(map(tuple, cells.tolist()))


def window(box: Box) -> tuple[slice, slice]:
    """Return the index of a box in an array."""
    return slice(max(box.top, 0), box.bottom + 1), slice(max(box.left, 0), box.right + 1)


def commonest(cells: Cells) -> int:
    """Return the color with the most cells."""
    return int(np.bincount(cells.ravel()).argmax())


def clumping(cells: Cells) -> float:
    """Return Cohen's kappa of neighboring cells: 0 for noise, and near 1 for solid areas."""
    chance = sum(count**2 for count in np.bincount(cells.ravel()).tolist()) / cells.size**2
    down, across = cells[1:] == cells[:-1], cells[:, 1:] == cells[:, :-1]
    if chance == 1:
        return 1.0
    agreement = int(np.count_nonzero(down) + np.count_nonzero(across)) / int(
        down.size + across.size
    )
    return (agreement - chance) / (1 - chance)


def count_parts(cells: Cells) -> int:
    """Return the number of connected areas of one color."""
    # At twice the scale, the cell between two neighbors joins them if they are equal.
    joined = np.zeros((2 * len(cells) - 1, 2 * cells.shape[1] - 1), bool)
    joined[::2, ::2] = True
    joined[1::2, ::2], joined[::2, 1::2] = cells[1:] == cells[:-1], cells[:, 1:] == cells[:, :-1]
    return int(ndimage.label(joined, FOUR)[1])
