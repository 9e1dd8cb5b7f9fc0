import pytest

from dsl.patterns.color_objects import color_objects
from dsl.patterns.support.forms import FORMS, drawn
from dsl.primitives import rot90
from tests.support.sketches import sketch


def forms_of(grid):
    """Return the forms that choose the grid's one object."""
    return [form for form in FORMS if color_objects(grid, of=form, color=2, background=0) != grid]


@pytest.mark.parametrize(
    ("picture", "forms"),
    [
        ("1.. 11. 111", ["triangles"]),
        ("..1.. .111. 11111", ["triangles"]),
        (".11. 1111 1111 .11.", ["circles"]),
        (".111. 1...1 1...1 1...1 .111.", ["circles"]),
        (".1. 1.1 .1.", ["circles"]),
        ("1.. 1.. 111", ["L shapes"]),
        ("1..1 1111", ["U shapes"]),
        ("1...1 .1.1. ..1..", ["V shapes"]),
        ("1..1 .11.", ["V shapes"]),
        ("11. .11", ["irregular"]),
        (".1. 111 .1.", []),
        ("..11.. ..11.. 111111 111111 ..11.. ..11..", []),
        ("111 1.1 111", []),
        ("1", []),
    ],
)
def test_a_form_chooses_its_objects_however_they_are_turned(picture, forms):
    grid = sketch(picture)
    for _ in range(4):
        assert forms_of(grid := rot90(grid)) == forms


@pytest.mark.parametrize("side", range(4, 16))
def test_a_drawn_circle_fills_its_bounds_and_is_told_as_one(side):
    cells = drawn("circle", side, side)
    assert {row for row, _ in cells} == {column for _, column in cells} == set(range(side))
    grid = tuple(tuple(int((r, c) in cells) for c in range(side)) for r in range(side))
    assert forms_of(grid) == ["circles"]
