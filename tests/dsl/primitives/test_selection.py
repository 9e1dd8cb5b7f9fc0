import pytest

from dsl.primitives import (
    argmax,
    argmin,
    extract_first_matching,
    get_first,
    get_last,
    get_other,
    is_even,
    keep_if_condition,
    keep_if_condition_and_flatten,
    least_common,
    maximum,
    minimum,
    most_common,
    size,
    size_filter,
    sort,
    valmax,
    valmin,
)
from tests.support.pieces import marks, some


def test_a_set_is_read_in_ascending_order_and_a_tuple_as_it_stands():
    assert [get_first(c) for c in (some(8, 1, 3), (8, 1, 3))] == [1, 8]
    assert [get_last(c) for c in (some(8, 1, 3), (8, 1, 3))] == [8, 3]
    assert [get_other(c, 1) for c in (some(8, 1, 3), (1, 8, 3))] == [3, 8]
    assert extract_first_matching(some(8, 1, 2), is_even) == 2


def test_extremes_of_nothing_are_zero():
    assert [maximum(c) for c in (some(-4, -2), some())] == [-2, 0]
    assert [minimum(c) for c in ((5, 3), ())] == [3, 0]
    assert [valmax(c, size) for c in (some((1,), (1, 2)), ())] == [2, 0]
    assert [valmin(c, size) for c in (some((1,), (1, 2)), ())] == [1, 0]


def test_the_earliest_candidate_wins_a_tie():
    assert [argmax(c, abs) for c in (some(3, 1, -3), (3, 1, -3))] == [-3, 3]
    assert [argmin(c, abs) for c in (some(1, 5, -1), (1, 5, -1))] == [-1, 1]
    assert sort((3, 8, 1, 2), is_even) == (3, 1, 8, 2)
    assert sort(some(3, 8, 1, 2), is_even) == (1, 3, 2, 8)


def test_the_smallest_value_wins_a_tie_of_counts():
    assert most_common((9, 9, 4, 4, 1)) == 4
    assert least_common((9, 4, 1, 1)) == 4
    assert most_common((some(2), some(1, 2))) == some(1, 2)


def test_filters_keep_what_qualifies():
    assert keep_if_condition((4, 1, 2), is_even) == (4, 2)
    assert keep_if_condition(some(4, 1), is_even) == some(4)
    assert keep_if_condition_and_flatten(((1, 2), (3,), (4, 5)), lambda t: len(t) > 1) == (
        1,
        2,
        4,
        5,
    )
    assert size_filter((marks("11"), marks("2")), 1) == some(marks("2"))


def test_finding_no_match_is_an_error():
    with pytest.raises(ValueError, match="no element"):
        extract_first_matching((1, 3), is_even)
