"""Counting, reading and changing colors."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import TypeVar

from dsl.color import as_color
from dsl.extensions.places import Place
from dsl.extensions.regions import halo
from dsl.primitives.argument_types import AnyColor
from dsl.primitives.objects import to_object
from dsl.types import Element, Grid, Object

__all__ = [
    "colors_in_order",
    "main_color",
    "map_colors",
    "only_color",
    "ranked_colors",
    "surrounding_color",
    "without_color",
]

ElementT = TypeVar("ElementT", Grid, Object)


def ranked_colors(element: Element, ignore_color: AnyColor | None = None) -> tuple[AnyColor, ...]:
    """Return the colors of a grid or object from commonest to rarest, ties in reading order."""
    counts = Counter(_read_colors(element, ignore_color))
    return tuple(as_color(color) for color, _ in counts.most_common())


def main_color(element: Element, ignore_color: AnyColor | None = None) -> AnyColor:
    """Return the commonest color of a grid or object besides `ignore_color`, or that if alone."""
    ranked = ranked_colors(element, ignore_color)
    if ranked:
        return ranked[0]
    if ignore_color is None:
        raise ValueError("there are no cells to take a color from")
    return as_color(ignore_color)


def colors_in_order(element: Element, ignore_color: AnyColor | None = None) -> tuple[AnyColor, ...]:
    """Return the distinct colors of a grid or object as they first appear in reading order."""
    return tuple(map(as_color, dict.fromkeys(_read_colors(element, ignore_color))))


def surrounding_color(grid: Grid, place: Place, ignore_color: AnyColor | None = None) -> AnyColor:
    """Return the commonest color, besides `ignore_color`, around a patch or location."""
    return main_color(to_object(halo(place), grid), ignore_color)


def map_colors(
    element: ElementT, mapping: Mapping[AnyColor, AnyColor] | Iterable[tuple[AnyColor, AnyColor]]
) -> ElementT:
    """Return a grid or object with all colors replaced at once, by `{old: new}` or such pairs."""
    table = {old: int(new) for old, new in dict(mapping).items()}
    if isinstance(element, frozenset | set):
        return frozenset((table.get(color, color), location) for color, location in element)
    return tuple(tuple(table.get(color, color) for color in row) for row in element)


def only_color(obj: Object, color: AnyColor) -> Object:
    """Return the object's cells that have this color."""
    return frozenset(cell for cell in obj if cell[0] == color)


def without_color(obj: Object, color: AnyColor) -> Object:
    """Return the object's cells that do not have this color."""
    return frozenset(cell for cell in obj if cell[0] != color)


def _read_colors(element: Element, ignore_color: AnyColor | None) -> list[int]:
    """Return the color of each cell in reading order."""
    if isinstance(element, frozenset | set):
        colors = [color for color, _ in sorted(element, key=lambda cell: cell[::-1])]
    else:
        colors = list(chain.from_iterable(element))
    return [color for color in colors if color != ignore_color]
