import pytest

from dsl.primitives import (
    as_object,
    counterdiagonal_mirror,
    diagonal_mirror,
    downscale,
    horizontal_mirror,
    horizontal_upscale,
    rot90,
    rot180,
    rot270,
    shift_by_vector,
    to_indices,
    upscale,
    vertical_mirror,
    vertical_upscale,
)
from tests.support.pieces import grid, marks, some, spots

SIX = grid("123 456")


def test_rotations_run_clockwise():
    assert rot90(SIX) == grid("41 52 63")
    assert rot180(SIX) == grid("654 321")
    assert rot270(SIX) == grid("36 25 14")


def test_a_mirror_is_named_after_its_axis():
    assert horizontal_mirror(SIX) == grid("456 123")
    assert vertical_mirror(SIX) == grid("321 654")
    assert diagonal_mirror(SIX) == grid("14 25 36")
    assert counterdiagonal_mirror(SIX) == grid("63 52 41")


@pytest.mark.parametrize(
    "mirror", [horizontal_mirror, vertical_mirror, diagonal_mirror, counterdiagonal_mirror]
)
def test_a_patch_mirrors_like_a_grid_and_keeps_its_corner(mirror):
    expected = shift_by_vector(as_object(mirror(SIX)), (2, 7))
    assert mirror(marks("123 456", 2, 7)) == expected
    assert mirror(spots("### ###", 2, 7)) == to_indices(expected)


def test_grids_and_objects_are_scaled():
    assert horizontal_upscale(grid("12"), 2) == grid("1122")
    assert vertical_upscale(grid("1 2"), 2) == grid("1 1 2 2")
    assert upscale(grid("12"), 2) == grid("1122 1122")
    assert upscale(marks("1.2", 3, 4), 2) == marks("11..22 11..22", 3, 4)
    assert upscale(some(), 2) == some()
    assert downscale(grid("123 456 789"), 2) == grid("13 79")
