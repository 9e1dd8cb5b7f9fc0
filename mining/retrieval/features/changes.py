"""What can be said of any pair, whether or not its grids have one shape."""

from collections.abc import Callable, Hashable, Mapping
from itertools import groupby
from math import log

import numpy as np

from dsl.scenes import SceneObject
from mining.retrieval.features.arrays import holds, share, trimmed, turns
from mining.retrieval.features.parts import outline
from mining.retrieval.features.scenes import BLOCKS, mirror_symmetry
from reasoner.analysis.grids import Cells, GridAnalysis, PairAnalysis


def _growth(edit: PairAnalysis) -> float:
    return log(edit.after.cells.size / edit.before.cells.size)


def _factors(small: Cells, large: Cells) -> tuple[int, int] | None:
    """Return how many times one array fits down and across a larger one, if it does so evenly."""
    (down, below), (across, beside) = map(divmod, large.shape, small.shape)
    return None if below or beside or down * across < 2 else (down, across)


def _tiles(small: Cells, large: Cells) -> list[Cells]:
    if not (factors := _factors(small, large)) or factors[0] * factors[1] > 100:
        return []
    return [tile for band in np.vsplit(large, factors[0]) for tile in np.hsplit(band, factors[1])]


def _is_turned(first: Cells, second: Cells) -> bool:
    is_same = np.array_equal(first, second)
    return not is_same and any(np.array_equal(turn, second) for turn in turns(first))


def _squeezed(cells: Cells) -> list[tuple[int, ...]]:
    """Return the columns, with runs of equal rows and of equal columns cut to one."""
    rows = [row for row, _ in groupby(cells.tolist())]
    return [column for column, _ in groupby(zip(*rows, strict=True))]


def _is_rescaled(edit: PairAnalysis) -> bool:
    before, after = (side.cells[trimmed(side.ink)] for side in (edit.before, edit.after))
    return before.shape != after.shape and _squeezed(before) == _squeezed(after)


def _is_cut(edit: PairAnalysis) -> bool:
    return _growth(edit) < 0 and edit.after.cells.size > 1


def _sized_like(edit: PairAnalysis, objects: list[SceneObject], margin: int = 0) -> bool:
    shapes = {(obj.box.height - 2 * margin, obj.box.width - 2 * margin) for obj in objects}
    return _is_cut(edit) and edit.after.cells.shape in shapes


def _sized_like_a_color(edit: PairAnalysis) -> bool:
    cells = edit.before.cells
    shapes = {cells[trimmed(cells == color)].shape for color in edit.before.colors}
    return _is_cut(edit) and edit.after.cells.shape in shapes


def _counts_something(edit: PairAnalysis) -> bool:
    before, after = edit.before, edit.after
    counts = {len(before.objects), len(before.parts), len(before.colors) - 1, int(before.ink.sum())}
    return _growth(edit) != 0 and bool(counts & {*after.cells.shape, int(after.ink.sum())} - {0, 1})


def _kept(edit: PairAnalysis, key: Callable[[SceneObject], Hashable]) -> float:
    """Return the share of the input's parts that the output has too, as far as `key` can tell."""
    later = set(map(key, edit.after.parts))
    return share(key(part) in later for part in edit.before.parts)


def _reused(edit: PairAnalysis) -> float:
    shapes = {part.canonical_shape for part in edit.before.parts if part.size > 2}
    old = {part.cells for part in edit.before.parts}
    return share(
        part.canonical_shape in shapes for part in edit.after.parts if part.cells not in old
    )


def _ink_gain(edit: PairAnalysis) -> int:
    return int(edit.after.ink.sum()) - int(edit.before.ink.sum())


def _object_gain(edit: PairAnalysis) -> int:
    return len(edit.after.objects) - len(edit.before.objects)


def _keeps_color(edit: PairAnalysis, choose: Callable[..., int]) -> bool:
    inks = sorted(edit.before.colors - {edit.before.background})
    if len(inks) < 2:
        return False
    kept = edit.after.colors - {edit.before.background}
    return kept == {choose(inks, key=edit.before.counts.__getitem__)}


def _is_one_layer(edit: PairAnalysis) -> bool:
    """Return whether the input is a few grids of the output's size, with or without separators."""
    sides = zip(edit.before.cells.shape, edit.after.cells.shape, strict=True)
    counts = [
        next((n for n in range(1, 6) if whole in (n * part, n * part + n - 1)), 0)
        for whole, part in sides
    ]
    return _is_cut(edit) and 1 < counts[0] * counts[1] < 6


def _turned(edit: PairAnalysis) -> float:
    as_they_lie = set(map(outline, edit.before.parts))
    shapes = {part.canonical_shape for part in edit.before.parts}
    later = (part for part in edit.after.parts if part.size > 2)
    return share(one.canonical_shape in shapes and outline(one) not in as_they_lie for one in later)


def _specks(grid: GridAnalysis) -> int:
    return sum(part.size == 1 for part in grid.parts)


CHANGE_FEATURES: Mapping[str, Callable[[PairAnalysis], float]] = {
    "the grid keeps its shape": lambda e: e.before.cells.shape == e.after.cells.shape,
    "the grid grows": lambda e: _growth(e) > 0,
    "the grid shrinks": lambda e: _growth(e) < 0,
    "the grid shrinks a lot": lambda e: -_growth(e) / 4,
    "one side of the grid keeps its length": lambda e: (
        np.equal(e.before.cells.shape, e.after.cells.shape).sum() == 1
    ),
    "the output is a single cell": lambda e: e.after.cells.size == 1,
    "the output is a multiple of the input's size": lambda e: bool(
        _factors(e.before.cells, e.after.cells)
    ),
    "the output is an even fraction of the input's size": lambda e: (
        _is_cut(e) and bool(_factors(e.after.cells, e.before.cells))
    ),
    "the output's sides are the squares of the input's": lambda e: (
        _factors(e.before.cells, e.after.cells) == e.before.cells.shape
    ),
    "the output is tiled with the input": lambda e: share(
        np.array_equal(tile, e.before.cells) for tile in _tiles(e.before.cells, e.after.cells)
    ),
    "the output is tiled with turned copies of the input": lambda e: any(
        _is_turned(e.before.cells, tile) for tile in _tiles(e.before.cells, e.after.cells)
    ),
    "the output is the input turned or mirrored": lambda e: _is_turned(
        e.before.cells, e.after.cells
    ),
    "the drawing is rescaled": _is_rescaled,
    "the output contains the input": lambda e: holds(e.after.cells, e.before.cells),
    "the output is cut from the input": lambda e: (
        _is_cut(e) and holds(e.before.cells, e.after.cells)
    ),
    "the output is cut from the input, turned or not": lambda e: (
        _is_cut(e) and any(holds(e.before.cells, turn) for turn in turns(e.after.cells))
    ),
    "the output is the size of an object": lambda e: _sized_like(e, e.before.objects),
    "the output is the size of a one-colored part": lambda e: _sized_like(e, e.before.parts),
    "the output is the size of a part's inside": lambda e: _sized_like(e, e.before.parts, 1),
    "the output is the size of one color's box": _sized_like_a_color,
    "the output is the size of the whole drawing": lambda e: (
        _is_cut(e) and e.after.cells.shape == e.before.cells[trimmed(e.before.ink)].shape
    ),
    "the output is the size of a panel": lambda e: (
        e.after.cells.shape in {(box.height, box.width) for box in e.before.panels}
    ),
    "the output has a cell for each panel": lambda e: e.after.cells.size == len(e.before.panels),
    "the output shows a count": _counts_something,
    "a new color appears": lambda e: bool(e.after.colors - e.before.colors),
    "several new colors appear": lambda e: len(e.after.colors - e.before.colors) > 1,
    "a color disappears": lambda e: bool(e.before.colors - e.after.colors),
    "several colors disappear": lambda e: len(e.before.colors - e.after.colors) > 1,
    "the colors stay the same": lambda e: e.before.colors == e.after.colors,
    "every color keeps its number of cells": lambda e: e.before.counts == e.after.counts,
    "only the commonest color remains": lambda e: _keeps_color(e, max),
    "only the rarest color remains": lambda e: _keeps_color(e, min),
    "more cells are colored": lambda e: _ink_gain(e) > 0,
    "fewer cells are colored": lambda e: _ink_gain(e) < 0,
    "as many cells are colored": lambda e: _ink_gain(e) == 0,
    "there are more objects": lambda e: _object_gain(e) > 0,
    "there are fewer objects": lambda e: _object_gain(e) < 0,
    "there are as many objects": lambda e: _object_gain(e) == 0,
    "parts stay as they are": lambda e: _kept(e, lambda part: part.cells),
    "parts keep their shapes": lambda e: _kept(e, lambda part: part.canonical_shape),
    "parts move": lambda e: (
        2
        * (
            _kept(e, lambda part: (part.canonical_shape, part.histogram))
            - _kept(e, lambda part: part.cells)
        )
    ),
    "parts change color where they stand": lambda e: (
        2 * (_kept(e, lambda part: part.indices) - _kept(e, lambda part: part.cells))
    ),
    "new parts have the shapes of old ones": _reused,
    "parts are turned or mirrored": _turned,
    "the input divides into layers of the output's size": _is_one_layer,
    "the output is the size of the largest object": lambda e: _sized_like(e, e.before.objects[:1]),
    "the output is the size of a solid patch": lambda e: _sized_like(
        e, [part for part in e.before.parts if part.label in BLOCKS]
    ),
    "the output has one color": lambda e: len(e.after.colors) == 1,
    "the output keeps colors' cell counts in another size": lambda e: (
        _growth(e) != 0
        and share(
            e.before.counts[one] == e.after.counts[one]
            for one in e.after.colors - {e.after.background}
        )
    ),
    "the drawing becomes symmetric": lambda e: (
        mirror_symmetry(e.after) > 0.95 > mirror_symmetry(e.before)
    ),
    "scattered cells disappear": lambda e: _specks(e.before) > 3 * max(1, _specks(e.after)),
}
