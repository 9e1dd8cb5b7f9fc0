"""What a call of a DSL function is expected to cost, in units of about a microsecond."""

from collections.abc import Mapping, Sequence
from math import prod

from dsl.color import Color
from dsl.programs.values import is_location

CALL_WORK = 5
CELLS_PER_UNIT = 4

MULTIPLYING = frozenset(
    """apply_function_on_cartesian_product cartesian_product create_grid horizontal_upscale
    kronecker mirror_tile repeat tile tile_to_shape upscale vertical_upscale""".split()  # noqa: SIM905
)
"""The functions whose result grows with the product of their arguments."""

RATES: Mapping[str, int] = {}

PAIRING: Mapping[str, float] = {"match_template": 2, "stamp": 1, "nearest": 0.3}


def price(function: str, arguments: Sequence[object]) -> int:
    """Return the work that a call is expected to take."""
    if function in PAIRING:
        second, first = sorted([1, 1, *map(size, arguments)])[-2:]
        return CALL_WORK + int(first * second * PAIRING[function])
    if function in MULTIPLYING:
        factors = list(map(_magnitude, arguments))
        cells = prod(factors) * (min(factors, default=1) if function == "upscale" else 1)
    else:
        cells = sum(map(size, arguments))
    return CALL_WORK + cells * RATES.get(function, 1) // CELLS_PER_UNIT


def size(value: object) -> int:
    """Return about how many cells a value holds."""
    if not isinstance(value, tuple | frozenset | list | set) or not value:
        return 0
    first = next(iter(value))
    if isinstance(first, frozenset) or (isinstance(first, tuple) and len(first) > 2):
        return sum(len(member) for member in value if isinstance(member, tuple | frozenset))
    return len(value)


def _magnitude(value: object) -> int:
    if isinstance(value, tuple) and is_location(value):
        return prod(map(_magnitude, value))
    is_number = isinstance(value, int) and not isinstance(value, Color)
    return max(1, value if isinstance(value, int) and is_number else size(value))
