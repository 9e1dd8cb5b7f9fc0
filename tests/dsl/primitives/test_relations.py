from hypothesis import given

from dsl.primitives import (
    adjacent,
    as_indices,
    bordering,
    horizontal_matching,
    manhattan_distance,
    move_until_touching,
    position,
    vertical_matching,
)
from tests.support.pieces import grid, marks, small_indices, some, spots

DOT = spots("#", 5, 5)


def test_patches_share_rows_or_columns():
    beside, below = marks("3", 5, 9), marks("3", 9, 5)
    assert [horizontal_matching(DOT, other) for other in (beside, below)] == [True, False]
    assert [vertical_matching(DOT, other) for other in (beside, below)] == [False, True]


def test_distance_is_between_the_closest_cells():
    assert manhattan_distance(DOT, spots("###", 7, 1)) == 4


def test_overlapping_and_diagonal_patches_are_not_adjacent():
    others = (spots("#", 5, 6), spots("##", 5, 5), spots("#", 6, 6))
    assert [adjacent(DOT, other) for other in others] == [True, False, False]


@given(small_indices, small_indices)
def test_adjacent_means_a_distance_of_one(a, b):
    assert adjacent(a, b) == (manhattan_distance(a, b) == 1)


def test_only_the_middle_of_nine_cells_is_off_the_border():
    nine = grid("000 000 000")
    assert [place for place in as_indices(nine) if not bordering(some(place), nine)] == [(1, 1)]


def test_position_points_from_the_first_patch_to_the_second():
    places = [(0, 5), (9, 0), (5, 9), (5, 5)]
    assert [position(DOT, some(place)) for place in places] == [(-1, 0), (1, -1), (0, 1), (0, -1)]


def test_sliding_stops_on_contact_or_after_42_steps():
    assert move_until_touching(DOT, spots("###", 0, 4)) == (-4, 0)
    assert move_until_touching(DOT, spots("#", 5, 9)) == (0, 3)
    assert move_until_touching(DOT, spots("#", 5, 6)) == (0, 0)
    assert move_until_touching(DOT, spots("#", 5, 99)) == (0, 42)
