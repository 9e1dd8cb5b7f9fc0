from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.vocabulary import functions


def test_colors_are_constants_under_their_own_names():
    assert all(CONSTANTS[color.name] is color for color in Color)


def test_directions_point_where_their_names_say():
    for rows, down in (("UP", -1), ("DOWN", 1)):
        for columns, right in (("LEFT", -1), ("RIGHT", 1)):
            assert (CONSTANTS[rows], CONSTANTS[columns]) == ((down, 0), (0, right))
            assert CONSTANTS[f"{rows}_{columns}"] == (down, right)


def test_no_constant_hides_a_function():
    assert not CONSTANTS.keys() & functions().keys()
