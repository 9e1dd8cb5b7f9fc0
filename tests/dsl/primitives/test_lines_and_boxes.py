import pytest

from dsl.primitives import (
    bounding_box_delta,
    bounding_box_indices,
    box,
    corner_indices,
    diagonal_neighbors,
    direct_neighbors,
    horizontal_line,
    inbox,
    line_between,
    neighbors,
    outbox,
    shoot,
    vertical_line,
)
from tests.support.pieces import marks, some, spots

SLASH = marks("...1 .... .... 1...", top=1, left=1)


def test_a_location_has_neighbors():
    assert direct_neighbors((1, 1)) == spots(".#. #.# .#.")
    assert diagonal_neighbors((1, 1)) == spots("#.# ... #.#")
    assert neighbors((0, 0)) == spots("### #.# ###", -1, -1)


def test_lines_are_straight_or_diagonal_or_empty():
    assert line_between((0, 2), (0, 0)) == spots("###")
    assert line_between((2, 0), (0, 2)) == spots("..# .#. #..")
    assert line_between((0, 0), (0, 0)) == spots("#")
    assert line_between((0, 0), (1, 2)) == some()


def test_rays_and_lines_keep_their_fixed_lengths():
    assert shoot((1, 0), (1, -1)) == {(1 + n, -n) for n in range(43)}
    assert vertical_line((50, 3)) == {(n, 3) for n in range(30)}
    assert horizontal_line((3, 50)) == {(3, n) for n in range(30)}


def test_the_bounding_box_is_filled_or_outlined():
    assert corner_indices(SLASH) == spots("#..# .... .... #..#", 1, 1)
    assert bounding_box_indices(SLASH) == spots("#### #### #### ####", 1, 1)
    assert bounding_box_delta(SLASH) == spots("###. #### #### .###", 1, 1)
    assert box(SLASH) == spots("#### #..# #..# ####", 1, 1)
    assert inbox(SLASH) == spots("## ##", 2, 2)
    assert outbox(spots("##", 1, 1)) == spots("#### #..# ####")


def test_the_inside_of_a_single_cell_turns_inside_out():
    assert inbox(spots("#", 1, 1)) == spots("### #.# ###")


@pytest.mark.parametrize("figure", [box, corner_indices, bounding_box_indices, bounding_box_delta])
def test_an_empty_patch_gives_an_empty_figure(figure):
    assert figure(some()) == some()
