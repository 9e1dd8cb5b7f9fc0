from dsl.color import Color
from dsl.primitives import (
    bottom_half,
    cellwise,
    crop,
    horizontal_concat,
    horizontal_split,
    left_half,
    right_half,
    smallest_subgrid_containing,
    top_half,
    trim_border,
    vertical_concat,
    vertical_split,
)
from tests.support.pieces import grid, spots

NINE = grid("123 456 789")


def test_rectangles_are_cut_out():
    assert crop(NINE, (1, 0), (1, 2)) == grid("45")
    assert crop(NINE, (2, 1), (5, 5)) == grid("89")
    assert smallest_subgrid_containing(spots(".# #.", 0, 1), NINE) == grid("23 56")
    assert trim_border(NINE) == grid("5")


def test_halves_leave_out_an_odd_middle():
    assert (top_half(NINE), bottom_half(NINE)) == (grid("123"), grid("789"))
    assert (left_half(NINE), right_half(NINE)) == (grid("1 4 7"), grid("3 6 9"))
    assert (right_half(grid("1234")), bottom_half(grid("1 2"))) == (grid("34"), grid("2"))


def test_an_uneven_split_skips_dividers():
    assert horizontal_split(grid("1234"), 2) == (grid("12"), grid("34"))
    assert horizontal_split(grid("10203"), 3) == (grid("1"), grid("2"), grid("3"))
    assert vertical_split(NINE, 2) == (grid("123"), grid("789"))


def test_grids_are_joined_and_compared():
    assert horizontal_concat(grid("1 2"), grid("33 44")) == grid("133 244")
    assert vertical_concat(grid("12"), grid("34 56")) == grid("12 34 56")
    assert repr(cellwise(grid("12 34"), grid("10 04"), Color.BROWN)) == repr(grid("19 94"))
