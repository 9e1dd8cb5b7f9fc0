"""The inner loop of the enumeration: apply every operator to every operand of the right cost."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numba import njit, types
from numba.typed import List
from numpy.typing import NDArray

from reasoner.search.engine.kinds import Kind, Mode, Rule
from reasoner.search.engine.sprite import (
    CLEAR,
    KERNEL,
    MAX_AREA,
    UNDEFINED,
    Kernel,
    Sprite,
    blank,
    compiled,
    lean,
    scalar,
)
from reasoner.search.engine.store import (
    CELLS,
    HEIGHT,
    LEFT,
    MAX_PIECES,
    NODES,
    SPRITES,
    TOP,
    WIDTH,
    WORK,
    Store,
    commit,
    draft,
    is_full,
    load,
    redraft,
)

NANOSECONDS_PER_CALL = 120
NANOSECONDS_PER_NODE = 500

MAX_DELAY = 3
SLOW = 3
"""Work this many times that of a simple pass over the stage is put off by one level."""

SPRITE_AREA = 200
"""Handling one more sprite takes as long as a pass over this many cells."""

Kernels: TypeAlias = Any
"""A compiled list of kernels. They are called through it so that each compiles, and is cached,
on its own."""


class Code(NamedTuple):
    """An operator as numbers. `grow` takes a table with one such row per operator."""

    kernel: int
    option: int
    mode: int
    rule: int
    first: int
    second: int
    result: int
    cost: int
    weight: int


@compiled
def no_kernels() -> Kernels:
    """Return an empty list of kernels."""
    return List.empty_list(KERNEL)


@njit(types.void(types.ListType(KERNEL), KERNEL), cache=True)  # type: ignore[untyped-decorator]
def add_kernel(kernels: Kernels, kernel: Kernel) -> None:
    """Append a kernel to the list."""
    kernels.append(kernel)


@lean
def _wanted(measures: NDArray[np.int64], count: int, rule: int) -> int:
    """Return the value that a rule picks among the first `count` measures. The earliest wins."""
    if rule >= 0:
        return rule
    best, best_merit = 0, 0
    for index in range(count):
        merit = measures[index]
        if rule == Rule.RAREST or rule == Rule.COMMONEST:
            merit = 0
            for other in range(count):
                merit += measures[other] == measures[index]
        if rule == Rule.LOWEST or rule == Rule.RAREST:
            merit = -merit
        if index == 0 or merit > best_merit:
            best, best_merit = measures[index], merit
    return best


@compiled
def _draft_pieces(store: Store, whole: Sprite, labels: Sprite) -> bool:
    """Draft one object per label. `labels.value` is how many there are."""
    if labels.value > MAX_PIECES:
        return False
    height, width = whole.cells.shape
    boxes = np.empty((labels.value, 4), np.int64)
    for box in boxes:
        box[0], box[1], box[2], box[3] = height, width, 0, 0
    for row in range(height):
        for column in range(width):
            owner = labels.cells[row, column]
            if owner != CLEAR:
                boxes[owner, 0] = min(boxes[owner, 0], row)
                boxes[owner, 1] = min(boxes[owner, 1], column)
                boxes[owner, 2] = row
                boxes[owner, 3] = max(boxes[owner, 3], column)
    for label in range(labels.value):
        top, left = boxes[label, 0], boxes[label, 1]
        cells = blank(boxes[label, 2] - top + 1, boxes[label, 3] - left + 1)
        for row in range(cells.shape[0]):
            for column in range(cells.shape[1]):
                if labels.cells[top + row, left + column] == label:
                    cells[row, column] = whole.cells[top + row, left + column]
        if is_full(store):
            return False
        piece = Sprite(cells, whole.top + top, whole.left + left, 0)
        draft(store, piece, True)
    return True


@compiled
def _draft_results(store: Store, kernel: Kernel, code: Code, first: int, second: int) -> bool:
    """Draft an operator's result on every grid, and return whether it is defined on all."""
    cells, sprites, spans, used = store.cells, store.sprites, store.spans, store.used
    filters = Mode.KEEP.value <= code.mode <= Mode.PICK.value
    pictured = code.result < Kind.COLOR.value
    measures = np.empty(MAX_PIECES, np.int64)
    for grid in range(spans.shape[1] - 1):
        spans[used[NODES], grid] = used[SPRITES]
        start, stop = spans[first, grid], spans[first, grid + 1]
        other = load(cells, sprites, spans[second, grid])
        if is_full(store):
            return False
        if code.mode == Mode.COUNT:
            draft(store, scalar(other, stop - start), False)
            continue
        for index in range(start, stop):
            if is_full(store):
                return False
            operand = load(cells, sprites, index)
            if operand.cells.size == 0 and code.first < Kind.COLOR.value:
                if code.result != Kind.OBJECT:
                    return False
                draft(store, operand, True)
                continue
            result = kernel(operand, other, code.option)
            used[WORK] += NANOSECONDS_PER_CALL + 2 * code.weight * operand.cells.size
            if result.value == UNDEFINED or result.cells.size > MAX_AREA:
                return False
            if code.result == Kind.GRID and result.cells.size == 0:
                return False
            if filters:
                measures[index - start] = result.value
            elif code.mode == Mode.APPLY:
                draft(store, result, pictured)
            elif not _draft_pieces(store, operand, result):
                return False
        if code.mode == Mode.PICK and start == stop:
            return False
        if filters:
            wanted = _wanted(measures, stop - start, code.rule)
            for index in range(start, stop):
                if (measures[index - start] == wanted) != (code.mode == Mode.DROP):
                    redraft(store, index)
                    if code.mode == Mode.PICK:
                        break
    spans[used[NODES], -1] = used[SPRITES]
    return True


@compiled
def _union(store: Store, start: int, stop: int) -> Sprite:
    """Return a run of objects as one. Where they overlap the highest color shows, as in the DSL."""
    sprites = store.sprites
    top, left, bottom, right = 1 << 20, 1 << 20, -1 << 20, -1 << 20
    for index in range(start, stop):
        if sprites[index, HEIGHT]:
            top, left = min(top, sprites[index, TOP]), min(left, sprites[index, LEFT])
            bottom = max(bottom, sprites[index, TOP] + sprites[index, HEIGHT])
            right = max(right, sprites[index, LEFT] + sprites[index, WIDTH])
    height, width = max(0, bottom - top), max(0, right - left)
    if height * width > MAX_AREA:
        return Sprite(blank(0, 0), 0, 0, UNDEFINED)
    cells = blank(height, width)
    for index in range(start, stop):
        piece = load(store.cells, sprites, index)
        for row in range(piece.cells.shape[0]):
            for column in range(piece.cells.shape[1]):
                place = np.uint64(piece.top - top + row), np.uint64(piece.left - left + column)
                cells[place] = max(cells[place], piece.cells[row, column])
        store.used[WORK] += 40 + piece.cells.size
    return Sprite(cells, top, left, 0)


@compiled
def _draft_unions(store: Store, span: NDArray[np.int32]) -> bool:
    """Draft the union of a list's pieces on every grid."""
    for grid in range(len(span) - 1):
        store.spans[store.used[NODES], grid] = store.used[SPRITES]
        union = _union(store, span[grid], span[grid + 1])
        if union.value == UNDEFINED or is_full(store):
            return False
        draft(store, union, True)
    store.spans[store.used[NODES], -1] = store.used[SPRITES]
    return True


@lean
def _shows_anything(store: Store, start: int) -> bool:
    """Return whether any sprite from this one on has cells."""
    index = start
    while index < store.used[SPRITES] and not store.sprites[index, HEIGHT]:
        index += 1
    return bool(index < store.used[SPRITES])


@compiled
def apply(store: Store, kernel: Kernel, code: Code, origin: tuple[int, int, int, int]) -> None:
    """Store an operator's result if it is new. A list also gives the union of its pieces."""
    operator, first, second, cost = origin
    used = store.used
    sprites, cells = used[SPRITES], used[CELLS]
    used[WORK] += NANOSECONDS_PER_NODE
    kind = code.result
    drafted = _draft_results(store, kernel, code, first, second)
    drafted = drafted and (kind >= Kind.COLOR.value or _shows_anything(store, sprites))
    if drafted and Kind.PIECES.value <= kind <= Kind.IMAGES.value:
        span = store.spans[used[NODES]].copy()
        longest = 0
        for grid in range(len(span) - 1):
            longest = max(longest, span[grid + 1] - span[grid])
        # Lists of one piece would only repeat what is done with the piece itself.
        if longest > 1:
            drafted = commit(store, (operator, first, second, kind, cost))
            if drafted:
                sprites, cells = used[SPRITES], used[CELLS]
        kind = Kind.OBJECT.value
        drafted = drafted and _draft_unions(store, span)
    if not (drafted and commit(store, (operator, first, second, kind, cost))):
        used[SPRITES], used[CELLS] = sprites, cells


@lean
def _delay(store: Store, node: int, weight: int) -> int:
    """Return the cost added for working on a node: a bit for each doubling of the time it takes."""
    spans, areas = store.spans, store.areas
    usual = SLOW * (SPRITE_AREA * (spans.shape[1] - 1) + 4 * areas[0])
    time = SPRITE_AREA * (spans[node, -1] - spans[node, 0]) + (3 + weight) * np.int64(areas[node])
    delay = 0
    while delay < MAX_DELAY and time > usual << delay:
        delay += 1
    return delay


@compiled
def _apply_to_level(
    store: Store, kernel: Kernel, code: Code, operator: int, cost: int, limit: int
) -> bool:
    """Apply an operator wherever the result has this cost, and return whether that was finished."""
    members, cheaper = store.members, store.cheaper
    for share in range(cost - code.cost + 1):
        for delay in range(min(MAX_DELAY, cost - code.cost - share) + 1):
            rest = cost - code.cost - share - delay
            for right in range(cheaper[code.second, share], cheaper[code.second, share + 1]):
                for left in range(cheaper[code.first, rest], cheaper[code.first, rest + 1]):
                    first, second = members[code.first, left] + 0, members[code.second, right] + 0
                    if _delay(store, first, code.weight * (code.first > Kind.GRID.value)) != delay:
                        continue
                    if store.used[WORK] >= limit or is_full(store):
                        return False
                    apply(store, kernel, code, (operator, first, second, cost))
    return True


@compiled
def grow(
    store: Store, kernels: Kernels, codes: NDArray[np.int64], cost: int, start: int, limit: int
) -> int:
    """Store the values of exactly this cost, from operator `start` on, until `WORK` is `limit`.

    Returns the first operator left unfinished, which is `len(codes)` if the level is complete.
    """
    for operator in range(start, len(codes)):
        row = codes[operator]
        code = Code(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8])
        if not _apply_to_level(store, kernels[code.kernel], code, operator, cost, limit):
            return operator
    return len(codes)
