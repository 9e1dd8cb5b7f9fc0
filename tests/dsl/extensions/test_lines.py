import pytest

from dsl.extensions.lines import (
    bouncing_ray,
    cast_rays,
    direction_to,
    lines_between,
    lines_through,
)
from dsl.geometry.directions import DIAGONALS, DOWN, DOWN_RIGHT, RIGHT, UP_LEFT
from tests.support.pieces import grid, marks, spots


def test_rays_end_at_the_edge_a_stop_color_or_the_end_of_a_color():
    row = grid("103050")
    assert cast_rays(row, (0, 0), RIGHT) == spots(".#####")
    assert cast_rays(row, (0, 0), RIGHT, stop_color=5) == spots(".###")
    assert cast_rays(row, (0, 0), RIGHT, over_color=0) == spots(".#")


def test_rays_leave_every_cell_in_every_direction():
    assert cast_rays(grid("000 000 000"), (1, 1), DIAGONALS) == spots("#.# ... #.#")
    assert cast_rays(grid("11 10 00"), marks("11 1."), DOWN) == spots(".. .# ##")


def test_standing_still_is_not_a_direction():
    with pytest.raises(ValueError, match="not a direction"):
        cast_rays(grid("0"), (0, 0), (0, 0))


def test_lines_run_both_ways_through_a_place():
    assert lines_through(grid("000 000 000"), (1, 1)) == spots(".#. ### .#.")
    assert lines_through(grid("000 000 000"), (1, 1), DOWN_RIGHT) == spots("#.. .#. ..#")


def test_a_ray_bounces_off_the_long_edges_or_a_wall():
    assert bouncing_ray(grid("00000 00000"), (0, 0), DOWN_RIGHT) == spots("#.#.# .#.#.")
    assert bouncing_ray(grid("00000 00000 22222"), (0, 0), DOWN_RIGHT, 2) == spots("#.# .#.")


def test_a_trapped_ray_ends():
    assert bouncing_ray(grid("2222 2002 2002 2222"), (1, 1), DOWN_RIGHT, 2) == {(1, 1), (2, 2)}


def test_only_cells_that_line_up_are_joined():
    dots = spots("#..# .... ..#.")
    assert lines_between(dots) == spots(".##")
    assert lines_between(dots, directions=DIAGONALS) == {(1, 1)}
    assert lines_between(spots("#.#"), (0, 4)) == {(0, 3)}


def test_a_direction_is_straight_where_boxes_face_each_other():
    assert direction_to((0, 3), spots("####", 5, 0)) == DOWN
    assert direction_to((3, 3), (0, 1)) == UP_LEFT
    assert direction_to(spots("###"), (0, 2)) == RIGHT
