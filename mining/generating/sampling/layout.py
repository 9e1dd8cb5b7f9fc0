"""The sampler that lays a scene's objects out afresh."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

import numpy as np
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet

from dsl.geometry.box import Box
from dsl.scenes.relations import RelationKind
from dsl.types import Location, Object, Vector
from mining.generating.sampling.examples import CLEAR, EIGHT, Cells, Example, per_example, window
from mining.generating.sampling.shapes import reshaped

MOST_OBJECTS = 60
PLACES_TRIED = 25


@dataclass(frozen=True, eq=False)
class Piece:
    """Objects that move together, and where they stood in a grid of some shape."""

    sprite: Cells
    box: Box
    within: Vector

    def edges(self, axis: int) -> tuple[bool, bool]:
        """Return whether it touched the grid's first and last line along an axis."""
        return self.box[axis] == 0, self.box[axis + 2] == self.within[axis] - 1


def rearranged(
    example: Example,
    rng: Random,
    *,
    reshape: bool = False,
    recount: bool = False,
    align: bool = False,
) -> Cells | None:
    """Put the objects in new places, apart, and against the edges that they were against.

    They may also get new shapes, be joined by more of their like, or stay in line with each other.
    """
    if len(example.scene.objects) > MOST_OBJECTS:
        return None
    reach = rng.choice((0, 0, 0, 2, 3))
    pieces, shape = list(_pieces(example, reach)), list(example.new_shape(rng))
    if not pieces:
        return None
    if recount:
        pieces = _recounted(pieces, _pieces(rng.choice(example.peers or [example]), reach), rng)
    seed = rng.random()
    for at, piece in enumerate(pieces):
        spanned = [axis for axis in (0, 1) if all(piece.edges(axis))]
        for axis in spanned:
            shape[axis] = piece.within[axis]
        if reshape and not spanned:
            pieces[at] = replace(piece, sprite=reshaped(piece.sprite, seed))
    canvas = np.full(shape, example.background, np.int8)
    taken = np.zeros(shape, bool)
    placed: list[tuple[Piece, Box]] = []
    for piece in sorted(pieces, key=lambda one: -one.sprite.size):
        if (box := _place(piece, taken, placed if align else (), rng)) is None:
            if recount and len(placed) > 1:
                continue
            return None
        np.copyto(canvas[window(box)], piece.sprite, where=piece.sprite != CLEAR)
        taken[window(box.grown(1))] = True
        placed.append((piece, box))
    return canvas


def _sprite_of(cells: Object) -> tuple[Cells, Box]:
    """Return an object as an array, and its box."""
    box = Box.of(location for _, location in cells)
    sprite = np.full((box.height, box.width), CLEAR, np.int8)
    for color, (row, column) in cells:
        sprite[row - box.top, column - box.left] = color
    return sprite, box


@per_example
def areas(example: Example) -> Sequence[tuple[Cells, Box]]:
    """Return the sprite and the box of each area of one color, but for the background's."""
    found = []
    for color in set(example.cells.tobytes()) - {example.background}:
        parts = ndimage.label(example.cells == color, EIGHT)[0]
        for number, (rows, columns) in enumerate(ndimage.find_objects(parts), 1):
            sprite = np.where(parts[rows, columns] == number, np.int8(color), np.int8(CLEAR))
            found.append((sprite, Box.at((rows.start, columns.start), sprite.shape)))
    return found


@per_example
def _pieces(example: Example, reach: int) -> Sequence[Piece]:
    """Return the objects, joining those that contain or come within `reach` of each other."""
    objects = example.scene.objects[:MOST_OBJECTS]
    groups = DisjointSet(range(len(objects)))
    for edge in example.scene.relations:
        if edge.kind is RelationKind.CONTAINS and max(edge.first, edge.second) < len(objects):
            groups.merge(edge.first, edge.second)
    for (a, first), (b, second) in combinations(enumerate(objects), 2):
        apart = (
            max(first.box[n] - second.box[n + 2], second.box[n] - first.box[n + 2]) for n in (0, 1)
        )
        if max(apart) <= reach:
            groups.merge(a, b)
    merged = (frozenset().union(*(objects[at].cells for at in group)) for group in groups.subsets())
    return [Piece(*_sprite_of(cells), example.scene.shape) for cells in merged]


def _recounted(own: list[Piece], others: Sequence[Piece], rng: Random) -> list[Piece]:
    """Return the pieces with some dropped, repeated, or exchanged for another example's."""
    pool = [*own, *others]
    changes = max(1, len(own) // 3)
    kept = rng.sample(own, len(own) - rng.randint(0, changes))
    return kept + rng.choices(pool, k=rng.randint(not kept, changes + 1))


def _place(
    piece: Piece, taken: np.ndarray, placed: Sequence[tuple[Piece, Box]], rng: Random
) -> Box | None:
    height, width = piece.sprite.shape
    room = (taken.shape[0] - height, taken.shape[1] - width)
    if min(room) < 0:
        return None

    def start(axis: int) -> int:
        first, last = piece.edges(axis)
        if first != last and rng.random() < 0.9:
            return 0 if first else room[axis]
        margin = int(room[axis] > 1 and not first)
        return rng.randint(margin, room[axis] - margin)

    for _ in range(PLACES_TRIED):
        top, left = _in_line(piece, (start(0), start(1)), placed)
        box = Box.at((top, left), (height, width))
        if 0 <= top <= room[0] and 0 <= left <= room[1] and not taken[window(box)].any():
            return box
    return None


def _in_line(piece: Piece, start: Location, placed: Sequence[tuple[Piece, Box]]) -> Location:
    """Return a place that keeps the rows, columns or diagonal that a piece shared with another."""
    old, at = piece.box, list(start)
    free = {0, 1}
    for other, new in placed:
        for axis in sorted(free):
            if old[axis] <= other.box[axis + 2] and other.box[axis] <= old[axis + 2]:
                if other.box.doubled_center[axis] == old.doubled_center[axis]:
                    at[axis] = (new.doubled_center[axis] + 1 - piece.sprite.shape[axis]) // 2
                else:
                    at[axis] = new[axis] + old[axis] - other.box[axis]
                free.remove(axis)
    for other, new in placed if len(free) == 2 else ():
        down, right = old.top - other.box.top, old.left - other.box.left
        if abs(down) == abs(right):
            return at[0], new.left + (at[0] - new.top) * (right // down)
    return at[0], at[1]
