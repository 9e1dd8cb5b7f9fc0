from dsl.extensions.color_maps import (
    edge_colors,
    line_colors,
    merge_panels,
    nearest_colors,
    neighbor_colors,
    roll,
    seen_colors,
)
from tests.support.sketches import sketch

UP, RIGHT, DOWN, LEFT = (-1, 0), (0, 1), (1, 0), (0, -1)


def test_seen_colors_looks_past_the_background_and_the_cell_itself():
    assert seen_colors(sketch(".1..2."), RIGHT) == sketch("1222..")
    assert seen_colors(sketch("3.. ... ..."), (-1, -1)) == sketch("... .3. ..3")


def test_edge_colors_spreads_one_edge():
    assert edge_colors(sketch("12 34"), UP) == sketch("12 12")
    assert edge_colors(sketch("12 34"), RIGHT) == sketch("22 44")


def test_line_colors_takes_the_majority_and_background_on_a_tie():
    assert line_colors(sketch("1.12 1..2 ...."), RIGHT) == sketch("1111 .... ....")
    assert line_colors(sketch("1.. ... ..."), (1, 1)) == sketch("1.. .1. ..1")


def test_neighbor_colors_ignores_the_cell_itself():
    assert neighbor_colors(sketch("1.2.. 1...."), 0) == sketch("11.2. 1122.")


def test_nearest_colors_leaves_ties_blank():
    assert nearest_colors(sketch("1...2..3")) == sketch("11.22233")
    assert nearest_colors(sketch("..")) == sketch("..")


def test_roll_wraps_around():
    assert roll(sketch("123 456"), RIGHT) == sketch("312 645")
    assert roll(sketch("1 2 3"), UP) == sketch("2 3 1")


def test_merge_panels_gives_each_panel_what_any_holds():
    assert merge_panels(sketch("1.5.. ..5.2")) == sketch("1.51. .25.2")


def test_they_work_at_side_128():
    grid = ((3, *(0,) * 127), *((0,) * 128,) * 127)
    assert nearest_colors(grid)[127][127] == seen_colors(grid, UP)[127][0] == 3
    assert line_colors(grid, DOWN)[127][0] == edge_colors(grid, LEFT)[0][127] == 3
    assert roll(grid, (-1, -1))[127][127] == neighbor_colors(grid)[1][1] == 3
    lined = tuple((n % 2 + 1, *row[1:63], 5, 5, *row[65:]) for n, row in enumerate(grid))
    assert merge_panels(lined)[127][65] == 2
