"""What a traced value is, in a word, in a line, and in a picture."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from dsl.color import Color, as_color
from dsl.text import grid_text
from dsl.types import Grid, Indices, Location

_SETS = (frozenset, set)
_SEQUENCES = (tuple, list)
_SHOWN = 4
"""How many members of a container, or cells of a patch, are spelt out."""


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not plain data, such as a function from another process."""

    description: str
    serial: int = 0
    """Keeps apart the members of a set that share a description."""

    def __repr__(self) -> str:
        return f"<{self.description}>"


def describe_opaque(value: object) -> str:
    """Return a few repeatable words for a value that is not plain data."""
    if not callable(value):
        return type(value).__name__
    name = getattr(value, "__qualname__", "<")
    return "function" if "<" in name else f"function {name}"


def is_location(value: Any) -> bool:
    """Return whether the value is a pair of plain integers."""
    return type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int


def is_cell(value: Any) -> bool:
    """Return whether the value is a color paired with a location."""
    is_pair = type(value) is tuple and len(value) == 2
    return is_pair and isinstance(value[0], int) and is_location(value[1])


def _is_grid(value: Any) -> bool:
    if not _holds(value, _SEQUENCES, lambda row: isinstance(row, _SEQUENCES)):
        return False
    cells = list(chain.from_iterable(value)) if len(set(map(len, value))) == 1 else []
    is_numeric = bool(cells) and all(issubclass(kind, int) for kind in set(map(type, cells)))
    return is_numeric and all(Color.BELOW <= number <= Color.ABOVE for number in set(cells))


def _holds(value: Any, kinds: tuple[type[Collection[Any]], ...], test: Callable[..., bool]) -> bool:
    """Return whether the value is a container of these kinds, not empty, whose members all pass."""
    return isinstance(value, kinds) and len(value) > 0 and all(map(test, value))


def _is_object(value: Any) -> bool:
    return _holds(value, _SETS, is_cell)


def _is_indices(value: Any) -> bool:
    return _holds(value, _SETS, is_location)


_TYPES: dict[str, Callable[[Any], bool]] = {
    "Boolean": lambda value: isinstance(value, bool),
    "Color": lambda value: isinstance(value, Color),
    "Integer": lambda value: isinstance(value, int),
    "Location": is_location,
    "Cell": is_cell,
    "Grid": _is_grid,
    "Object": _is_object,
    "Indices": _is_indices,
    "Objects": lambda value: _holds(value, _SETS + _SEQUENCES, _is_object),
    "Patches": lambda value: _holds(value, _SETS + _SEQUENCES, _is_indices),
    "Grids": lambda value: _holds(value, _SETS + _SEQUENCES, _is_grid),
    "Colors": lambda value: _holds(value, _SETS + _SEQUENCES, _TYPES["Color"]),
    "Function": callable,
    "FrozenSet": lambda value: isinstance(value, frozenset),
    "None": lambda value: value is None,
}


def type_name(value: object) -> str:
    """Return the DSL's name for the value's type, judged by its contents."""
    if isinstance(value, Opaque):
        return "Function" if value.description.startswith("function") else "Opaque"
    known = (name for name, test in _TYPES.items() if test(value))
    return next(known, type(value).__name__.capitalize())


def type_name_in_run(value: Any, grids: Sequence[Grid]) -> str:
    """Return the `type_name` of a value in a run, given its input and output.

    By contents alone, several locations in order are a grid two cells wide. They are taken for
    locations if they are a list of tuples, are in reading order, or hold a number that is no color
    of those grids.
    """
    if _holds(value, _SEQUENCES, _is_pair) and _are_locations(value, grids):
        return "Locations"
    groups = _holds(value, _SETS + _SEQUENCES, lambda one: _holds(one, _SEQUENCES, _is_pair))
    if groups and any(_are_locations(member, grids) for member in value):
        return "Patches"
    return type_name(value)


def _is_pair(value: Any) -> bool:
    return type(value) in _SEQUENCES and is_location(tuple(value))


def _are_locations(pairs: Any, grids: Sequence[Grid]) -> bool:
    rows = tuple(map(tuple, pairs))
    if not _is_grid(rows):
        return True
    if rows in grids or len(set(rows)) < len(rows):
        return False
    is_mixed = type(pairs) is list and type(pairs[0]) is tuple
    is_sorted = len(rows) > 3 and list(rows) == sorted(rows)
    return is_mixed or is_sorted or not set(chain(*rows)) <= set(chain(*chain(*grids)))


def abbreviate(value: Any, limit: int = 200, kind: str | None = None) -> str:
    """Return the value in one line of at most `limit` characters, with colors by name.

    `kind` is the name of its type, where more is known of that than its contents tell.
    """
    if kind == "Patches" and type_name(value) != kind:
        value = list(map(_as_indices, value))
    text = _container_text(value, depth=0) if kind == "Locations" else _text(value, depth=0)
    return text if len(text) <= limit else text[: max(limit - 3, 0)] + "..."


def _text(value: Any, depth: int) -> str:
    match type_name(value):
        case "Grid":
            return _grid_summary(value, depth)
        case "Cell":
            return f"({as_color(value[0])!r}, {_text(value[1], depth)})"
        case "Object" | "Indices" if depth or len(value) > _SHOWN:
            return _patch_summary(value)
    if isinstance(value, dict | frozenset | set | tuple | list | deque):
        return _container_text(value, depth)
    if isinstance(value, int) and value.bit_length() > 64:
        return "<huge integer>"
    if value is None or isinstance(value, int | float | str | range | Opaque):
        return repr(value)
    return f"<{describe_opaque(value)}>"


def _container_text(value: Any, depth: int) -> str:
    unordered = isinstance(value, _SETS)
    braces = unordered or isinstance(value, dict)
    left, right = "{}" if braces else "()" if isinstance(value, tuple) else "[]"
    if depth > 2 and value:
        return f"{left}...{right}"
    shown = 10 if all(isinstance(member, int) for member in value) else _SHOWN
    members = (sorted(value, key=_rank) if unordered else list(value))[:shown]
    texts = [_text(member, depth + 1) for member in members]
    if isinstance(value, dict):
        entries = zip(texts, members, strict=True)
        texts = [f"{text}: {_text(value[key], depth + 1)}" for text, key in entries]
    more = f", ... {len(value)} in all" if len(value) > shown else ""
    return left + ", ".join(texts) + more + right


def _rank(member: object) -> tuple[int, str]:
    """Return a sort key for members of any type, so that no text depends on hash order."""
    return (member, "") if isinstance(member, int) else (0, _text(member, depth=1))


def _grid_summary(grid: Grid, depth: int) -> str:
    height, width = len(grid), len(grid[0])
    if width == 2 and not depth and height <= _SHOWN:  # It may as well be a few locations.
        return str(tuple(map(tuple, grid)))
    summary = f"{height}x{width} grid of {_names(color for row in grid for color in row)}"
    if depth or height * width > 36:
        return summary
    return f"{summary}: {grid_text(grid).replace(chr(10), '/')}"


def _patch_summary(patch: Any) -> str:
    colored = _is_object(patch)
    rows, columns = zip(*(cell[1] if colored else cell for cell in patch), strict=True)
    noun = f"{_names(color for color, _ in patch)} cell" if colored else "location"
    first, last = (min(rows), min(columns)), (max(rows), max(columns))
    if len(patch) == 1:
        return f"1 {noun} at {first}"
    return f"{len(patch)} {noun}s in {first}..{last}"


def _names(colors: Iterable[int]) -> str:
    return "/".join(repr(as_color(color)) for color in sorted(set(colors)))


def picture(value: Any, grid: Grid, kind: str | None = None) -> Grid | None:
    """Return the value drawn on a blank the size of `grid`, or None if it cannot be drawn.

    A grid is its own picture. Locations, which have no color, are drawn grey. The blank is black,
    unless the value itself has black cells.
    """
    kind = kind or type_name(value)
    if kind == "Grid":
        return tuple(tuple(map(int, row)) for row in value)
    cells = cells_of(value, kind).items()
    painted = {location: int(Color.GREY if color is None else color) for location, color in cells}
    if not any(0 <= row < len(grid) and 0 <= column < len(grid[0]) for row, column in painted):
        return None
    blanks = (Color.BLACK, Color.GREY, Color.WHITE, *range(10))
    used = set(painted.values())
    blank = int(next((color for color in blanks if color not in used), Color.BLACK))
    return tuple(
        tuple(painted.get((row, column), blank) for column in range(len(grid[0])))
        for row in range(len(grid))
    )


def cells_of(value: Any, kind: str) -> dict[Location, int | None]:
    """Return the locations that a value of some type covers, each with its color if it has one."""
    match kind:
        case "Cell":
            return {value[1]: value[0]}
        case "Object":
            return {location: color for color, location in sorted(value)}
        case "Objects":
            return cells_of(chain(*value), "Object")
        case "Indices" | "Locations":
            return dict.fromkeys(_as_indices(value))
        case "Patches":
            return cells_of(chain(*value), "Indices")
    return {}


def _as_indices(pairs: Iterable[Any]) -> Indices:
    return frozenset((row, column) for row, column in pairs)
