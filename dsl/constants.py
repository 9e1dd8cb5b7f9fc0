"""Every named constant that a program may use."""

from collections.abc import Mapping
from types import MappingProxyType

from dsl.color import Color
from dsl.geometry import directions

CONSTANTS: Mapping[str, object] = MappingProxyType(
    {
        **Color.__members__,
        "UP": directions.UP,
        "DOWN": directions.DOWN,
        "LEFT": directions.LEFT,
        "RIGHT": directions.RIGHT,
        "UP_LEFT": directions.UP_LEFT,
        "UP_RIGHT": directions.UP_RIGHT,
        "DOWN_LEFT": directions.DOWN_LEFT,
        "DOWN_RIGHT": directions.DOWN_RIGHT,
        "ORTHOGONALS": directions.ORTHOGONALS,
        "DIAGONALS": directions.DIAGONALS,
        "ALL_DIRECTIONS": directions.ALL_DIRECTIONS,
        "ORIGIN": (0, 0),
        "UNITY": (1, 1),
        "NEG_UNITY": (-1, -1),
        "ZERO_BY_TWO": (0, 2),
        "TWO_BY_ZERO": (2, 0),
        "TWO_BY_TWO": (2, 2),
        "THREE_BY_THREE": (3, 3),
        "NEG_ONE": -1,
        "NEG_TWO": -2,
    }
)
