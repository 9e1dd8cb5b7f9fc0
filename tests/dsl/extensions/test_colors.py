import pytest

from dsl.color import Color
from dsl.extensions.colors import (
    colors_in_order,
    main_color,
    map_colors,
    only_color,
    ranked_colors,
    surrounding_color,
    without_color,
)
from tests.support.pieces import grid, marks


def test_colors_are_ranked_by_count_then_by_reading_order():
    assert ranked_colors(grid("0003 2110")) == (0, 1, 3, 2)
    assert ranked_colors(marks("32 11"), ignore_color=1) == (3, 2)
    assert colors_in_order(marks("32 13")) == (3, 2, 1)


def test_the_main_color_is_the_ignored_one_only_if_alone():
    assert main_color(grid("0002"), ignore_color=0) is Color.RED
    assert main_color(grid("00"), ignore_color=0) is Color.BLACK
    with pytest.raises(ValueError, match="no cells"):
        main_color(frozenset())


def test_the_surrounding_color_is_read_around_the_place():
    assert surrounding_color(grid("120 220 000"), (0, 0)) is Color.RED


def test_colors_are_mapped_all_at_once():
    assert map_colors(grid("123"), {1: 2, 2: 1}) == grid("213")
    assert map_colors(marks("12"), [(1, 5)]) == marks("52")


def test_an_object_splits_by_color():
    assert only_color(marks("121"), 1) == marks("1.1")
    assert without_color(marks("121"), 1) == marks(".2")
