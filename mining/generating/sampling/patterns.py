"""The sampler for symmetric and periodic patterns, whole or with parts hidden."""

from itertools import islice
from random import Random

import numpy as np
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from dsl import ir
from dsl.geometry.orientations import TURNS
from dsl.geometry.self_maps import UNKNOWN, agreement
from mining.generating.sampling.examples import Cells, Example, commonest, per_example

MAPS = 12
LEAST_OVERLAP = 0.35
"""A map counts as a symmetry if it lays this much of the grid on itself, without one mismatch."""


def repatterned(example: Example, rng: Random) -> Cells | None:
    """Draw a new pattern with the same symmetries, and hide other parts of it in the same way."""
    if not (example.run and (found := _pattern(example))):
        return None
    whole, orbits = found
    height, width = whole.shape
    # Each orbit takes its color from a shifted copy of the pattern, which keeps the texture.
    shifted = np.roll(whole, (rng.randrange(height), rng.randrange(width)), (0, 1))
    _, firsts = np.unique(orbits, return_index=True)
    colors = shifted.ravel()[firsts]
    if len(firsts) < 40:
        colors = np.array(rng.choices(whole.ravel().tolist(), k=len(firsts)), np.int8)
    cells: Cells = colors[orbits]
    damage = whole != example.cells
    for box in ndimage.find_objects(ndimage.label(damage)[0]):
        part = example.cells[box]
        starts = (
            span.start if span.stop - span.start == side else rng.randint(0, side - size)
            for span, side, size in zip(box, whole.shape, part.shape, strict=True)
        )
        place = tuple(slice(at, at + size) for at, size in zip(starts, part.shape, strict=True))
        np.copyto(cells[place], part, where=damage[box])
    return cells


@per_example
def _pattern(example: Example) -> tuple[Cells, Cells] | None:
    """Return the pattern that the input is, or that its program restores, and each cell's orbit."""
    assert example.run
    values = (example.run.pair.input, example.run.pair.output, *example.run.variables.values())
    grids = dict.fromkeys(one for one in values if _is_like(one, example.cells))
    for whole in (np.array(grid, np.int8) for grid in islice(grids, 3)):
        is_dense = (whole == commonest(whole)).mean() < 0.65
        is_near = (whole == example.cells).mean() > 0.5
        if is_dense and is_near and (orbits := _orbits(whole)) is not None:
            return whole, orbits
    return None


def _is_like(value: object, cells: Cells) -> bool:
    if not isinstance(value, tuple) or ir.type_of_value(value) is not ir.Type.GRID:
        return False
    is_rectangle = all(isinstance(row, tuple) and len(row) == cells.shape[1] for row in value)
    return is_rectangle and len(value) == len(cells) and set().union(*value) <= set(range(10))


def _orbits(whole: Cells) -> Cells | None:
    """Return a number for each cell, the same for all that the grid's symmetries exchange."""
    if min(whole.shape) < 4:
        return None
    scores = agreement(whole.astype(np.int64), TURNS["any"], np.zeros(whole.shape, bool))
    exact = (scores.agreed == scores.compared) & (scores.agreed >= LEAST_OVERLAP * scores.total)
    places = np.arange(whole.size).reshape(whole.shape)
    images = [one.images(places) for one in islice(scores.ranked(exact, scores.agreed), MAPS)]
    if not images:
        return None
    starts, ends = np.tile(places.ravel(), len(images)), np.array(images).ravel()
    known = ends != UNKNOWN
    graph = coo_array((known[known], (starts[known], ends[known])), (whole.size,) * 2)
    orbits: Cells = connected_components(graph, directed=False)[1].reshape(whole.shape)
    return orbits
