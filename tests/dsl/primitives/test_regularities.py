from hypothesis import given
from hypothesis import strategies as st

from dsl.primitives import (
    as_indices,
    as_object,
    horizontal_periodicity,
    occurrences,
    remove_solid_color_strips_from_grid,
    shift_by_vector,
    shift_to_origin,
    solid_color_strips_in_grid,
    vertical_periodicity,
)
from tests.support.pieces import grid, marks, small_grids, small_indices, some

RULED = grid("1525 5555 3545")


def test_occurrences_are_corners_and_never_wrap_around():
    picture = grid("1201 2012 0120")
    assert occurrences(picture, marks("12", 7, 7)) == some((0, 0), (1, 2), (2, 1))
    assert occurrences(picture, marks(".2 2.")) == some((0, 0), (1, 2))
    assert occurrences(picture, marks("12012")) == some()


@given(small_grids, small_indices, st.data())
def test_occurrences_are_the_shifts_that_lay_the_object_on_equal_cells(picture, places, data):
    obj = frozenset((data.draw(st.integers(0, 2)), place) for place in sorted(places))
    cells, shape = as_object(picture), shift_to_origin(obj)
    expected = {at for at in as_indices(picture) if shift_by_vector(shape, at) <= cells}
    assert occurrences(picture, obj) == expected


def test_occurrences_work_on_lists_and_on_the_largest_grids():
    picture = [[0] * 128 for _ in range(128)]
    assert occurrences(picture, marks("01")) == some()
    picture[127][127] = 1
    assert occurrences(picture, marks("01")) == some((127, 126))


def test_a_period_may_end_in_a_partial_repeat():
    assert [horizontal_periodicity(marks(t, 3, 3)) for t in ("12312", "1234")] == [3, 4]
    assert [vertical_periodicity(marks(t)) for t in ("1 2 1 2 1", "12")] == [2, 1]


def test_solid_strips_are_found_and_removed():
    strips = some(marks("5555", top=1), marks("5 5 5", left=1), marks("5 5 5", left=3))
    assert solid_color_strips_in_grid(RULED) == strips
    assert remove_solid_color_strips_from_grid(RULED) == grid("12 34")
