from itertools import product

from hypothesis import given

from dsl.extensions.rectangles import (
    gap_between,
    grown_box,
    largest_rectangle,
    placements_in,
    rectangle,
)
from dsl.primitives.colors import of_color
from tests.support.pieces import marks, small_grids, spots


def test_rectangles_are_made_from_corners_and_boxes():
    assert rectangle((1, 2), (2, 3)) == spots("### ###", 1, 2)
    assert grown_box((1, 1), 1) == spots("### ### ###")
    assert grown_box(spots("#.. ... ..#"), -1) == {(1, 1)}
    assert grown_box(spots("##"), -1) == frozenset()


def test_the_gap_is_as_wide_as_two_patches_face_each_other():
    assert gap_between(spots("###"), spots("####", 3, 1)) == spots("## ##", 1, 1)
    assert gap_between(spots("#"), spots(".#")) == frozenset()
    assert gap_between(spots("## ##"), (1, 1)) == frozenset()


@given(small_grids)
def test_the_largest_rectangle_fits_and_no_larger_one_does(picture):
    room = of_color(picture, 0)
    sizes = list(product(range(1, 7), repeat=2))
    fitting = [
        found for start in room for dims in sizes if (found := rectangle(start, dims)) <= room
    ]
    largest = largest_rectangle(room)
    assert largest in (fitting or [frozenset()])
    assert len(largest) == max(map(len, fitting), default=0)


def test_the_largest_rectangle_respects_the_minimum_side():
    room = spots("##### ##...")
    assert largest_rectangle(room) == spots("#####")
    assert largest_rectangle(room, min_side=2) == spots("## ##")
    assert largest_rectangle(room, min_side=3) == frozenset()


def test_placements_keep_their_colors():
    assert placements_in(marks("12", 7, 7), spots("###.#")) == (marks("12"), marks(".12"))
