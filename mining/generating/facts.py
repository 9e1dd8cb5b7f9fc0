"""Facts: the regularities of a grid, of a pair, and of the values that a program computes.

A fact is any hashable value. What is irregular has no fact, so nothing can be required to be so.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Any

import numpy as np
from scipy import ndimage

from dsl import ir
from dsl.geometry.box import extremes
from dsl.types import Indices
from mining.generating.sampling.examples import EIGHT, TINY, Cells, commonest

MANY_COLORS = 6
"""Beyond this many, which colors a grid has is taken to be chance."""
MEMBERS_SEEN = 12
PATCHES_COMPARED = 8


def _color_facts(cells: Cells) -> Iterator[Hashable]:
    counts = {color: n for color, n in enumerate(np.bincount(cells.ravel()).tolist()) if n}
    yield from (("background", commonest(cells)), ("colors", min(len(counts), MANY_COLORS)))
    yield ("has colors", len(counts) > 1)
    yield from (("has", color) for color in counts if len(counts) <= MANY_COLORS)
    yield from (("one cell of", color) for color in counts if counts[color] == 1)
    yield from _true(counts_differ=len(set(counts.values())) == len(counts))


def _symmetry_facts(cells: Cells) -> Iterator[Hashable]:
    own, is_square = cells.tobytes(), cells.shape[0] == cells.shape[1]
    return _true(
        square=is_square,
        left_right=own == cells[:, ::-1].tobytes(),
        up_down=own == cells[::-1].tobytes(),
        half_turn=own == own[::-1],
        diagonal=is_square and own == cells.T.tobytes(),
    )


def _line_facts(cells: Cells) -> Iterator[Hashable]:
    ground = commonest(cells)
    lines = [
        ((side == side[:, :1]).all(axis=1) & (side[:, 0] != ground)).any()
        for side in (cells, cells.T)
    ]
    return _true(full_line=any(lines), full_cross=all(lines))


def _object_facts(cells: Cells) -> Iterator[Hashable]:
    if cells.size > TINY:
        yield ("objects", ndimage.label(cells != commonest(cells), EIGHT)[1])


def _layer_facts(cells: Cells) -> Iterator[Hashable]:
    counts, boxes = np.bincount(cells.ravel()), enumerate(ndimage.find_objects(cells + 1))
    ground = counts.argmax()
    solid = [cells[box].size == counts[color] for color, box in boxes if box and color != ground]
    return _true(solid_colors=all(solid), a_solid_color=any(solid))


def side_facts(given: int, made: int) -> set[Hashable]:
    """Return each way in which an output's height or width might follow from its input's."""
    added = {("added", made - given)} if abs(made - given) <= 2 else set()
    return {("scaled", made / given), *added, *([("fixed", made)] if made != given else [])}


def _step_facts(given: Cells, made: Cells) -> Iterator[Hashable]:
    before, after = (np.bincount(one.ravel(), minlength=10) for one in (given, made))
    ground = before.argmax()
    yield ("new colors", *np.flatnonzero((after > 0) & (before == 0)).tolist())
    yield ("colors lost", int(((before > 0) & (after == 0)).sum()))
    yield from _true(same_counts=(before == after).all(), as_filled=before[ground] == after[ground])
    if given.shape == made.shape:
        changed = given != made
        yield from _true(
            only_adds=(given[changed] == ground).all(),
            only_erases=(made[changed] == ground).all(),
            adds_nothing=(given[changed] != ground).all(),
            erases_nothing=(made[changed] != ground).all(),
        )


def _object_step_facts(given: Cells, made: Cells) -> Iterator[Hashable]:
    if given.shape == made.shape:
        parts, count = ndimage.label(given != (ground := commonest(given)), EIGHT)
        touched = np.unique(parts[ndimage.binary_dilation(given != made, EIGHT)])
        yield from _true(at_every_object=np.count_nonzero(touched) == count)
        yield ("objects added", ndimage.label(made != ground, EIGHT)[1] - count)


GRID_FACTS = (_color_facts, _symmetry_facts, _object_facts, _line_facts, _layer_facts)
"""Each yields what is regular about a grid in one respect. The cheapest come first."""
PAIR_FACTS = (_step_facts, _object_step_facts)
"""The same for the step from an input to its output."""


def variable_facts(variables: Mapping[str, Any], given: Cells) -> Iterator[Hashable]:
    """Yield what is regular about each variable, and about how those that are patches meet."""
    rows, columns = np.nonzero(given != commonest(given))
    cells, patches = set(zip(rows.tolist(), columns.tolist(), strict=True)), {}
    for name, value in variables.items():
        try:
            facts = list(_value_facts(value, given.shape, cells))
            if ir.type_of_value(value) is ir.Type.PATCH:
                patches[name] = _indices(value)
        except (TypeError, ValueError, IndexError):  # It only began like a grid or a patch.
            continue
        yield from ((name, fact) for fact in facts)
    for (a, first), (b, second) in combinations(islice(patches.items(), PATCHES_COMPARED), 2):
        meeting = _true(
            apart=first.isdisjoint(second), within=first <= second, over=first >= second
        )
        yield from ((a, b, fact) for fact in meeting)


def _value_facts(value: Any, shape: tuple[int, int], filled: set[Any]) -> Iterator[Hashable]:
    match ir.type_of_value(value):
        case ir.Type.COLOR | ir.Type.TRUTH:
            yield value
        case ir.Type.NUMBER:
            yield from (value, ("sign", np.sign(value)))
        case ir.Type.VECTOR:
            down, right = map(abs, value)
            yield from zip(("down", "right"), map(_measured, value, shape), strict=True)
            yield from _true(straight=(down == 0) != (right == 0), diagonal=down == right != 0)
        case ir.Type.GRID:
            yield from _true(
                square=len(value) == len(value[0]),
                plain=len(set().union(*value)) == 1,
                periodic=_has_period(value) or _has_period(list(zip(*value, strict=True))),
            )
        case ir.Type.PATCH:
            yield from _patch_facts(_indices(value), shape, filled)
        case ir.Type.PATCHES:
            members = list(map(_indices, value))
            seen = (
                members
                if len(members) <= MEMBERS_SEEN
                else sorted(members, key=sorted)[:MEMBERS_SEEN]
            )
            yield from set.intersection(*(set(_patch_facts(one, shape, filled)) for one in seen))
            sizes = set(map(len, members))
            yield from (("members", len(members)), ("several", len(members) > 1))
            yield from _true(one_size=len(sizes) == 1, sizes_differ=len(sizes) == len(members))
        case _ if isinstance(value, tuple | list | set | frozenset | dict):
            yield from (("members", len(value)), ("any", bool(value)))


def _patch_facts(patch: Indices, shape: tuple[int, int], filled: set[Any]) -> Iterator[Hashable]:
    if not patch:
        return
    top, left, bottom, right = extremes(patch)
    height, width = bottom - top + 1, right - left + 1
    margin = min(top, left, shape[0] - 1 - bottom, shape[1] - 1 - right)
    sides = frozenset(map(_measured, (height, width), shape))
    is_band = "all" in sides and len(patch) == height * width
    yield from ("exists", ("size", "band" if is_band else len(patch)), ("sides", sides))
    yield from _true(
        rectangle=len(patch) == height * width,
        square=height == width,
        thin=min(height, width) == 1,
        thick=min(height, width) > 1,
        roomy=min(height, width) > 2,
        on_the_grid=margin >= 0,
        at_an_edge=margin <= 0,
        on_background=filled.isdisjoint(patch),
        on_objects=patch <= filled,
    )


def _measured(length: int, side: int) -> int | str:
    """Return a length, unless it is a whole side of the grid, and so should grow with that."""
    return "all" if length == side else length


def _has_period(lines: Sequence[object]) -> bool:
    return any(lines[period:] == lines[:-period] for period in range(1, len(lines) // 2 + 1))


def _indices(patch: Any) -> Indices:
    is_object = bool(patch) and isinstance(next(iter(patch))[1], tuple)
    return frozenset(location for _, location in patch) if is_object else frozenset(patch)


def _true(**tests: object) -> Iterator[str]:
    return (name for name, holds in tests.items() if holds)
