import sys

import pytest

from dsl.patterns.support.board import Board
from dsl.patterns.support.caching import grid_cache
from dsl.patterns.support.figure import figures_of
from dsl.primitives import box, create_grid, fill


def ring_in_the_last_corner(side):
    ring = box(frozenset({(side - 3, side - 3), (side - 1, side - 1)}))
    (figure,) = figures_of(Board(fill(create_grid(0, (side, side)), 1, ring)))
    return figure, ring


@pytest.mark.parametrize("side", [5, 128])
def test_a_figure_has_the_same_regions_on_small_and_large_boards(side):
    figure, ring = ring_in_the_last_corner(side)
    middle = {(side - 2, side - 2)}
    expected = {"region": ring, "accent": ring, "holes": middle, "box": ring | middle}
    for name in [*expected] * 2:
        assert set(figure.board.locations(getattr(figure, name))) == expected[name]


def test_a_small_figure_on_a_large_board_keeps_no_large_number():
    figure, _ = ring_in_the_last_corner(128)
    regions = figure.region, figure.accent, figure.holes, figure.box, figure.middle
    kept = [value for value in vars(figure).values() if isinstance(value, int)]
    assert sum(map(sys.getsizeof, kept)) < min(map(sys.getsizeof, regions)) / 4


@pytest.mark.parametrize(("side", "computed"), [(30, 3), (128, 6)])
def test_fewer_results_are_kept_for_large_grids(side, computed):
    calls = []
    remember = grid_cache(32, lambda grid: grid)(calls.append)
    for color in (1, 2, 3, 1, 2, 3):
        remember(create_grid(color, (side, side)))
    assert len(calls) == computed
