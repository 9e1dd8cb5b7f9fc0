"""Grids as text."""

from dsl.types import Grid


def grid_text(grid: Grid) -> str:
    """Return one line per row and one digit per cell, with `?` where a value is no color."""
    return "\n".join("".join(map(_digit, row)) for row in grid)


def _digit(value: int) -> str:
    return f"{value:d}" if 0 <= value <= 9 else "?"
