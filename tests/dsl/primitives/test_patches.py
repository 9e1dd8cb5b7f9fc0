import pytest

from dsl.primitives import (
    center,
    centerofmass,
    get_height,
    get_shape,
    get_width,
    is_horizontal_line,
    is_portrait,
    is_square,
    is_vertical_line,
    leftmost,
    lower_left_corner,
    lower_right_corner,
    lowermost,
    rightmost,
    shift_by_vector,
    shift_to_origin,
    to_indices,
    upper_left_corner,
    upper_right_corner,
    uppermost,
)
from tests.support.pieces import grid, marks, some, spots

HOOK = marks("1... 1... 1122", top=2, left=5)


def test_a_patch_loses_its_colors_and_a_tuple_keeps_its_order():
    assert to_indices(marks("1.2")) == spots("#.#")
    assert to_indices(((3, 3), (0, 0))) == ((3, 3), (0, 0))
    assert to_indices(()) == some()


def test_patches_move_even_off_the_grid():
    assert shift_by_vector(marks("12"), (-1, 3)) == marks("12", -1, 3)
    assert shift_by_vector(((0, 0), (1, 1)), (1, 0)) == spots("#. .#", top=1)
    assert shift_to_origin(HOOK) == marks("1... 1... 1122")
    assert shift_to_origin(some()) == some()


def test_the_bounding_box_has_edges_and_corners():
    assert (uppermost(HOOK), leftmost(HOOK), lowermost(HOOK), rightmost(HOOK)) == (2, 5, 4, 8)
    assert (upper_left_corner(HOOK), upper_right_corner(HOOK)) == ((2, 5), (2, 8))
    assert (lower_left_corner(HOOK), lower_right_corner(HOOK)) == ((4, 5), (4, 8))


def test_an_empty_patch_has_an_empty_corner_but_no_edge():
    assert upper_left_corner(some()) == ()
    with pytest.raises(ValueError, match="empty patch"):
        uppermost(some())


def test_the_center_is_of_the_box_and_the_center_of_mass_of_the_cells():
    assert center(HOOK) == (3, 7)
    assert centerofmass(HOOK) == (3, 6)


def test_grids_and_patches_are_measured():
    assert [get_shape(p) for p in (HOOK, grid("12"), [[1], [2]], some())] == [
        (3, 4),
        (1, 2),
        (2, 1),
        (0, 0),
    ]
    assert [get_height(p) for p in (HOOK, grid("12"))] == [3, 1]
    assert [get_width(p) for p in (HOOK, grid("12"))] == [4, 2]
    assert [is_portrait(p) for p in (HOOK, grid("1"), grid("1 2"))] == [False, False, True]


def test_squares_and_lines_must_be_filled():
    assert [is_square(p) for p in (grid("10 00"), spots("## ##"), spots("## #."))] == [
        True,
        True,
        False,
    ]
    assert [is_vertical_line(spots(t)) for t in ("# #", "# . #", "##")] == [True, False, False]
    assert [is_horizontal_line(spots(t)) for t in ("##", "#.#", "# #")] == [True, False, False]
