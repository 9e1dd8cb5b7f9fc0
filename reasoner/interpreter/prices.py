"""The cost model of execution: what a call is expected to take, in units of about a microsecond."""

from collections import deque
from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

from dsl.color import Color
from dsl.patterns.catalog import PATTERNS
from dsl.programs.values import is_location

CALL_WORK = 5
CELLS_PER_UNIT = 4

SLOW: Mapping[str, int] = {
    "denoise_symmetry": 150,
    "largest_rectangle": 10,
    "placements_in": 10,
    "repair_symmetry": 150,
    "repair_tiling": 100,
    "repeat_along": 8,
    **dict.fromkeys(("combine_masks", "lines_between", "panel_objects"), 30),
    **dict.fromkeys(("foreground", "holes", "overlay", "smallest_subgrid_containing"), 12),
    **dict.fromkeys(("color_layers", "connected_parts", "find_objects", "objects_of_color"), 6),
    **dict.fromkeys(("crop_to_content", "halo", "outline", "paste", "slide_to"), 6),
    **dict.fromkeys(("direction_to", "grown_box", "leading_edge", "paint_all"), 3),
    **dict.fromkeys(PATTERNS, 10),
}
"""How many times longer than most these functions take over a cell."""

PAIRING: Mapping[str, float] = {"match_template": 6, "nearest": 0.8, "stamp": 0.3}
"""The functions that set each cell of one argument against each of another, and the work of it."""

MULTIPLYING = frozenset(
    {
        *("apply_function_on_cartesian_product", "cartesian_product", "create_grid", "kronecker"),
        *("horizontal_upscale", "upscale", "vertical_upscale"),
        *("mirror_tile", "repeat", "resize", "tally", "tile", "tile_to_shape"),
    }
)
"""The functions whose result can grow with the product of their arguments."""

_GIVEN_DIMENSIONS = frozenset({"create_grid", "resize", "tally", "tile_to_shape"})

FAR = 256
"""A call with a number or an offset beyond this is priced as if it drew a square of that side."""

SPREADING: Mapping[str, int] = {
    **dict.fromkeys(("condense", "connected_parts", "grown_box", "halo", "pad"), 2),
    **dict.fromkeys(("rectangle", "repair_tiling", "resize", "solid_blocks", "upscale"), 2),
    "match_template": 3,
}
NEAR = 30
"""Beyond this, a number makes such a function's work on each cell of a patch grow by that power."""

_ARITHMETIC = frozenset({"add", "subtract", "multiply", "divide", "greater_than", "is_equal"})


def price(function: str, arguments: Sequence[object]) -> int:
    """Return the work that a call is expected to take."""
    reach = max(map(_reach, arguments), default=0)
    if reach > NEAR and function in SPREADING:
        cells = sum(len(one) if isinstance(one, frozenset) else 1 for one in arguments)
        return int(cells * reach ** SPREADING[function]) + _result_size(function, arguments)
    if function in PAIRING:
        second, first = sorted([1, 1, *map(size, arguments)])[-2:]
        return CALL_WORK + int(first * second * PAIRING[function])
    cells = sum(map(size, arguments))
    if reach > FAR and function not in _ARITHMETIC:
        cells += reach if function == "range" else reach**2
    if function in MULTIPLYING:
        cells += _result_size(function, arguments)
    return CALL_WORK + cells * SLOW.get(function, 1) // CELLS_PER_UNIT


def size(value: object) -> int:
    """Return about how many cells a value holds."""
    if not isinstance(value, tuple | frozenset | list | set) or not value:
        return len(value) if isinstance(value, str | range | deque) else 0
    first = next(iter(value))
    if isinstance(first, frozenset) or (isinstance(first, tuple) and len(first) > 2):
        return sum(len(member) for member in value if isinstance(member, tuple | frozenset))
    return len(value)


def _reach(value: Any) -> int:
    if type(value) is int:
        return abs(value)
    return max(abs(value[0]), abs(value[1])) if is_location(value) else 0


def _result_size(function: str, arguments: Sequence[object]) -> int:
    """Return the area of the dimensions that a call names, or else its arguments' product."""
    for value in arguments:
        if isinstance(value, tuple) and is_location(value) and function in _GIVEN_DIMENSIONS:
            return abs(prod(value))
    numbers = [one for one in arguments if isinstance(one, int) and not isinstance(one, Color)]
    factors = [*numbers * (2 if function == "upscale" else 1), *map(size, arguments)]
    return prod(max(1, factor) for factor in factors)
