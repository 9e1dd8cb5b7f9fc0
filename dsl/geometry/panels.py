"""Separator lines, and the panels between them."""

from collections.abc import Iterable
from itertools import chain, groupby

from dsl.color import as_color
from dsl.geometry.box import Box
from dsl.types import Grid, Row


def find_separator(grid: Grid) -> int | None:
    """Return the color whose full rows and columns cut the grid into panels, if any does.

    A blank background forms full lines too, so where several colors qualify, the one that
    leaves panels of one size wins, then the one with the smallest share of its cells off the
    lines, then the rarer.
    """
    lines = chain(grid, zip(*grid, strict=True))
    colors = sorted({line[0] for line in lines if len(line) > 1 and len(set(line)) == 1})
    ranked = []
    for color in colors:
        boxes = list(chain.from_iterable(panel_boxes(grid, color)))
        if len(boxes) > 1:
            total = sum(row.count(color) for row in grid)
            on_lines = len(grid) * len(grid[0]) - sum(box.area for box in boxes)
            uneven = len({(box.height, box.width) for box in boxes}) > 1
            ranked.append((uneven, 1 - on_lines / total, total, color))
    return as_color(min(ranked)[-1]) if ranked else None


def panel_boxes(grid: Grid, line_color: int | None) -> tuple[tuple[Box, ...], ...]:
    """Return, row by row, the boxes between the full lines of a color; with `None`, one box."""
    column_spans = _spans(zip(*grid, strict=True), line_color)
    return tuple(
        tuple(Box(top, left, bottom, right) for left, right in column_spans)
        for top, bottom in _spans(grid, line_color)
    )


def _spans(lines: Iterable[Row], line_color: int | None) -> list[tuple[int, int]]:
    """Return the first and last position of each run of lines that are not separators."""
    is_separator = [set(line) == {line_color} for line in lines]
    runs = groupby(range(len(is_separator)), key=is_separator.__getitem__)
    kept = [list(run) for separates, run in runs if not separates]
    return [(run[0], run[-1]) for run in kept]
