"""An object's own colors, carried elsewhere."""

from dsl.extensions.objects import foreground
from dsl.extensions.spreading import (
    condense,
    extend_cells,
    repeat_across,
    reverse_colors,
)
from dsl.primitives.painting import paint_onto_grid
from tests.support.pieces import grid


def drawn(text, make):
    canvas = grid(text)
    return paint_onto_grid(canvas, make(foreground(canvas, 0), canvas))


def test_each_cell_sends_its_color_as_far_as_the_next_cell():
    assert drawn("010020", lambda obj, canvas: extend_cells(obj, canvas, (0, 1))) == grid("011122")


def test_a_pattern_is_repeated_both_ways_and_through_its_gaps():
    assert drawn("02310310", repeat_across) == grid("12312312")
    down = drawn("10 20 00 00", lambda obj, canvas: repeat_across(obj, canvas, (1, 0)))
    assert down == grid("10 20 10 20")


def test_colors_are_reversed_in_order_of_appearance():
    assert drawn("12330", lambda obj, _: reverse_colors(obj)) == grid("32110")


def test_condensing_prefers_any_color_to_the_background():
    assert condense(grid("000023 010033"), (1, 3)) == grid("103")
