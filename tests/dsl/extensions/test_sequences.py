from itertools import permutations

from dsl.extensions.sequences import cyclic_pairs, sort_clockwise, stacking_order
from tests.support.pieces import grid, marks


def test_clockwise_starts_straight_above_the_pivot():
    ring = ((0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0))
    assert sort_clockwise(frozenset(ring), (1, 1)) == ring


def test_patches_go_round_by_their_centers():
    left, right = marks("1 1 1"), marks("2 2 2", 0, 3)
    assert sort_clockwise([left, right], left | right) == (right, left)


def test_shapes_that_never_meet_are_stacked_through_one_between():
    low, middle, high = marks("111"), marks("222", 0, 2), marks("333", 0, 4)
    for shapes in permutations([low, middle, high]):
        assert stacking_order(grid("1122333"), shapes) == (low, middle, high)


def test_of_two_shapes_apart_the_earlier_lies_higher():
    first, second = marks("2", 0, 2), marks("1")
    assert stacking_order(grid("102"), [first, second]) == (second, first)


def test_the_last_item_is_paired_with_the_first():
    assert cyclic_pairs([3, 1, 2]) == ((3, 1), (1, 2), (2, 3))
    assert cyclic_pairs([]) == ()
