import pytest

from dsl.geometry.panels import find_separator
from dsl.scenes import View, scene_of
from tests.support.pieces import grid, marks


@pytest.mark.parametrize(
    ("view", "sizes"),
    [
        (View.DEFAULT, [4, 1]),
        (View.MULTICOLOR_4, [3, 1, 1]),
        (View.SINGLE_COLOR_8, [2, 2, 1]),
        (View.SINGLE_COLOR_4, [2, 1, 1, 1]),
        (View.BY_COLOR, [3, 2]),
    ],
)
def test_each_view_groups_cells_its_own_way_in_scan_order(view, sizes):
    scene = scene_of(grid("11200 00020 10000"), view)
    assert [found.size for found in scene.objects] == sizes


def test_panels_come_whole_and_their_lines_last():
    scene = scene_of(grid("01500 00502"), View.PANELS)
    assert [found.cells for found in scene.objects] == [
        marks("01 00"),
        marks("00 02", 0, 3),
        marks("5 5", 0, 2),
    ]


@pytest.mark.parametrize(
    ("picture", "color"),
    [
        ("1005100 0005000 2005200", 5),
        ("11011 11011 00000 11021", 0),
        ("0050 0050 5555 0050", 5),
        ("12 34", None),
        ("555 505 555", None),
        ("00 00", None),
    ],
)
def test_the_separator_is_the_color_that_cuts_the_grid_best(picture, color):
    assert find_separator(grid(picture)) == color
