"""Filters and sort keys for objects, by the names that patterns take."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Literal, TypeAlias

from dsl.geometry.box import Box
from dsl.patterns.support.figure import Figure

Kind: TypeAlias = Literal[
    "all",
    "largest",
    "smallest",
    "cells",
    "rarest color",
    "commonest color",
    "multicolor",
    "rectangles",
    "squares",
    "lines",
    "horizontal",
    "vertical",
    "hollow",
    "edge",
    "inside",
    "symmetric",
    "unique shape",
    "unique color",
    "odd",
    "pluses",
    "diagonals",
    "leftmost",
    "rightmost",
    "topmost",
    "bottommost",
]
"""`horizontal` objects are wider than tall, `edge` ones touch the border, `inside` ones lie within
another's bounds, and `odd` is about size."""

Order: TypeAlias = Literal["size", "height", "width", "left to right", "top to bottom", "holes"]

Filter: TypeAlias = Callable[[Sequence[Figure]], list[Figure]]

ORDERS: Mapping[Order, Callable[[Figure], int]] = {
    "size": lambda figure: figure.size,
    "height": lambda figure: figure.height,
    "width": lambda figure: figure.width,
    "left to right": lambda figure: figure.bounds.left,
    "top to bottom": lambda figure: figure.bounds.top,
    "holes": lambda figure: sum(1 for _ in figure.board.components(figure.holes, diagonal=False)),
}


def _where(test: Callable[[Figure], object]) -> Filter:
    return lambda figures: [figure for figure in figures if test(figure)]


def _highest(measure: Callable[[Figure], int]) -> Filter:
    def keep(figures: Sequence[Figure]) -> list[Figure]:
        values = [measure(figure) for figure in figures]
        best = max(values, default=0)
        return [figure for figure, value in zip(figures, values, strict=True) if value == best]

    return keep


def _unique(key: Callable[[Figure], Hashable]) -> Filter:
    def keep(figures: Sequence[Figure]) -> list[Figure]:
        counts = Counter(map(key, figures))
        return [figure for figure in figures if counts[key(figure)] == 1]

    return keep


def _inside(figures: Sequence[Figure]) -> list[Figure]:
    hosts = [host for host in figures if host.size < host.height * host.width]
    return [
        figure
        for figure in figures
        if any(figure.region & host.box == figure.region for host in hosts if host is not figure)
    ]


def _color_count(figure: Figure) -> int:
    return figure.board.plane(figure.color).bit_count()


def _is_line(figure: Figure) -> bool:
    return figure.size == figure.height * figure.width > 1 and 1 in (figure.height, figure.width)


def _is_symmetric(figure: Figure) -> bool:
    board, width = figure.board, figure.width
    rows = (figure.shape >> row * board.stride & (1 << width) - 1 for row in range(figure.height))
    return all((bits := f"{row:0{width}b}") == bits[::-1] for row in rows)


def _is_plus(figure: Figure) -> bool:
    if figure.size != figure.height + figure.width - 1 or min(figure.height, figure.width) < 3:
        return False
    top, left, bottom, right = figure.bounds
    row, column = figure.center[0] // 2, figure.center[1] // 2
    arms = Box(row, left, row, right), Box(top, column, bottom, column)
    return figure.region == figure.board.rectangle(arms[0]) | figure.board.rectangle(arms[1])


KINDS: Mapping[Kind, Filter] = {
    "all": list,
    "largest": _highest(lambda figure: figure.size),
    "smallest": _highest(lambda figure: -figure.size),
    "cells": _where(lambda figure: figure.size == 1),
    "rarest color": _highest(lambda figure: -_color_count(figure)),
    "commonest color": _highest(_color_count),
    "multicolor": _where(lambda figure: len(figure.colors) > 1),
    "rectangles": _where(lambda figure: figure.size == figure.height * figure.width),
    "squares": _where(lambda figure: figure.size == figure.height**2 == figure.width**2),
    "lines": _where(_is_line),
    "horizontal": _where(lambda figure: figure.width > figure.height),
    "vertical": _where(lambda figure: figure.height > figure.width),
    "hollow": _where(lambda figure: figure.holes),
    "edge": _where(lambda figure: figure.region & figure.board.border),
    "inside": _inside,
    "symmetric": _where(_is_symmetric),
    "unique shape": _unique(lambda figure: figure.shape),
    "unique color": _unique(lambda figure: figure.color),
    "odd": _where(lambda figure: figure.size % 2),
    "pluses": _where(_is_plus),
    "diagonals": _where(lambda figure: figure.size == figure.height == figure.width > 1),
    "leftmost": _highest(lambda figure: -figure.bounds.left),
    "rightmost": _highest(lambda figure: figure.bounds.right),
    "topmost": _highest(lambda figure: -figure.bounds.top),
    "bottommost": _highest(lambda figure: figure.bounds.bottom),
}
