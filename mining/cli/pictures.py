"""Grids and code in the terminal."""

from collections.abc import Sequence

from rich.columns import Columns
from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from dsl.color import HEX
from dsl.programs import Trace
from dsl.types import Grid
from mining.cli.terminal import out, plain, say

DARK = (0, 1, 9)


def print_grids(captioned: Sequence[tuple[str, Grid]]) -> None:
    """Print grids side by side in ARC's palette. Each cell holds its digit, for want of color."""
    pictures = [Group(Text(plain(caption), "dim"), _painted(grid)) for caption, grid in captioned]
    out.print(Columns(pictures, padding=(0, 3)))


def print_code(source: str) -> None:
    """Print a program, highlighted and indented."""
    from rich.syntax import Syntax

    language = "python" if out.color_system else "text"  # Its lexer is slow to load.
    code = Syntax(plain(source).rstrip(), language, theme="ansi_dark", word_wrap=True)
    out.print(Padding(code, (0, 0, 0, 2), expand=False))


def print_trace(trace: Trace, grid: Grid) -> None:
    """Print each value that a program named on a grid: drawn if it can be, else in short."""
    for traced in trace.values:
        caption = f"{traced.name} ({traced.type_name})"
        if drawn := traced.picture(grid):
            print_grids([(caption, drawn)])
        else:
            say(f"{caption} = {traced.text()}")


def _painted(grid: Grid) -> Text:
    roomy = 2 * len(grid[0]) <= out.width
    cells = Text(overflow="fold")
    for number, row in enumerate(grid):
        cells.append("\n" if number else "")
        for color in row:
            ink = "#777777" if color in DARK else "#333333"
            cells.append(f"{color} " if roomy else f"{color}", f"{ink} on {HEX[color]}")
    return cells
