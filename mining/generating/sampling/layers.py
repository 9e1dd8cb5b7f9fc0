"""Samplers for small things that lie on larger ones: markers in rooms, specks on blocks."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage

from dsl.geometry.box import Box
from mining.generating.sampling.examples import (
    CLEAR,
    EIGHT,
    Cells,
    Example,
    commonest,
    per_example,
    window,
)
from mining.generating.sampling.layout import MOST_OBJECTS, PLACES_TRIED, areas, rearranged
from mining.generating.sampling.lines import stretch

SPECK = 2
"""Up to this size a thing is lifted even from the border between two colors."""


class _Mark(NamedTuple):
    sprite: Cells
    ground: int
    is_clear: bool
    """Whether only its ground was next to it."""
    box: Box


def relayered(example: Example, rng: Random) -> Cells | None:
    """Lift the small things, redraw what was under them, and put each back on the same color."""
    under, marks = _layers(example, rng.choice((SPECK, SPECK, 12)))
    if not marks or not np.ptp(under):
        return None
    moved = rearranged(example.part(under), rng, reshape=True) if rng.random() < 0.5 else None
    under = (
        stretch(under, example.new_shape(rng), rng, example.background) if moved is None else moved
    )
    cells = under.copy()
    for sprite, ground, is_clear, _ in marks:
        places = np.argwhere(cells == ground).tolist()
        for top, left in rng.sample(places, min(len(places), PLACES_TRIED)):
            box = Box.at((top, left), sprite.shape)
            inside = cells[window(box)]
            around = cells[window(box.grown(is_clear))]
            if inside.shape == sprite.shape and (around == ground).all():
                np.copyto(inside, sprite, where=sprite != CLEAR)
                break
    return cells


def relocated(example: Example, rng: Random) -> Cells | None:
    """Move each small thing to a place with the same surroundings: on a wall, or in a lattice."""
    under, marks = _layers(example, rng.choice((1, SPECK, 12)))
    if not 0 < len(marks) <= MOST_OBJECTS:
        return None
    if rng.random() < 0.3:
        marks = rng.choices(marks, k=max(1, len(marks) + rng.randint(-1, 2)))
    reach = rng.choice((1, 2))
    padded, cells = np.pad(under, reach, constant_values=CLEAR), under.copy()
    taken = np.zeros_like(under, bool)
    for sprite, _, _, old in marks:
        views = sliding_window_view(padded, np.add(sprite.shape, 2 * reach))
        places = np.argwhere((views == views[old.top, old.left]).all(axis=(2, 3))).tolist()
        for top, left in rng.sample(places, min(len(places), PLACES_TRIED)):
            if not taken[window(box := Box.at((top, left), sprite.shape))].any():
                np.copyto(cells[window(box)], sprite, where=sprite != CLEAR)
                taken[window(box.grown(1))] = True
                break
    return cells


def by_color(example: Example, rng: Random) -> Cells | None:
    """Move and mirror all the cells of each color as one, so that things which pair up still do."""
    cells = np.full(example.new_shape(rng), example.background, np.int8)
    for color, mask in _color_masks(example):
        spans = np.equal(mask.shape, example.cells.shape)
        if (room := np.subtract(cells.shape, mask.shape)).min() < 0 or room[spans].any():
            return None
        mask = mask[:: rng.choice((1, -1)), :: rng.choice((1, -1))]
        for _ in range(PLACES_TRIED):
            box = Box.at((rng.randint(0, room[0]), rng.randint(0, room[1])), mask.shape)
            if (cells[window(box)][mask] == example.background).all():
                cells[window(box)][mask] = color
                break
        else:
            return None
    return cells


def recolored(example: Example, rng: Random) -> Cells | None:
    """Give each object a color of its own from among those that vary between the examples."""
    palettes = [set(np.unique(peer.cells).tolist()) for peer in example.peers]
    shared = set.intersection(*palettes)
    colors = sorted(set.union(*palettes) - (shared if len(shared) < 4 else {example.background}))
    cells = example.cells.copy()
    for color in colors:
        parts, count = ndimage.label(example.cells == color, EIGHT)
        for part in range(1, count + 1):
            cells[parts == part] = rng.choice(colors)
    return cells


@per_example
def _color_masks(example: Example) -> Sequence[tuple[int, np.ndarray]]:
    """Return each color but the background with where it lies in its box, the largest box first."""
    boxes = enumerate(ndimage.find_objects(example.cells + 1))
    masks = [(color, example.cells[box] == color) for color, box in boxes if box]
    return sorted(
        (one for one in masks if one[0] != example.background), key=lambda one: -one[1].size
    )


@per_example
def _layers(example: Example, largest: int) -> tuple[Cells, Sequence[_Mark]]:
    """Return the grid without its small things, and those things."""
    under, marks = example.cells.copy(), []
    for sprite, box in sorted(areas(example), key=lambda one: -np.count_nonzero(one[0] != CLEAR)):
        if (size := np.count_nonzero(present := sprite != CLEAR)) <= largest:
            own = np.zeros(under.shape, bool)
            own[window(box)], near = present, window(box.grown(1))
            around = example.cells[near][ndimage.binary_dilation(own[near], EIGHT) & ~own[near]]
            if around.size and ((is_clear := not np.ptp(around)) or size <= SPECK):
                under[own] = ground = commonest(around)
                marks.append(_Mark(sprite, ground, is_clear, box))
    return under, marks
