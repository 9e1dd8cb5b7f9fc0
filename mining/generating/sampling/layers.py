"""Samplers for small things that lie on larger ones: markers in rooms, specks on blocks."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from dsl.geometry.box import Box
from dsl.scenes import View, scene_of
from mining.generating.sampling.examples import (
    CLEAR,
    Cells,
    Example,
    commonest,
    grid_of,
    per_example,
    window,
)
from mining.generating.sampling.layout import PLACES_TRIED, rearranged, sprite_of
from mining.generating.sampling.lines import stretch

SPECK = 2
"""Up to this size a thing is lifted even from the border between two colors."""


class _Mark(NamedTuple):
    sprite: Cells
    ground: int
    is_clear: bool
    """Whether only its ground was next to it."""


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
    for sprite, ground, is_clear in marks:
        places = np.argwhere(cells == ground).tolist()
        for top, left in rng.sample(places, min(len(places), PLACES_TRIED)):
            box = Box.at((top, left), sprite.shape)
            inside = cells[window(box)]
            around = cells[window(box.grown(is_clear))]
            if inside.shape == sprite.shape and (around == ground).all():
                np.copyto(inside, sprite, where=sprite != CLEAR)
                break
    return cells


def recolored(example: Example, rng: Random) -> Cells | None:
    """Give each object a color of its own from among those that vary between the examples."""
    palettes = [set(np.unique(peer.cells).tolist()) for peer in example.peers]
    shared = set.intersection(*palettes)
    colors = sorted(set.union(*palettes) - (shared if len(shared) < 4 else {example.background}))
    cells = example.cells.copy()
    for color in colors:
        parts, count = ndimage.label(example.cells == color, np.ones((3, 3)))
        for part in range(1, count + 1):
            cells[parts == part] = rng.choice(colors)
    return cells


@per_example
def _layers(example: Example, largest: int) -> tuple[Cells, Sequence[_Mark]]:
    """Return the grid without its small things, and those things."""
    under, marks = example.cells.copy(), []
    scene = scene_of(grid_of(under), View.SINGLE_COLOR_8, example.background)
    for one in sorted(scene.objects, key=lambda one: -one.size):
        if one.size <= largest:
            own = np.zeros(under.shape, bool)
            own[tuple(zip(*one.indices, strict=True))] = True
            around = example.cells[ndimage.binary_dilation(own, np.ones((3, 3))) & ~own]
            if around.size and ((is_clear := not np.ptp(around)) or one.size <= SPECK):
                under[own] = ground = commonest(around)
                marks.append(_Mark(sprite_of(one.cells)[0], ground, is_clear))
    return under, marks
