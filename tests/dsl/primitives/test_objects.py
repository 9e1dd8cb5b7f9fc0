from hypothesis import given
from hypothesis import strategies as st

from dsl.primitives import (
    as_indices,
    as_object,
    as_objects,
    direct_neighbors,
    most_common_color,
    neighbors,
    partition,
    partition_only_foreground,
    to_object,
)
from tests.support.pieces import grid, marks, small_grids, some, spots

PICTURE = grid("1200 0010 0001")
ONES = marks("1... ..1. ...1")


def test_objects_default_to_one_color_four_neighbors_and_no_background():
    assert as_objects(PICTURE) == some(marks("1"), marks(".2"), marks("1", 1, 2), marks("1", 2, 3))


def test_each_option_joins_or_adds_objects():
    assert marks("12") in as_objects(PICTURE, each_object_single_color=False)
    assert marks("1. .1", 1, 2) in as_objects(PICTURE, include_diagonal_neighbors=True)
    assert marks("00 .0", 0, 2) in as_objects(PICTURE, discard_background=False)


@given(small_grids, st.booleans(), st.booleans(), st.booleans())
def test_objects_are_what_merging_neighboring_cells_leaves(picture, single, diagonal, discard):
    around = neighbors if diagonal else direct_neighbors
    groups = set()
    for color, place in as_object(picture):
        if not (discard and color == most_common_color(picture)):
            met = {
                group
                for group in groups
                if any(at in around(place) and (c == color or not single) for c, at in group)
            }
            groups = groups - met | {some((color, place)).union(*met)}
    assert as_objects(picture, single, diagonal, discard) == groups


def test_partitions_ignore_connection():
    assert partition(grid("101")) == some(marks("1.1"), marks(".0."))
    assert partition_only_foreground(PICTURE) == some(ONES, marks(".2"))


def test_grids_become_patches():
    assert as_object(grid("10 23")) == marks("10 23")
    assert as_indices(grid("000 000")) == spots("### ###")
    assert to_object(spots("### ###", -1, -1), PICTURE) == marks("12")
