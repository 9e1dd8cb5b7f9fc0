"""Named shapes: recognizing, rasterizing and resampling them."""

from collections.abc import Callable, Iterable, Mapping
from itertools import product
from typing import Literal, TypeAlias

from dsl.geometry.bitboard import Region
from dsl.geometry.directions import UP
from dsl.patterns.support.figure import Figure
from dsl.primitives.patches import get_shape
from dsl.scenes.labels import Label, label_of
from dsl.types import Indices, Location, Object, Vector

Form: TypeAlias = Literal["triangles", "circles", "L shapes", "U shapes", "V shapes", "irregular"]
"""Kinds of object by outline, turned any way. `circles` are discs, rings and diamonds."""

Drawing: TypeAlias = Literal[
    "cell", "horizontal bar", "vertical bar", "square", "rectangle", "circle", "triangle"
]


def carved(cells: Iterable[Location], drawing: str, step: Vector = UP) -> Indices:
    """Return the cells of a band that lie in its `circle`, or in a `triangle` pointing along it.

    Any other drawing keeps them all. So do the band's two middle lines in a circle, and its spine
    in a triangle, so that the result always reaches from end to end.
    """
    down, right = step
    places = {(r, c): (r * down + c * right, r * right - c * down) for r, c in cells}
    aheads, asides = ([place[axis] for place in places.values()] for axis in (0, 1))
    first, last, low, high = min(aheads), max(aheads), min(asides), max(asides)
    length, width = last - first + 1, high - low + 1

    def within(ahead: int, aside: int) -> bool:
        # Distances from the middle are doubled, so that they are whole.
        along, across = abs(2 * ahead - first - last), abs(2 * aside - low - high)
        if drawing == "triangle":
            return across <= 1 or across * (length - 1) <= (width - 1) * (last - ahead)
        if drawing != "circle" or min(along, across) <= 1:
            return True
        corner = (along, across) == (length - 1, width - 1)
        return not corner and (along / length) ** 2 + (across / width) ** 2 <= 1

    return frozenset(cell for cell, place in places.items() if within(*place))


def drawn(drawing: Drawing, height: int, width: int) -> Indices:
    """Return the largest such shape within a height and a width, at the origin."""
    side = min(height, width)
    rows, columns = {
        "cell": (1, 1),
        "horizontal bar": (1, width),
        "vertical bar": (height, 1),
        "square": (side, side),
    }.get(drawing, (height, width))
    return carved(product(range(rows), range(columns)), drawing)


def _shape(figure: Figure, region: Region) -> Indices:
    top, left, _, _ = figure.bounds
    return frozenset((row - top, column - left) for row, column in figure.board.locations(region))


def _labelled(label: Label) -> Callable[[Figure], bool]:
    return lambda figure: label_of(_shape(figure, figure.region)) is label


def _is_circle(figure: Figure) -> bool:
    """Return whether, holes aside, it is a symmetric diamond or more, short of the full square."""
    side, disc = figure.height, _shape(figure, figure.region | figure.holes)
    if figure.width != side or (0, 0) in disc or figure.size == 2 * side - 1:  # The last is a plus.
        return False
    diamond = (
        (row, column)
        for row, column in product(range(side), repeat=2)
        if abs(2 * row - side + 1) + abs(2 * column - side + 1) <= side
    )
    mirrored = ((row, side - 1 - column) for row, column in disc)
    return disc.issuperset((*diamond, *mirrored, *(cell[::-1] for cell in disc)))


def _is_v(figure: Figure) -> bool:
    depth, span = sorted((figure.height, figure.width))
    if depth < 2 or span not in (2 * depth - 1, 2 * depth):
        return False
    shape = _shape(figure, figure.region)
    lying = shape if figure.width == span else {cell[::-1] for cell in shape}
    arms = {(row, column) for row in range(depth) for column in (row, span - 1 - row)}
    return lying in (arms, {(depth - 1 - row, column) for row, column in arms})


def _is_irregular(figure: Figure) -> bool:
    return _labelled(Label.IRREGULAR)(figure) and not (_is_circle(figure) or _is_v(figure))


FORMS: Mapping[Form, Callable[[Figure], bool]] = {
    "triangles": _labelled(Label.TRIANGLE),
    "circles": _is_circle,
    "L shapes": _labelled(Label.L),
    "U shapes": _labelled(Label.U),
    "V shapes": _is_v,
    "irregular": _is_irregular,
}


def stretched(sprite: Object, shape: Vector) -> Object:
    """Return a sprite that starts at the origin, resampled to another height and width."""
    (height, width), colors = get_shape(sprite), {at: color for color, at in sprite}
    return frozenset(
        (colors[source], (row, column))
        for row in range(shape[0])
        for column in range(shape[1])
        if (source := (row * height // shape[0], column * width // shape[1])) in colors
    )
