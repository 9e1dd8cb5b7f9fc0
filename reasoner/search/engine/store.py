"""The bank's memory: flat arrays that hold each distinct value once.

A node is one expression's value on every grid of the puzzle: a run of sprites per grid. Sprites
are drafted at the end of the arrays, and then either committed as a node or discarded.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reasoner.search.engine.kinds import Kind
from reasoner.search.engine.sprite import CLEAR, MAX_AREA, Sprite, compiled, lean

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


class Store(NamedTuple):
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


def new_store(grids: int, nodes: int) -> Store:
    """Return an empty store with room for this many nodes over this many grids."""
    cells = np.empty(min(MAX_CELLS, 8 * MAX_AREA * MAX_PIECES + 800 * nodes * grids), np.int8)
    sprites = min(8 * nodes * grids, 4_000_000) + 4096
    return Store(
        cells=cells,
        words=cells.view(np.int64),
        sprites=np.empty((sprites, 6), np.int32),
        digests=np.empty(sprites, np.int64),
        spans=np.empty((nodes + 1, grids + 1), np.int32),
        origins=np.empty((nodes, 5), np.int32),
        areas=np.empty(nodes, np.int32),
        members=np.empty((len(Kind), nodes), np.int32),
        cheaper=np.zeros((len(Kind), MAX_COST + 2), np.int32),
        seen=np.zeros(2 << nodes.bit_length(), np.int64),
        used=np.zeros(4, np.int64),
    )


@lean
def is_full(store: Store) -> bool:
    """Return whether the next node, or the next sprite of a draft, might not fit."""
    return bool(
        store.used[NODES] + 2 >= len(store.origins)
        or store.used[SPRITES] + 2 * MAX_PIECES >= len(store.sprites)
        or store.used[CELLS] + 2 * MAX_AREA >= len(store.cells)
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


@lean
def draft(store: Store, sprite: Sprite, pictured: bool) -> None:
    """Append a sprite: trimmed to its bounding box if it is `pictured`, else without cells."""
    cells, sprites, used, source = store.cells, store.sprites, store.used, sprite.cells
    top, left, height, width = _bounds(source) if pictured else (0, 0, 0, 0)
    index, start = used[SPRITES], used[CELLS]
    stop = start + (height * width + 7) // 8 * 8
    if stop > start:
        store.words[stop // 8 - 1] = 0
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
        digest = _mix(digest, store.words[np.uint64(word)])
    store.digests[index] = digest
    used[SPRITES], used[CELLS] = index + 1, stop
    used[WORK] += NANOSECONDS_PER_SPRITE + NANOSECONDS_PER_CELL * (source.size if pictured else 0)


@lean
def redraft(store: Store, index: int) -> None:
    """Append a stored sprite again, sharing its cells."""
    copy = store.used[SPRITES]
    for field in range(VALUE + 1):
        store.sprites[copy, field] = store.sprites[index, field]
    store.digests[copy] = store.digests[index]
    store.used[SPRITES] += 1


@lean
def _is_new(store: Store, kind: int) -> bool:
    """Record the draft's hash, and return whether it was unseen."""
    span, seen = store.spans[store.used[NODES]], store.seen
    # A filter that keeps everything gives nothing new.
    digest = _mix(1, 2 + (Kind.PIECES.value if kind == Kind.KEPT else kind))
    for grid in range(1, len(span)):
        digest = _mix(digest, span[grid] - span[0])
    for index in range(span[0], span[-1]):
        digest = _mix(digest, store.digests[index])
    slot = digest & (len(seen) - 1)
    digest |= 1
    while seen[slot]:
        if seen[slot] == digest:
            return False
        slot = (slot + 1) & (len(seen) - 1)
    seen[slot] = digest
    return True


@lean
def _note_main_color(store: Store, index: int) -> None:
    """Count a sprite's colors, one vectorised pass for each that it has."""
    start = np.uint64(store.sprites[index, OFFSET])
    stop = start + np.uint64(store.sprites[index, HEIGHT] * store.sprites[index, WIDTH])
    present = 0
    for position in range(start, stop):
        present |= 1 << (store.cells[position] & 15)
    present &= 0x3FF
    best = most = 0
    for color in range(10):
        if present >> color & 1:
            total = 1
            for position in range(start, stop if present != 1 << color else start):
                total += store.cells[position] == color
            if total > most:
                best, most = color, total
    store.sprites[index, VALUE] = best
    store.used[WORK] += 20 + np.int64(stop - start)


@lean
def commit(store: Store, origin: tuple[int, int, int, int, int]) -> bool:
    """Make the draft a node unless an equal one exists, and return whether it was made.

    The draft's row of `spans` must be filled in, and no node may cost less than one before it.
    """
    node, kind, cost = store.used[NODES], origin[KIND], origin[COST]
    if not _is_new(store, kind):
        return False
    store.areas[node] = 0
    for index in range(store.spans[node, 0], store.spans[node, -1]):
        store.areas[node] += store.sprites[index, HEIGHT] * store.sprites[index, WIDTH]
        if store.sprites[index, VALUE] == UNCOUNTED:
            _note_main_color(store, index)
    for field in range(5):
        store.origins[node, field] = origin[field]
    store.members[kind, store.cheaper[kind, MAX_COST + 1]] = node
    for dearer in range(cost + 1, MAX_COST + 2):
        store.cheaper[kind, dearer] += 1
    store.used[NODES] = node + 1
    return True
