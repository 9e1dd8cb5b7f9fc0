"""Grids as text."""

from dsl.color import as_color
from dsl.types import Grid


def grid_text(grid: Grid) -> str:
    """Return one line per row and one digit per cell, with `?` where a value is no color."""
    return "\n".join("".join(map(_digit, row)) for row in grid)


def grid_difference(result: Grid, expected: Grid, listed: int = 1) -> str | None:
    """Return how a result is wrong, in size or in its first `listed` cells, or None if right."""
    if result == expected:
        return None
    got, wanted = (f"{len(grid)}x{len(grid[0])}" for grid in (result, expected))
    if got != wanted:
        return f"the result is {got}, not {wanted}"
    wrong = [
        f"({top}, {left}) is {as_color(found)}, not {as_color(right)}"
        for top, rows in enumerate(zip(result, expected, strict=True))
        for left, (found, right) in enumerate(zip(*rows, strict=True))
        if found != right
    ]
    first = "; ".join(wrong[:listed])
    return f"the result differs in {len(wrong)} of its cells: {first}" if wrong else None


def _digit(value: int) -> str:
    return f"{value:d}" if 0 <= value <= 9 else "?"
