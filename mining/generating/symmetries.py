"""Turning, mirroring and recoloring: of grids, and of the names in a program."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random

from dsl import ir, primitives
from dsl.color import COLORS
from dsl.constants import CONSTANTS
from dsl.geometry.directions import ALL_DIRECTIONS
from dsl.geometry.orientations import (
    FALLING,
    HALF_TURN,
    LEFT_RIGHT,
    QUARTER_TURNS,
    RISING,
    SAME,
    UP_DOWN,
    Matrix,
    turned,
)
from dsl.programs.palette import Palette
from dsl.task import Pair
from dsl.types import Grid

SAME_COLORS: Palette = tuple(range(10))

_STEPS = [
    name for name, value in CONSTANTS.items() if name.startswith(("UP", "DOWN", "LEFT", "RIGHT"))
]
_NAMES_BY_DIRECTION = (
    {CONSTANTS[name]: name for name in _STEPS},
    *(
        {CONSTANTS[step]: name for step, name in zip(steps.split(), names.split(), strict=True)}
        for steps, names in (
            ("UP DOWN LEFT RIGHT", "uppermost lowermost leftmost rightmost"),
            ("UP DOWN LEFT RIGHT", "top_half bottom_half left_half right_half"),
            (
                "UP_LEFT UP_RIGHT DOWN_LEFT DOWN_RIGHT",
                "upper_left_corner upper_right_corner lower_left_corner lower_right_corner",
            ),
        )
    ),
)
_BY_AXIS = (
    ("get_height", "get_width"),
    ("rows_of", "columns_of"),
    ("is_horizontal_line", "is_vertical_line"),
    ("to_horizontal_vec", "to_vertical_vec"),
    *(
        (f"horizontal_{noun}", f"vertical_{noun}")
        for noun in ("concat", "line", "matching", "mirror", "periodicity", "split", "upscale")
    ),
)


@dataclass(frozen=True)
class Orientation:
    """One of the eight ways to lay a grid down, with the DSL functions that do and undo it."""

    matrix: Matrix
    function: str
    inverse: str

    @cached_property
    def apply(self) -> Callable[[Grid], Grid]:
        """The function itself."""
        function: Callable[[Grid], Grid] = getattr(primitives, self.function)
        return function

    @cached_property
    def names(self) -> Mapping[str, str]:
        """What each name that speaks of a direction becomes."""
        a, b, c, d = self.matrix
        names = {
            family[step]: family[turned(self.matrix, *step)]
            for family in _NAMES_BY_DIRECTION
            for step in ALL_DIRECTIONS
            if step in family
        }
        swapped = [
            *(_BY_AXIS if b else ()),
            *[("rot90", "rot270")] * (a * d - b * c < 0),
            *[("diagonal_mirror", "counterdiagonal_mirror")] * (a + b != c + d),
        ]
        return names | dict(swapped) | {second: first for first, second in swapped}


ORIENTATIONS = (
    Orientation(SAME, "identity", "identity"),
    Orientation(HALF_TURN, "rot180", "rot180"),
    Orientation(LEFT_RIGHT, "vertical_mirror", "vertical_mirror"),
    Orientation(UP_DOWN, "horizontal_mirror", "horizontal_mirror"),
    Orientation(FALLING, "diagonal_mirror", "diagonal_mirror"),
    Orientation(RISING, "counterdiagonal_mirror", "counterdiagonal_mirror"),
    Orientation(QUARTER_TURNS[0], "rot90", "rot270"),
    Orientation(QUARTER_TURNS[1], "rot270", "rot90"),
)
UPRIGHT, HALF_TURNED = ORIENTATIONS[:2]


def random_palette(colors: Collection[int], rng: Random) -> Palette:
    """Return a palette that shuffles some colors among themselves."""
    moved = dict(zip(sorted(colors), rng.sample(sorted(colors), len(colors)), strict=True))
    return tuple(int(moved.get(color, color)) for color in SAME_COLORS)


def renamed(body: ir.Body, names: Mapping[str, str]) -> ir.Body:
    """Return a body with other names for some variables or constants."""
    return tuple(ir.rename(line, names) for line in body)


def color_names(palette: Palette) -> dict[str, str]:
    """Return what the name of each color becomes."""
    return {color.name: COLORS[palette[color]].name for color in COLORS}


def transformed(grid: Grid, orientation: Orientation, palette: Palette = SAME_COLORS) -> Grid:
    """Return a grid in another orientation and palette."""
    table = bytes(palette).ljust(256)
    return orientation.apply(tuple([tuple(bytes(row).translate(table)) for row in grid]))


def transformed_pair(pair: Pair, orientation: Orientation, palette: Palette = SAME_COLORS) -> Pair:
    """Return both grids in another orientation and palette."""
    return Pair(*(transformed(grid, orientation, palette) for grid in (pair.input, pair.output)))
