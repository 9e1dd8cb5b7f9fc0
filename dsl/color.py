"""ARC's ten colors, by name."""

from enum import IntEnum


class Color(IntEnum):
    """A color that prints as its name and computes as its number.

    The names are those of the commentary paper's dataset, so `WHITE` is the color that ARC draws
    light blue and `BROWN` the one it draws maroon. `BELOW` and `ABOVE` are never drawn: they sort
    before and after every real color.
    """

    BELOW = -1
    BLACK = 0
    BLUE = 1
    RED = 2
    GREEN = 3
    YELLOW = 4
    GREY = 5
    PINK = 6
    ORANGE = 7
    WHITE = 8
    BROWN = 9
    ABOVE = 10

    def __repr__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.name


COLORS = tuple(Color(number) for number in range(10))
"""The colors a grid may hold, in numeric order."""

HEX = (
    "#000000",
    "#0074D9",
    "#FF4136",
    "#2ECC40",
    "#FFDC00",
    "#AAAAAA",
    "#F012BE",
    "#FF851B",
    "#7FDBFF",
    "#870C25",
)
"""How ARC draws each color, indexed by its number."""

_BY_NUMBER = {color.value: color for color in Color}


def as_color(number: int) -> int:
    """Return the `Color` with this number, or the number itself if no color has it."""
    return _BY_NUMBER.get(number, number)
