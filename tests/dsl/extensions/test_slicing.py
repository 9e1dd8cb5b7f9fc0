"""Parts of patches and grids."""

import pytest

from dsl.extensions.slicing import (
    apply_within,
    columns_of,
    embed,
    panel_at,
    part_in,
    part_outside,
    rows_of,
)
from dsl.primitives.transformations import vertical_mirror
from tests.support.pieces import grid

HOOK = frozenset({(1, (0, 1)), (2, (1, 0)), (3, (1, 1))})


def test_a_patch_is_cut_into_rows_and_columns_in_reading_order():
    assert rows_of(HOOK) == ({(1, (0, 1))}, {(2, (1, 0)), (3, (1, 1))})
    assert columns_of(frozenset({(0, 1), (1, 0), (1, 1)})) == ({(0, 1), (1, 1)}, {(1, 0)})


def test_a_region_divides_an_object_and_leaves_its_colors():
    region = frozenset({(9, (1, 0)), (9, (5, 5))})
    assert part_in(HOOK, region) == {(2, (1, 0))}
    assert part_outside(HOOK, region) == {(1, (0, 1)), (3, (1, 1))}


@pytest.mark.parametrize(
    ("row", "index", "part"),
    [("123456", 1, "34"), ("12034056078", 1, "34"), ("12034", -1, "34"), ("123", -1, "23")],
)
def test_panels_are_spread_evenly(row, index, part):
    assert panel_at(grid(row), (1, 2), index) == grid(part)


def test_a_panel_larger_than_the_grid_is_refused():
    with pytest.raises(ValueError, match="no part of size"):
        panel_at(grid("12"), (2, 2), 0)


def test_a_grid_is_embedded_at_a_corner_or_in_the_middle():
    assert embed(grid("7"), (2, 3), (1, 1)) == grid("000 007")
    assert embed(grid("7"), (3, 3), (0, 0)) == grid("000 070 000")


def test_a_function_redraws_each_box_with_its_margin_clipped_to_the_grid():
    marks = (frozenset({(0, 0)}), frozenset({(0, 4)}))
    assert apply_within(grid("123456"), marks, vertical_mirror, margin=1) == grid("213654")
