"""What can be said of the cells that change, when a pair keeps its shape."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import numpy as np

from dsl.scenes import Label
from mining.retrieval.features.arrays import beside, many, share, shifted, trimmed
from mining.retrieval.features.scenes import (
    BARS,
    BLOCKS,
    GLYPHS,
    at_edge,
    is_winding,
    labelled,
    mirror_symmetry,
    periodicity,
    symmetric_objects,
    thickness,
)
from reasoner.analysis.grids import Cells, Mask, PairAnalysis

CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def _sightings(ink: Mask) -> list[Mask]:
    """Return which cells have ink somewhere above, below, to the left and to the right."""
    seen = np.logical_or.accumulate
    return [seen(ink), seen(ink[::-1])[::-1], seen(ink, 1), seen(ink[:, ::-1], 1)[:, ::-1]]


def _between(ink: Mask) -> Mask:
    above, below, left, right = _sightings(ink)
    return (above & below | left & right) & ~ink


def _in_line(ink: Mask) -> Mask:
    return np.logical_or.outer(ink.any(axis=1), ink.any(axis=0))


def _from_same_color(edit: PairAnalysis, region: Callable[[Mask], Mask]) -> float:
    """Return the share of changed cells that lie in the region of the color they take."""
    before, after = edit.before, edit.after
    reached = np.zeros_like(edit.changed)
    for color in before.colors - {before.background}:
        reached |= region(before.cells == color) & (after.cells == color)
    return edit.share_in(reached)


@lru_cache(maxsize=8)
def _continued(edit: PairAnalysis, *steps: tuple[int, int]) -> Mask:
    """Return the changed cells that are the middle of three alike, along one of the steps."""
    cells = edit.strokes.cells
    runs = [(shifted(cells, a, b) == cells) & (shifted(cells, -a, -b) == cells) for a, b in steps]
    return np.asarray(np.any(runs, axis=0))


def _thin_line(edit: PairAnalysis, along: tuple[int, int]) -> float:
    return edit.share_in(_continued(edit, along) & ~_continued(edit, along[::-1]))


def _mirrored(edit: PairAnalysis) -> float:
    window = trimmed(edit.after.ink | edit.changed)
    before, after = edit.before.cells[window], edit.after.cells[window]
    images: list[Cells] = [before[::-1], before[:, ::-1], before[::-1, ::-1]]
    if before.shape[0] == before.shape[1]:
        images += [before.T, np.rot90(before), np.rot90(before, -1)]
    explained = np.array([image == after for image in images]).any(axis=0)
    return float((explained & edit.after.ink[window])[edit.changed[window]].mean())


def _is_color_map(edit: PairAnalysis) -> bool:
    moves = np.unique(10 * edit.before.cells + edit.after.cells)
    return len(moves) == len(edit.before.colors)


def _colors_in(cells: Cells, edit: PairAnalysis) -> int:
    return len(set(cells[edit.changed].tolist()))


@lru_cache(maxsize=1)
def _touched(edit: PairAnalysis) -> list[float]:
    """Return, for each part of the input, the share of its cells that change."""
    return [share(edit.changed[at] for at in part.indices) for part in edit.before.parts]


def _edge_of(mask: Mask) -> Mask:
    edge = np.ones_like(mask)
    edge[1:-1, 1:-1] = False
    return edge


def _near(edit: PairAnalysis, mask: Mask) -> float:
    """Return the share of the separate changes that touch a mask, if only at a corner."""
    around = mask | beside(mask) | beside(mask, CORNERS)
    return share(any(around[at] for at in obj.indices) for obj in edit.strokes.objects)


def _dots(edit: PairAnalysis) -> Mask:
    return edit.before.mask_of(min(one.indices) for one in edit.before.parts if one.size == 1)


def _swaps_colors(edit: PairAnalysis) -> bool:
    recolored = edit.changed & edit.before.ink & edit.after.ink
    old, new = (grid.cells[recolored].tolist() for grid in (edit.before, edit.after))
    return not set(zip(old, new, strict=True)).isdisjoint(zip(new, old, strict=True))


def _copies_shapes(edit: PairAnalysis) -> float:
    known = (*edit.before.objects, *edit.before.parts)
    shapes = {one.canonical_shape for one in known if one.size > 2}
    return share(obj.canonical_shape in shapes for obj in edit.strokes.objects)


def _fills_lines(edit: PairAnalysis) -> float:
    rows, columns = (edit.after.ink.all(axis) & ~edit.before.ink.all(axis) for axis in (1, 0))
    return edit.share_in(np.logical_or.outer(rows, columns))


def _spares_panels(edit: PairAnalysis) -> bool:
    inside = (edit.changed[b.top : b.bottom + 1, b.left : b.right + 1] for b in edit.before.panels)
    return {bool(changed.any()) for changed in inside} == {True, False}


EDIT_FEATURES: Mapping[str, Callable[[PairAnalysis], float]] = {
    "much of the grid changes": lambda e: e.changed.mean() ** 0.5,
    "background is painted": lambda e: e.share_in(~e.before.ink),
    "only background is painted": lambda e: e.share_in(~e.before.ink) == 1,
    "cells are erased": lambda e: e.share_in(~e.after.ink),
    "cells are recolored": lambda e: e.share_in(e.before.ink & e.after.ink),
    "some cells are erased and others painted": lambda e: (
        e.share_in(~e.after.ink) > 0 and e.share_in(~e.before.ink) > 0
    ),
    "each color turns into one color": _is_color_map,
    "changes take one color": lambda e: _colors_in(e.after.cells, e) == 1,
    "changes take many colors": lambda e: many(_colors_in(e.after.cells, e) - 1, 4),
    "changes affect one color": lambda e: _colors_in(e.before.cells, e) == 1,
    "changes take a new color": lambda e: e.share_in(
        ~np.isin(e.after.cells, list(e.before.colors))
    ),
    "changes touch the drawing": lambda e: e.share_in(beside(e.before.ink)),
    "changes surround the drawing": lambda e: (
        e.share_in(~e.before.ink & (beside(e.before.ink) | beside(e.before.ink, CORNERS))) == 1
    ),
    "changes lie in enclosed spaces": lambda e: e.share_in(e.before.enclosed),
    "changes fill objects' boxes": lambda e: e.share_in(e.before.boxed & ~e.before.ink),
    "changes lie between objects": lambda e: e.share_in(_between(e.before.ink)),
    "changes are in line with objects": lambda e: e.share_in(_in_line(e.before.ink)) == 1,
    "changes reach the edge": lambda e: e.share_in(_edge_of(e.changed)) > 0,
    "changes lie along the edge": lambda e: e.share_in(_edge_of(e.changed)),
    "changes take a neighbor's color": lambda e: _from_same_color(e, beside),
    "changes take a color from their row or column": lambda e: _from_same_color(e, _in_line),
    "changes join cells of one color": lambda e: _from_same_color(e, _between),
    "changes mirror what is there": _mirrored,
    "horizontal lines are drawn": lambda e: _thin_line(e, (0, 1)),
    "vertical lines are drawn": lambda e: _thin_line(e, (1, 0)),
    "diagonal lines are drawn": lambda e: e.share_in(
        _continued(e, (1, 1), (1, -1)) & ~_continued(e, (0, 1), (1, 0))
    ),
    "areas are filled": lambda e: e.share_in(_continued(e, (0, 1)) & _continued(e, (1, 0))),
    "there are many separate changes": lambda e: many(len(e.strokes.objects) - 1, 12),
    "single cells change": lambda e: labelled(e.strokes.parts, Label.CELL),
    "changes form bars": lambda e: labelled(e.strokes.parts, *BARS),
    "changes form rectangles": lambda e: labelled(e.strokes.parts, *BLOCKS),
    "changes form frames": lambda e: labelled(e.strokes.parts, Label.FRAME),
    "changes form letter-like shapes": lambda e: labelled(e.strokes.parts, *GLYPHS),
    "changes form irregular shapes": lambda e: labelled(e.strokes.parts, Label.IRREGULAR),
    "changes repeat one shape": lambda e: (
        len(e.strokes.objects) > 1 == len({obj.canonical_shape for obj in e.strokes.objects})
    ),
    "whole parts change": lambda e: share(part == 1 for part in _touched(e) if part),
    "parts change in places": lambda e: share(part < 1 for part in _touched(e) if part),
    "some parts change and others stay": lambda e: {0, 1} <= set(_touched(e)),
    "colors trade places": _swaps_colors,
    "changes copy the shape of an object": _copies_shapes,
    "changes are thick": lambda e: thickness(e.strokes),
    "changes are periodic": lambda e: periodicity(e.strokes),
    "changes are symmetric": lambda e: mirror_symmetry(e.strokes) == 1,
    "changes are multicolored": lambda e: share(len(obj.colors) > 1 for obj in e.strokes.objects),
    "changes fill one box": lambda e: e.changed[trimmed(e.changed)].mean(),
    "changes fill whole rows or columns": _fills_lines,
    "changes form long straight lines": lambda e: share(
        part.size > 4 and part.label in (*BARS, Label.DIAGONAL) for part in e.strokes.parts
    ),
    "changes form bent lines": lambda e: any(map(is_winding, e.strokes.parts)),
    "most changes run to the edge": lambda e: share(
        at_edge(obj, e.strokes) for obj in e.strokes.objects
    ),
    "changes start at single cells": lambda e: _near(e, _dots(e)),
    "changes lie apart from the drawing": lambda e: 1 - _near(e, e.before.ink),
    "changes lie in some panels only": _spares_panels,
    "each object gets one change": lambda e: 1 < len(e.strokes.objects) == len(e.before.objects),
    "added cells join objects": lambda e: (
        len(e.after.objects) < len(e.before.objects) and e.share_in(e.before.ink) == 0
    ),
    "changes complete rectangles": lambda e: (
        labelled(e.after.objects, *BLOCKS) > labelled(e.before.objects, *BLOCKS)
    ),
    "changes make objects symmetric": lambda e: (
        symmetric_objects(e.after) > symmetric_objects(e.before)
    ),
}
