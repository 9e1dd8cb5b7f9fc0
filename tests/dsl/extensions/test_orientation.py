from hypothesis import given

from dsl.extensions.orientation import (
    mirror_about,
    mirror_beside,
    orientations,
    rotate,
    rotate_about,
)
from dsl.geometry.directions import RIGHT, UP, UP_LEFT
from dsl.primitives.objects import as_object
from tests.support.pieces import grid, marks, small_grids, spots


def test_turns_are_clockwise_and_a_patch_keeps_its_corner():
    assert rotate(grid("12 34")) == grid("31 42")
    assert rotate(marks("123", 4, 5), -1) == marks("3 2 1", 4, 5)


def test_orientations_are_distinct_and_at_the_origin_with_the_unturned_one_first():
    assert len(orientations(marks("12 34"))) == 8
    assert orientations(marks("12", 4, 5), "mirrors") == [marks("12"), marks("21")]
    assert orientations(spots("##")) == [spots("##"), spots("# #")]


@given(small_grids)
def test_grids_and_objects_turn_alike(picture):
    turned = {as_object(rotate(picture, turns)) for turns in range(4)}
    assert turned == {rotate(as_object(picture), turns) for turns in range(4)}
    assert turned == set(orientations(as_object(picture), "rotations"))


def test_a_pivot_may_lie_between_cells():
    assert rotate_about(marks("1"), (1, 1)) == marks("..1")
    assert rotate_about(marks("1"), spots("## ##"), 2) == marks(".. .1")


def test_mirrors_work_along_rows_columns_and_diagonals():
    assert mirror_about(marks("12"), (0, 2), RIGHT) == marks("...21")
    assert mirror_about(marks("1"), spots(". # #"), UP) == marks("1", 3, 0)
    assert mirror_about(marks("12"), (0, 0), (1, -1)) == marks("1 2")


def test_a_patch_flips_over_its_own_side_or_corner():
    assert mirror_beside(marks("12"), RIGHT) == marks("..21")
    assert mirror_beside(marks("12", 1, 2), UP_LEFT) == marks("21")
