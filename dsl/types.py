"""The values that programs compute with. All are immutable and hashable."""

from typing import TypeAlias

Row: TypeAlias = tuple[int, ...]
Grid: TypeAlias = tuple[Row, ...]

Location: TypeAlias = tuple[int, int]
"""`(row, column)`, counted from the top left. It may lie off the grid."""

Vector: TypeAlias = tuple[int, int]
"""`(rows, columns)`: an offset, a direction or a size."""

Cell: TypeAlias = tuple[int, Location]
"""`(color, location)`."""

Object: TypeAlias = frozenset[Cell]
Objects: TypeAlias = frozenset[Object]
Indices: TypeAlias = frozenset[Location]
Patch: TypeAlias = Object | Indices
Element: TypeAlias = Object | Grid
Piece: TypeAlias = Grid | Patch

MAX_SIDE = 128
"""The longest side of a grid in a task or an answer."""
