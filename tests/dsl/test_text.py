from dsl.color import Color
from dsl.text import grid_text


def test_a_grid_is_one_digit_per_cell():
    assert grid_text(((0, Color.RED, True), (9, 8, 7))) == "021\n987"


def test_values_that_are_no_color_keep_the_columns_aligned():
    assert grid_text(((-1, 10, 1),)) == "??1"
