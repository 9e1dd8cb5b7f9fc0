"""Cutting a grid into panels, and putting panels back together or on top of each other."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from dsl.extensions.colors import main_color
from dsl.extensions.places import grid_of
from dsl.geometry.box import Box
from dsl.geometry.components import background_of
from dsl.geometry.panels import find_separator, panel_boxes
from dsl.primitives.argument_types import AnyColor
from dsl.primitives.cutting import bottom_half, crop, left_half, right_half, top_half
from dsl.primitives.objects import to_object
from dsl.primitives.painting import create_grid
from dsl.types import Grid, Object, Vector

__all__ = [
    "combine_masks",
    "join_aligned",
    "join_panels",
    "overlay",
    "panel_objects",
    "panel_table",
    "separator_color",
    "split_blocks",
    "split_in_two",
    "split_panels",
    "summarize_panels",
]

Table = tuple[tuple[Grid, ...], ...]

MASK_RULES: dict[str, Callable[[Sequence[bool]], bool]] = {
    "and": all,
    "or": any,
    "xor": lambda marks: sum(marks) == 1,
    "nor": lambda marks: not any(marks),
    "nand": lambda marks: not all(marks),
    "same": lambda marks: all(marks) or not any(marks),
}


def separator_color(grid: Grid) -> AnyColor:
    """Return the color of the full rows and columns that divide the grid into panels."""
    color = find_separator(grid)
    if color is None:
        raise ValueError("no full row or column divides the grid into panels")
    return color


def panel_table(grid: Grid, line_color: AnyColor | None = None) -> Table:
    """Return the grids between separator lines as rows of panels; `None` finds the lines' color."""
    return tuple(tuple(box.cut_from(grid) for box in row) for row in _boxes(grid, line_color))


def split_panels(grid: Grid, line_color: AnyColor | None = None) -> tuple[Grid, ...]:
    """Return the grids between separator lines in reading order; `None` finds the lines' color."""
    return tuple(chain.from_iterable(panel_table(grid, line_color)))


def panel_objects(grid: Grid, line_color: AnyColor | None = None) -> tuple[Object, ...]:
    """Return each panel as an object where it stands, background included, in reading order."""
    return tuple(to_object(box.indices, grid) for row in _boxes(grid, line_color) for box in row)


def split_blocks(grid: Grid, dims: Vector) -> Table:
    """Return a grid with no separator lines cut into rows of blocks of `dims` (height, width)."""
    lefts = range(0, len(grid[0]), dims[1])
    return tuple(
        tuple(crop(grid, (top, left), dims) for left in lefts)
        for top in range(0, len(grid), dims[0])
    )


def split_in_two(grid: Grid) -> tuple[Grid, Grid]:
    """Return the two halves on either side of a middle line, or else those of the longer side."""
    height, width = len(grid), len(grid[0])
    row_divides = height % 2 == 1 and height > 1 and len(set(grid[height // 2])) == 1
    column_divides = width % 2 == 1 and width > 1 and len({row[width // 2] for row in grid}) == 1
    stacked = height > width if row_divides == column_divides else row_divides
    if stacked:
        return top_half(grid), bottom_half(grid)
    return left_half(grid), right_half(grid)


def join_panels(table: Iterable[Iterable[Grid]], line_color: AnyColor | None = None) -> Grid:
    """Return rows of grids joined into one grid, with lines of `line_color` between if given."""
    line = () if line_color is None else (int(line_color),)
    joined: list[tuple[int, ...]] = []
    for panels in table:
        if joined and line:
            joined.append(line * len(joined[0]))
        for parts in zip(*panels, strict=True):
            joined.append(tuple(chain.from_iterable((*line, *part) for part in parts))[len(line) :])
    return tuple(joined)


def join_aligned(grids: Iterable[Grid], side: Vector, background: AnyColor) -> Grid:
    """Return grids of any height in a row, one column apart, level at their `side`: UP or DOWN."""
    listed = tuple(grids)
    height = max(map(len, listed))

    def padded(grid: Grid) -> Grid:
        filler = create_grid(background, (height - len(grid), len(grid[0])))
        return (*filler, *grid) if side[0] > 0 else (*grid, *filler)

    return join_panels([map(padded, listed)], background)


def summarize_panels(
    grid: Grid, line_color: AnyColor | None = None, background: AnyColor | None = None
) -> Grid:
    """Return a grid with a cell per panel: its main color besides the background, if it has one."""
    table = panel_table(grid, line_color)
    blank = background_of(join_panels(table), background)
    return tuple(tuple(int(main_color(panel, blank)) for panel in row) for row in table)


def overlay(grids: Iterable[Grid], background: AnyColor | None = None) -> Grid:
    """Return grids of one size laid over each other, first on top, the background transparent."""

    def topmost(colors: Sequence[int], blank: int) -> int:
        return next((color for color in colors if color != blank), blank)

    return _merged(grids, background, topmost)


def combine_masks(
    grids: Iterable[Grid], rule: str, color: AnyColor, background: AnyColor | None = None
) -> Grid:
    """Return `color` where non-background cells meet `rule`: and, or, xor, nor, nand, same."""
    if rule not in MASK_RULES:
        raise ValueError(f"rule must be one of {', '.join(MASK_RULES)}, not {rule!r}")

    def marked(colors: Sequence[int], blank: int) -> int:
        return color if MASK_RULES[rule]([each != blank for each in colors]) else blank

    return _merged(grids, background, marked)


def _boxes(grid: Grid, line_color: AnyColor | None) -> tuple[tuple[Box, ...], ...]:
    return panel_boxes(grid, find_separator(grid) if line_color is None else line_color)


def _merged(
    grids: Iterable[Grid], background: AnyColor | None, merge: Callable[[Sequence[int], int], int]
) -> Grid:
    """Return the grid of `merge(the grids' colors there, the background)` at each location."""
    layers = tuple(grids)
    sizes = {(len(layer), len(layer[0])) for layer in layers}
    if len(sizes) != 1:
        raise ValueError(f"the grids must have one size, not {sorted(sizes)}")
    blank = background_of(tuple(chain.from_iterable(layers)), background)
    return grid_of(sizes.pop(), lambda row, column: merge([g[row][column] for g in layers], blank))
