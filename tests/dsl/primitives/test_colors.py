import pytest

from dsl.color import Color
from dsl.primitives import (
    color_at_location,
    color_count,
    color_filter,
    count_colors,
    get_color,
    least_common_color,
    most_common_color,
    of_color,
    palette,
    recolor,
    replace,
    switch,
)
from tests.support.pieces import grid, marks, some, spots

PICTURE = grid("553 120 355")


def test_colors_are_counted_in_grids_and_objects():
    assert [count_colors(e) for e in (PICTURE, marks("1.1"))] == [5, 1]
    assert [color_count(e, Color.GREY) for e in (PICTURE, marks("51"))] == [4, 1]


def test_colors_come_back_by_name():
    assert repr(sorted(palette(marks("3.13")))) == "[BLUE, GREEN]"
    assert most_common_color(PICTURE) is Color.GREY
    assert get_color(marks("74")) is Color.YELLOW
    assert color_at_location(PICTURE, (1, 0)) is Color.BLUE


def test_ties_go_to_the_lowest_color():
    assert most_common_color(grid("8833")) is Color.GREEN
    assert least_common_color(PICTURE) is Color.BLACK


@pytest.mark.parametrize("location", [(-1, 0), (0, -1), (3, 0), (0, 3)])
def test_there_is_no_color_off_the_grid(location):
    assert color_at_location(PICTURE, location) is None


def test_things_are_found_by_color():
    assert of_color(PICTURE, Color.GREEN) == spots("..# ... #..")
    assert color_filter(some(marks("11"), marks("2")), 2) == some(marks("2"))


def test_recoloring_leaves_plain_integers():
    assert repr(recolor(Color.RED, spots(".#"))) == repr(marks(".2"))
    assert repr(replace(grid("121"), Color.BLUE, Color.PINK)) == repr(grid("626"))
    assert repr(switch(grid("123"), Color.BLUE, Color.GREEN)) == repr(grid("321"))


def test_a_grid_may_hold_values_that_are_no_color():
    assert palette(replace(grid("10"), 1, -5)) == some(-5, 0)
