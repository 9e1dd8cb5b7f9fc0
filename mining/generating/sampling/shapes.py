"""New shapes for objects, of the same kind as the old."""

from functools import lru_cache
from random import Random

import numpy as np
from scipy import ndimage

from dsl.geometry.directions import ALL_DIRECTIONS, ORTHOGONALS
from mining.generating.sampling.examples import CLEAR, FOUR, Cells
from mining.generating.sampling.lines import stretch

LARGEST_REGROWN = 40


def reshaped(sprite: Cells, seed: float, *, in_place: bool = False) -> Cells:
    """Return a sprite stretched or regrown. With one seed, congruent sprites stay congruent.

    `in_place` keeps its box, and so may leave it as it is.
    """
    if sprite.size == 1:
        return sprite
    turns, flip = _way_up(*_outline(sprite))
    upright = np.rot90(sprite[::flip], turns)
    rng = Random(f"{seed} {_outline(upright)}")
    is_boxy = any((side[1:] == side[:-1]).all(axis=1).any() for side in (upright, upright.T))
    is_solid = (upright != CLEAR).all()
    is_free = not is_solid and 3 < (upright != CLEAR).sum() <= LARGEST_REGROWN
    if in_place:
        made = _regrown(upright, rng) if is_free and rng.random() < 0.8 else upright
    elif is_free and (not is_boxy or rng.random() < 0.3):
        made = _regrown(upright, rng)
        made = made[ndimage.find_objects((made != CLEAR).astype(int))[0]]
    else:
        height, width = (max(2, side + rng.randint(-2, 2)) for side in upright.shape)
        keeps_square = upright.shape[0] == upright.shape[1] and seed < 0.5
        made = stretch(upright, (height, height if keeps_square else width), rng, CLEAR)
    return np.rot90(made, -turns)[::flip]


def shuffled(cells: Cells, rng: Random) -> Cells:
    """Return the cells in a random order, with the mirror symmetries that they had."""
    order = rng.sample(range(cells.size), cells.size)
    return _as_symmetric(cells.ravel()[order].reshape(cells.shape), cells)


def _regrown(sprite: Cells, rng: Random) -> Cells:
    """Return as many cells in the same box, grown from one of them. Rare colors come first."""
    (height, width), present = sprite.shape, sprite != CLEAR
    steps = ORTHOGONALS if ndimage.label(present, FOUR)[1] == 1 else ALL_DIRECTIONS
    colors = sorted(sprite[present].tolist())
    colors.sort(key=sprite[present].tolist().count)
    made, frontier = np.full_like(sprite, CLEAR), [(height // 2, width // 2)]
    while colors:
        # The newest neighbors are likeliest, which gives limbs and not a blob.
        row, column = frontier.pop(-1 - int(len(frontier) * rng.random() ** 2))
        if 0 <= row < height and 0 <= column < width and made[row, column] == CLEAR:
            made[row, column] = colors.pop(0)
            frontier += [
                (row + down, column + right) for down, right in rng.sample(steps, len(steps))
            ]
    made = _as_symmetric(made, sprite)
    return made if (made != CLEAR).any() else sprite


def _as_symmetric(cells: Cells, model: Cells) -> Cells:
    places = np.arange(cells.size).reshape(cells.shape)
    for mirror in (np.fliplr, np.flipud, np.transpose):
        if np.array_equal(mirror(model), model):
            places = np.minimum(places, mirror(places))
    return cells.ravel()[places]


@lru_cache(maxsize=16384)
def _way_up(shape: tuple[int, ...], present: bytes) -> tuple[int, int]:
    """Return the turns and the flip that bring all congruent outlines to the same one."""
    sprite = np.where(np.frombuffer(present, bool).reshape(shape), 0, CLEAR)
    return min(
        ((turns, flip) for turns in range(4) for flip in (1, -1)),
        key=lambda way: _outline(np.rot90(sprite[:: way[1]], way[0])),
    )


def _outline(sprite: Cells) -> tuple[tuple[int, ...], bytes]:
    return sprite.shape, (sprite != CLEAR).tobytes()
