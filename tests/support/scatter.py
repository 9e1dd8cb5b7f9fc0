"""Seeded random scenes for the tests of rule induction, and a way to check what is learnt."""

import random

from dsl.task import Pair, Puzzle
from tests.support.puzzles import proposed

PIECES = (
    ((0, 0),),
    ((0, 0), (0, 1)),
    ((0, 0), (1, 0), (1, 1)),
    ((0, 0), (0, 1), (1, 0), (1, 1)),
    ((0, 1), (1, 0), (1, 1), (1, 2), (2, 1)),
    ((0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)),
)


def drawn(grid, cells):
    """Return the grid with those of the `{location: color}` cells that lie on it."""
    return tuple(
        tuple(cells.get((r, c), color) for c, color in enumerate(row)) for r, row in enumerate(grid)
    )


def scene(seed, colors=(1, 2, 3, 4), pieces=PIECES):
    """Return a black grid with unlike pieces well apart, and each piece as (color, locations)."""
    draw = random.Random(seed)
    slots = draw.sample([(top, left) for top in (1, 7, 13) for left in (1, 7)], len(colors))
    placed = []
    for (top, left), color, piece in zip(
        slots, colors, draw.sample(pieces, len(colors)), strict=True
    ):
        down, right = top + draw.randint(0, 1), left + draw.randint(0, 1)
        placed.append((color, [(r + down, c + right) for r, c in piece]))
    blank = ((0,) * draw.randint(12, 14),) * draw.randint(18, 19)
    return drawn(blank, {at: color for color, piece in placed for at in piece}), placed


def noise(seed, colors=(0, 0, 0, 1, 2), side=8):
    """Return a square grid of random colors."""
    draw = random.Random(seed)
    return tuple(tuple(draw.choice(colors) for _ in range(side)) for _ in range(side))


def learn(strategy, example, pairs=4):
    """Return a strategy's first program for `example(seed) -> (input, output)`.

    It must also be right on two examples whose outputs it was not shown.
    """
    *train, first, second = (Pair(*example(seed)) for seed in range(pairs + 2))
    program = proposed(strategy, Puzzle(tuple(train), (first.input, second.input)), 2_000_000)[0]
    assert [program.run(first.input), program.run(second.input)] == [first.output, second.output]
    return program
