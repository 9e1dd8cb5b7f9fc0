"""The bank's arena: flat arrays that hold each distinct value once.

A node is one expression's value on every grid of the puzzle: a run of sprites per grid. Sprites
are drafted at the end of the arrays, and then either committed as a node or discarded.
"""

from typing import NamedTuple

import numpy as np
from numba import typeof, types
from numpy.typing import NDArray

from reasoner.strategies.enumeration.kernels.nonterminals import Nonterminal
from reasoner.strategies.enumeration.kernels.sprite import (
    CLEAR,
    MAX_AREA,
    SPRITE,
    Sprite,
    compiled,
    entry,
    lean,
)

MAX_COST = 48
MAX_PIECES = 100
MAX_CELLS = 240_000_000
"""Bytes of pictures. Pages are touched only as they fill."""

OFFSET, HEIGHT, WIDTH, TOP, LEFT, VALUE = range(6)
OPERATOR, FIRST, SECOND, KIND, COST = range(5)
NODES, SPRITES, CELLS, WORK = range(4)

UNCOUNTED = -1

NANOSECONDS_PER_SPRITE = 220
NANOSECONDS_PER_CELL = 3


class Arena(NamedTuple):
    """Every node found so far."""

    cells: NDArray[np.int8]
    words: NDArray[np.int64]
    """`cells` again, eight at a time, for hashing."""
    sprites: NDArray[np.int32]
    """Per sprite: `OFFSET`, `HEIGHT`, `WIDTH`, `TOP`, `LEFT`, `VALUE`."""
    digests: NDArray[np.int64]
    """Per sprite: a hash of it."""
    spans: NDArray[np.int32]
    """Per node: where each grid's sprites start, and where the last grid's end."""
    origins: NDArray[np.int32]
    """Per node: `OPERATOR`, its `FIRST` and `SECOND` operands, `KIND`, `COST`."""
    areas: NDArray[np.int32]
    """Per node: the cells of all its sprites."""
    members: NDArray[np.int32]
    """Per kind: its nodes, cheapest first."""
    cheaper: NDArray[np.int32]
    """Per kind and cost: how many members cost less."""
    seen: NDArray[np.int64]
    """An open-addressed set of the nodes' hashes."""
    used: NDArray[np.int64]
    """`NODES`, `SPRITES` and `CELLS` taken, and `WORK` done in nanoseconds."""


def new_arena(grids: int, nodes: int) -> Arena:
    """Return an empty arena with room for this many nodes over this many grids."""
    cells = np.empty(min(MAX_CELLS, 8 * MAX_AREA * MAX_PIECES + 800 * nodes * grids), np.int8)
    sprites = min(8 * nodes * grids, 4_000_000) + 4096
    return Arena(
        cells=cells,
        words=cells.view(np.int64),
        sprites=np.empty((sprites, 6), np.int32),
        digests=np.empty(sprites, np.int64),
        spans=np.empty((nodes + 1, grids + 1), np.int32),
        origins=np.empty((nodes, 5), np.int32),
        areas=np.empty(nodes, np.int32),
        members=np.empty((len(Nonterminal), nodes), np.int32),
        cheaper=np.zeros((len(Nonterminal), MAX_COST + 2), np.int32),
        seen=np.zeros(2 << nodes.bit_length(), np.int64),
        used=np.zeros(4, np.int64),
    )


ARENA = typeof(new_arena(1, 1))


@lean
def is_full(arena: Arena) -> bool:
    """Return whether the next node, or the next sprite of a draft, might not fit."""
    return bool(
        arena.used[NODES] + 2 >= len(arena.origins)
        or arena.used[SPRITES] + 2 * MAX_PIECES >= len(arena.sprites)
        or arena.used[CELLS] + 2 * MAX_AREA >= len(arena.cells)
    )


@compiled
def load(cells: NDArray[np.int8], sprites: NDArray[np.int32], index: int) -> Sprite:
    """Return a stored sprite, without copying it."""
    start, height, width = sprites[index, OFFSET], sprites[index, HEIGHT], sprites[index, WIDTH]
    return Sprite(
        cells[start : start + height * width].reshape(height, width),
        int(sprites[index, TOP]) + 0,
        int(sprites[index, LEFT]) + 0,
        int(sprites[index, VALUE]) + 0,
    )


@lean
def _bounds(cells: NDArray[np.int8]) -> tuple[int, int, int, int]:
    """Return the top, left, height and width of what is not clear."""
    height, width = cells.shape
    top, bottom, left, right = height, -1, width, -1
    for row in range(height):
        start = 0
        while start < width and cells[row, start] == CLEAR:
            start += 1
        if start < width:
            stop = width - 1
            while stop > right and cells[row, stop] == CLEAR:
                stop -= 1
            top, bottom, left, right = min(top, row), row, min(left, start), max(right, stop)
    return (top, left, bottom - top + 1, right - left + 1) if bottom >= 0 else (0, 0, 0, 0)


@lean
def _mix(digest: int, value: int) -> int:
    digest = (digest ^ value) * 0x2545F4914F6CDD1D
    return digest ^ ((digest >> 29) & 0x7FFFFFFFF)


@entry(ARENA, SPRITE, types.boolean, _nrt=False)
def draft(arena: Arena, sprite: Sprite, pictured: bool) -> None:
    """Append a sprite: trimmed to its bounding box if it is `pictured`, else without cells."""
    cells, sprites, used, source = arena.cells, arena.sprites, arena.used, sprite.cells
    top, left, height, width = _bounds(source) if pictured else (0, 0, 0, 0)
    index, start = used[SPRITES], used[CELLS]
    stop = start + (height * width + 7) // 8 * 8
    if stop > start:
        arena.words[stop // 8 - 1] = 0
    for row in range(height):
        for column in range(width):
            color = source[np.uint64(top + row), np.uint64(left + column)]
            cells[np.uint64(start + row * width + column)] = color
    nowhere = pictured and height == 0
    sprites[index, OFFSET], sprites[index, HEIGHT], sprites[index, WIDTH] = start, height, width
    sprites[index, TOP] = 0 if nowhere else sprite.top + top
    sprites[index, LEFT] = 0 if nowhere else sprite.left + left
    sprites[index, VALUE] = UNCOUNTED if pictured else sprite.value
    digest = 1
    for field in range(HEIGHT, VALUE + 1):
        digest = _mix(digest, sprites[index, field])
    for word in range(start // 8, stop // 8):
        digest = _mix(digest, arena.words[np.uint64(word)])
    arena.digests[index] = digest
    used[SPRITES], used[CELLS] = index + 1, stop
    used[WORK] += NANOSECONDS_PER_SPRITE + NANOSECONDS_PER_CELL * (source.size if pictured else 0)


@lean
def redraft(arena: Arena, index: int) -> None:
    """Append a stored sprite again, sharing its cells."""
    copy = arena.used[SPRITES]
    for field in range(VALUE + 1):
        arena.sprites[copy, field] = arena.sprites[index, field]
    arena.digests[copy] = arena.digests[index]
    arena.used[SPRITES] += 1


@lean
def _is_new(arena: Arena, kind: int) -> bool:
    """Record the draft's hash, and return whether it was unseen."""
    span, seen = arena.spans[arena.used[NODES]], arena.seen
    # A filter that keeps everything gives nothing new.
    digest = _mix(1, 2 + (Nonterminal.PIECES.value if kind == Nonterminal.KEPT else kind))
    for grid in range(1, len(span)):
        digest = _mix(digest, span[grid] - span[0])
    for index in range(span[0], span[-1]):
        digest = _mix(digest, arena.digests[index])
    slot = digest & (len(seen) - 1)
    digest |= 1
    while seen[slot]:
        if seen[slot] == digest:
            return False
        slot = (slot + 1) & (len(seen) - 1)
    seen[slot] = digest
    return True


@lean
def _note_main_color(arena: Arena, index: int) -> None:
    """Count a sprite's colors, one vectorised pass for each that it has."""
    start = np.uint64(arena.sprites[index, OFFSET])
    stop = start + np.uint64(arena.sprites[index, HEIGHT] * arena.sprites[index, WIDTH])
    present = 0
    for position in range(start, stop):
        present |= 1 << (arena.cells[position] & 15)
    present &= 0x3FF
    best = most = 0
    for color in range(10):
        if present >> color & 1:
            total = 1
            for position in range(start, stop if present != 1 << color else start):
                total += arena.cells[position] == color
            if total > most:
                best, most = color, total
    arena.sprites[index, VALUE] = best
    arena.used[WORK] += 20 + np.int64(stop - start)


@entry(ARENA, types.UniTuple(types.int64, 5), _nrt=False)
def commit(arena: Arena, origin: tuple[int, int, int, int, int]) -> bool:
    """Make the draft a node unless an equal one exists, and return whether it was made.

    The draft's row of `spans` must be filled in, and no node may cost less than one before it.
    """
    node, kind, cost = arena.used[NODES], origin[KIND], origin[COST]
    if not _is_new(arena, kind):
        return False
    arena.areas[node] = 0
    for index in range(arena.spans[node, 0], arena.spans[node, -1]):
        arena.areas[node] += arena.sprites[index, HEIGHT] * arena.sprites[index, WIDTH]
        if arena.sprites[index, VALUE] == UNCOUNTED:
            _note_main_color(arena, index)
    for field in range(5):
        arena.origins[node, field] = origin[field]
    arena.members[kind, arena.cheaper[kind, MAX_COST + 1]] = node
    for dearer in range(cost + 1, MAX_COST + 2):
        arena.cheaper[kind, dearer] += 1
    arena.used[NODES] = node + 1
    return True
