import pytest

from dsl.color import Color
from dsl.programs import Opaque, abbreviate, picture, type_name
from tests.support.programs import RING

DOT = frozenset({(2, (0, 1))})
BAR = frozenset((1, (2, column)) for column in range(5))


@pytest.mark.parametrize(
    ("value", "name", "text"),
    [
        (True, "Boolean", "True"),
        (2, "Integer", "2"),
        (10**5000, "Integer", "<huge integer>"),
        (Color.RED, "Color", "RED"),
        ((1, 2), "Location", "(1, 2)"),
        ((2, (0, 1)), "Cell", "(RED, (0, 1))"),
        (DOT, "Object", "{(RED, (0, 1))}"),
        (BAR, "Object", "5 BLUE cells in (2, 0)..(2, 4)"),
        ((DOT, BAR), "Objects", "(1 RED cell at (0, 1), 5 BLUE cells in (2, 0)..(2, 4))"),
        (frozenset({(1, 0), (0, 1)}), "Indices", "{(0, 1), (1, 0)}"),
        (RING, "Grid", "3x3 grid of BLACK/GREEN: 030/303/030"),
        ([[5] * 9] * 9, "Grid", "9x9 grid of GREY"),
        ((RING,), "Grids", "(3x3 grid of BLACK/GREEN)"),
        (frozenset({Color.RED, Color.BLUE}), "Colors", "{BLUE, RED}"),
        (frozenset(), "FrozenSet", "{}"),
        ({Color.RED: [1]}, "Dict", "{RED: [1]}"),
        (list(range(50)), "List", "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, ... 50 in all]"),
        (len, "Function", "<function len>"),
        (Opaque("function"), "Function", "<function>"),
        (None, "None", "None"),
    ],
    ids=lambda _: "",
)
def test_values_have_a_type_name_and_a_short_text(value, name, text):
    assert (type_name(value), abbreviate(value)) == (name, text)


def test_cyclic_and_long_values_stay_short():
    cycle = []
    cycle.append(cycle)
    assert abbreviate(cycle) == "[[[[...]]]]"
    assert abbreviate("x" * 99, limit=10) == "'xxxxxx..."


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ([[Color.RED]], ((2,),)),
        (frozenset({DOT, BAR}), ((0, 2, 0), (0, 0, 0), (1, 1, 1))),
        (frozenset({(1, 1), (-1, 0)}), ((0, 0, 0), (0, 5, 0), (0, 0, 0))),
        (frozenset({(0, (1, 1))}), ((5, 5, 5), (5, 0, 5), (5, 5, 5))),
        (frozenset({(7, 7)}), None),
        (3, None),
    ],
)
def test_pictures_show_values_where_they_lie_on_the_grid(value, expected):
    assert picture(value, RING) == expected
