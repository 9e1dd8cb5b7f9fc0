from dsl.color import Color
from dsl.text import grid_difference, grid_text


def test_a_grid_is_one_digit_per_cell():
    assert grid_text(((0, Color.RED, True), (9, 8, 7))) == "021\n987"


def test_values_that_are_no_color_keep_the_columns_aligned():
    assert grid_text(((-1, 10, 1),)) == "??1"


def test_a_difference_counts_the_wrong_cells_and_lists_the_first():
    assert grid_difference(((1, 1, 1),), ((1, 1, 1),)) is None
    assert grid_difference(((1, 1, 1),), ((2, 0, 0),), listed=2) == (
        "the result differs in 3 of its cells: (0, 0) is BLUE, not RED; (0, 1) is BLUE, not BLACK"
    )
