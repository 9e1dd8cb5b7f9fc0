"""Small grids written as text, and one worked example of each option of each pattern."""

import random
from functools import cache

from hypothesis import strategies as st

from dsl.task import Pair, Puzzle


def sketch(text):
    """Return the grid whose rows are the words of a text; a dot is black."""
    return tuple(tuple(int(cell) for cell in row.replace(".", "0")) for row in text.split())


def puzzle_of(rule, *inputs):
    """Return the puzzle that a rule makes of some grids. The last is the test input."""
    grids = [sketch(grid) if isinstance(grid, str) else grid for grid in inputs]
    return Puzzle(tuple(Pair(grid, rule(grid)) for grid in grids[:-1]), (grids[-1],))


@st.composite
def sparse_grids(draw, side=6):
    height, width = draw(st.integers(1, side)), draw(st.integers(1, side))
    row = st.tuples(*[st.sampled_from([0, 0, 0, 1, 1, 2, 3])] * width)
    return draw(st.tuples(*[row] * height))


def picture(seed, side, symmetry):
    """Return a random picture in colors 1 to 7 whose cells with equal `symmetry(r, c)` agree."""
    draw = random.Random(seed)
    color = cache(lambda place: draw.randint(1, 7))
    return tuple(tuple(color(symmetry(r, c)) for c in range(side)) for r in range(side))


def hide(grid, top, left, height, width, color=9):
    """Return the grid with a rectangle painted over."""
    return tuple(
        tuple(
            color if top <= r < top + height and left <= c < left + width else cell
            for c, cell in enumerate(row)
        )
        for r, row in enumerate(grid)
    )
