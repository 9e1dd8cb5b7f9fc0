from dsl.extensions.framing import (
    crop_inside,
    crop_to_content,
    drop_blank_lines,
    pad,
    resize,
    squeeze_repeats,
    tally,
    to_grid,
)
from tests.support.pieces import grid, marks, spots


def test_padding_uses_a_color_or_the_edge():
    assert pad(grid("12"), 0) == grid("0000 0120 0000")
    assert pad(grid("12")) == grid("1122 1122 1122")


def test_cropping_keeps_the_content_or_the_inside():
    assert crop_to_content(grid("0000 0102 0000")) == grid("102")
    assert crop_to_content(grid("00")) == grid("00")
    assert crop_inside(grid("4004 0120 4004"), spots("#..# .... #..#")) == grid("12")


def test_an_object_is_drawn_alone():
    assert to_grid(marks("1. 23", 5, -1), 8) == grid("18 23")


def test_repeated_and_blank_lines_are_dropped():
    assert squeeze_repeats(grid("1121 1121 3344")) == grid("121 344")
    assert drop_blank_lines(grid("102 000 003")) == grid("12 03")


def test_resizing_repeats_cells_or_takes_majorities():
    assert resize(grid("12"), (2, 4)) == grid("1122 1122")
    assert resize(grid("2113 1133"), (1, 2)) == grid("13")


def test_a_tally_fills_in_reading_order():
    assert tally(4, (2, 3), 1, 0) == grid("111 100")
