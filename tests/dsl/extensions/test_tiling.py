import pytest
from hypothesis import given

from dsl.extensions.tiling import (
    continue_pattern,
    find_period,
    kronecker,
    mirror_tile,
    repeat_along,
    tile,
    tile_to_shape,
)
from dsl.geometry.directions import RIGHT
from tests.support.pieces import grid, marks, small_grids


def test_tiles_repeat_or_mirror():
    assert tile(grid("12"), 2, 2) == grid("1212 1212")
    assert mirror_tile(grid("12 34"), 2, 3) == grid("122112 344334 344334 122112")
    assert tile_to_shape(grid("123"), (2, 4), start=(0, -1)) == grid("3123 3123")


def test_a_fractal_puts_the_motif_on_the_marked_cells():
    assert kronecker(grid("102"), grid("34"), background=0) == grid("340034")
    assert kronecker(grid("102"), grid("34"), background=0, color=2) == grid("000034")


def test_a_period_may_end_part_way():
    assert find_period(grid("12312 45645 12312")) == (2, 3)
    assert continue_pattern(grid("12312"), (2, 7)) == grid("1231231 1231231")


@given(small_grids)
def test_continuing_to_the_same_size_changes_nothing(picture):
    assert continue_pattern(picture, (len(picture), len(picture[0]))) == picture


def test_copies_run_to_the_edge_and_the_earlier_stays_on_top():
    assert repeat_along(grid("0000000"), marks("12"), (0, 3)) == marks("12.12.1")
    assert repeat_along(grid("0000"), marks("12"), RIGHT) == marks("1222")
    with pytest.raises(ValueError, match="step"):
        repeat_along(grid("0"), marks("1"), (0, 0))
