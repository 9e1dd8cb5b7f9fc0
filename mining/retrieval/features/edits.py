"""What can be said of the cells that change, when a pair keeps its shape."""

from collections.abc import Callable, Mapping

import numpy as np

from dsl.scenes import Label
from mining.retrieval.features.arrays import beside, many, share, shifted, trimmed
from mining.retrieval.features.scenes import BARS, BLOCKS, GLYPHS, labelled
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


def _touched(edit: PairAnalysis) -> list[float]:
    """Return, for each part of the input, the share of its cells that change."""
    return [share(edit.changed[at] for at in part.indices) for part in edit.before.parts]


def _edge_of(mask: Mask) -> Mask:
    edge = np.ones_like(mask)
    edge[1:-1, 1:-1] = False
    return edge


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
}
