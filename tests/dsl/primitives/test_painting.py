from dsl.color import Color
from dsl.primitives import (
    create_grid,
    erase_patch,
    fill,
    fill_background,
    move_object,
    paint_onto_grid,
    paint_onto_grid_background,
)
from tests.support.pieces import grid, marks, some, spots

PICTURE = grid("880 828")


def test_grids_hold_plain_integers():
    assert repr(create_grid(Color.GREEN, (1, 2))) == repr(grid("33"))
    assert repr(fill(grid("00"), Color.RED, spots("#"))) == repr(grid("20"))
    assert repr(paint_onto_grid(grid("00"), some((Color.RED, (0, 1))))) == repr(grid("02"))


def test_paint_off_the_grid_is_ignored():
    assert fill(PICTURE, 1, spots("##### #...# ##..# #####", -1, -1)) == grid("880 128")


def test_background_painting_spares_other_colors():
    assert fill_background(PICTURE, 1, spots(".## .##")) == grid("810 821")
    assert paint_onto_grid_background(PICTURE, marks("345 671")) == grid("340 621")


def test_overlapping_cells_are_painted_in_order():
    cells = ((9, (0, 0)), (3, (0, 0)))
    assert paint_onto_grid(grid("0"), frozenset(cells)) == grid("9")
    assert paint_onto_grid(grid("0"), cells) == grid("3")


def test_erasing_and_moving_leave_the_most_common_color():
    assert erase_patch(PICTURE, spots("..#")) == grid("888 828")
    assert move_object(PICTURE, marks("2", 1, 1), (-1, -1)) == grid("280 888")
