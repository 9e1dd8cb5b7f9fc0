"""The inner loop of the enumeration: apply every operator to every operand of the right cost."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numba import types
from numba.typed import List
from numpy.typing import NDArray

from reasoner.strategies.enumeration.kernels.arena import (
    ARENA,
    CELLS,
    HEIGHT,
    LEFT,
    MAX_PIECES,
    NODES,
    SPRITES,
    TOP,
    WIDTH,
    WORK,
    Arena,
    commit,
    draft,
    is_full,
    load,
    redraft,
)
from reasoner.strategies.enumeration.kernels.nonterminals import Mode, Nonterminal, Selection
from reasoner.strategies.enumeration.kernels.sprite import (
    CLEAR,
    KERNEL,
    MAX_AREA,
    UNDEFINED,
    Kernel,
    Sprite,
    blank,
    compiled,
    entry,
    inlined,
    lean,
    scalar,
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

KERNELS = types.ListType(KERNEL)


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


@entry()
def no_kernels() -> Kernels:
    """Return an empty list of kernels."""
    return List.empty_list(KERNEL)


@entry(KERNELS, KERNEL)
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
        if rule == Selection.RAREST or rule == Selection.COMMONEST:
            merit = 0
            for other in range(count):
                merit += measures[other] == measures[index]
        if rule == Selection.LOWEST or rule == Selection.RAREST:
            merit = -merit
        if index == 0 or merit > best_merit:
            best, best_merit = measures[index], merit
    return best


@compiled
def _draft_pieces(arena: Arena, whole: Sprite, labels: Sprite) -> bool:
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
        if is_full(arena):
            return False
        piece = Sprite(cells, whole.top + top, whole.left + left, 0)
        draft(arena, piece, True)
    return True


@inlined
def _draft_results(arena: Arena, kernel: Kernel, code: Code, first: int, second: int) -> bool:
    """Draft an operator's result on every grid, and return whether it is defined on all."""
    cells, sprites, spans, used = arena.cells, arena.sprites, arena.spans, arena.used
    filters = Mode.KEEP.value <= code.mode <= Mode.PICK.value
    pictured = code.result < Nonterminal.COLOR.value
    measures = np.empty(MAX_PIECES, np.int64)
    for grid in range(spans.shape[1] - 1):
        spans[used[NODES], grid] = used[SPRITES]
        start, stop = spans[first, grid], spans[first, grid + 1]
        other = load(cells, sprites, spans[second, grid])
        if is_full(arena):
            return False
        if code.mode == Mode.COUNT:
            draft(arena, scalar(other, stop - start), False)
            continue
        for index in range(start, stop):
            if is_full(arena):
                return False
            operand = load(cells, sprites, index)
            if operand.cells.size == 0 and code.first < Nonterminal.COLOR.value:
                if code.result != Nonterminal.OBJECT:
                    return False
                draft(arena, operand, True)
                continue
            result = kernel(operand, other, code.option)
            used[WORK] += NANOSECONDS_PER_CALL + 2 * code.weight * operand.cells.size
            if result.value == UNDEFINED or result.cells.size > MAX_AREA:
                return False
            if code.result == Nonterminal.GRID and result.cells.size == 0:
                return False
            if filters:
                measures[index - start] = result.value
            elif code.mode == Mode.APPLY:
                draft(arena, result, pictured)
            elif not _draft_pieces(arena, operand, result):
                return False
        if code.mode == Mode.PICK and start == stop:
            return False
        if filters:
            wanted = _wanted(measures, stop - start, code.rule)
            for index in range(start, stop):
                if (measures[index - start] == wanted) != (code.mode == Mode.DROP):
                    redraft(arena, index)
                    if code.mode == Mode.PICK:
                        break
    spans[used[NODES], -1] = used[SPRITES]
    return True


@compiled
def _union(arena: Arena, start: int, stop: int) -> Sprite:
    """Return a run of objects as one. Where they overlap the highest color shows, as in the DSL."""
    sprites = arena.sprites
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
        piece = load(arena.cells, sprites, index)
        for row in range(piece.cells.shape[0]):
            for column in range(piece.cells.shape[1]):
                place = np.uint64(piece.top - top + row), np.uint64(piece.left - left + column)
                cells[place] = max(cells[place], piece.cells[row, column])
        arena.used[WORK] += 40 + piece.cells.size
    return Sprite(cells, top, left, 0)


@compiled
def _draft_unions(arena: Arena, span: NDArray[np.int32]) -> bool:
    """Draft the union of a list's pieces on every grid."""
    for grid in range(len(span) - 1):
        arena.spans[arena.used[NODES], grid] = arena.used[SPRITES]
        union = _union(arena, span[grid], span[grid + 1])
        if union.value == UNDEFINED or is_full(arena):
            return False
        draft(arena, union, True)
    arena.spans[arena.used[NODES], -1] = arena.used[SPRITES]
    return True


@lean
def _shows_anything(arena: Arena, start: int) -> bool:
    """Return whether any sprite from this one on has cells."""
    index = start
    while index < arena.used[SPRITES] and not arena.sprites[index, HEIGHT]:
        index += 1
    return bool(index < arena.used[SPRITES])


@inlined
def apply(arena: Arena, kernel: Kernel, code: Code, origin: tuple[int, int, int, int]) -> None:
    """Store an operator's result if it is new. A list also gives the union of its pieces."""
    operator, first, second, cost = origin
    used = arena.used
    sprites, cells = used[SPRITES], used[CELLS]
    used[WORK] += NANOSECONDS_PER_NODE
    kind = code.result
    drafted = _draft_results(arena, kernel, code, first, second)
    drafted = drafted and (kind >= Nonterminal.COLOR.value or _shows_anything(arena, sprites))
    if drafted and Nonterminal.PIECES.value <= kind <= Nonterminal.IMAGES.value:
        span = arena.spans[used[NODES]].copy()
        longest = 0
        for grid in range(len(span) - 1):
            longest = max(longest, span[grid + 1] - span[grid])
        # Lists of one piece would only repeat what is done with the piece itself.
        if longest > 1:
            drafted = commit(arena, (operator, first, second, kind, cost))
            if drafted:
                sprites, cells = used[SPRITES], used[CELLS]
        kind = Nonterminal.OBJECT.value
        drafted = drafted and _draft_unions(arena, span)
    if not (drafted and commit(arena, (operator, first, second, kind, cost))):
        used[SPRITES], used[CELLS] = sprites, cells


@lean
def _delay(arena: Arena, node: int, weight: int) -> int:
    """Return the cost added for working on a node: a bit for each doubling of the time it takes."""
    spans, areas = arena.spans, arena.areas
    usual = SLOW * (SPRITE_AREA * (spans.shape[1] - 1) + 4 * areas[0])
    time = SPRITE_AREA * (spans[node, -1] - spans[node, 0]) + (3 + weight) * np.int64(areas[node])
    delay = 0
    while delay < MAX_DELAY and time > usual << delay:
        delay += 1
    return delay


@inlined
def _apply_to_level(
    arena: Arena, kernel: Kernel, code: Code, operator: int, cost: int, limit: int
) -> bool:
    """Apply an operator wherever the result has this cost, and return whether that was finished."""
    members, cheaper = arena.members, arena.cheaper
    for share in range(cost - code.cost + 1):
        for delay in range(min(MAX_DELAY, cost - code.cost - share) + 1):
            rest = cost - code.cost - share - delay
            for right in range(cheaper[code.second, share], cheaper[code.second, share + 1]):
                for left in range(cheaper[code.first, rest], cheaper[code.first, rest + 1]):
                    first, second = members[code.first, left] + 0, members[code.second, right] + 0
                    if (
                        _delay(arena, first, code.weight * (code.first > Nonterminal.GRID.value))
                        != delay
                    ):
                        continue
                    if arena.used[WORK] >= limit or is_full(arena):
                        return False
                    apply(arena, kernel, code, (operator, first, second, cost))
    return True


@entry(ARENA, KERNELS, types.int64[:, ::1], types.int64, types.int64, types.int64)
def grow(
    arena: Arena, kernels: Kernels, codes: NDArray[np.int64], cost: int, start: int, limit: int
) -> int:
    """Store the values of exactly this cost, from operator `start` on, until `WORK` is `limit`.

    Returns the first operator left unfinished, which is `len(codes)` if the level is complete.
    """
    for operator in range(start, len(codes)):
        row = codes[operator]
        code = Code(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8])
        if not _apply_to_level(arena, kernels[code.kernel], code, operator, cost, limit):
            return operator
    return len(codes)
