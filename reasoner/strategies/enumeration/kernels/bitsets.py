"""Values compared with the training outputs, one bit per output cell."""

from typing import NamedTuple

import numpy as np
from numba import types
from numpy.typing import NDArray

from reasoner.strategies.enumeration.kernels.arena import (
    ARENA,
    HEIGHT,
    LEFT,
    OFFSET,
    TOP,
    WIDTH,
    Arena,
)
from reasoner.strategies.enumeration.kernels.sprite import CLEAR, compiled, entry

Bits = NDArray[np.uint64]

ONE = np.uint64(1)
OWN_COLORS = ANYWHERE = -1
"""In place of a paint and of a region."""

MASK, PAINT, REGION, COST, GAIN, DIGEST = range(6)


class Targets(NamedTuple):
    """The training outputs, end to end, each starting on a word of its own."""

    cells: NDArray[np.int8]
    layout: NDArray[np.int64]
    """Per pair: its first bit, its height and its width."""


class Masks(NamedTuple):
    """Nodes, cheapest first, as they lie on the training outputs."""

    covers: Bits
    """Per node: the cells it lies on."""
    rights: Bits
    """Per node: those of them where it has the output's color."""
    costs: NDArray[np.int64]


ROW, ROWS = types.uint64[::1], types.uint64[:, ::1]
TARGETS = types.NamedTuple((types.int8[::1], types.int64[:, ::1]), Targets)
MASKS = types.NamedTuple((ROWS, ROWS, types.int64[::1]), Masks)


@entry(ARENA, types.int32[::1], TARGETS, ROWS, ROWS)
def lay_out(
    arena: Arena, nodes: NDArray[np.int32], targets: Targets, covers: Bits, rights: Bits
) -> int:
    """Set the bits of grids or objects, and return the work done in nanoseconds."""
    cells, sprites, spans = arena.cells, arena.sprites, arena.spans
    wanted, layout = targets
    work = 0
    for index in range(len(nodes)):
        for pair in range(len(layout)):
            sprite = spans[nodes[index], pair]
            top, left, width = sprites[sprite, TOP], sprites[sprite, LEFT], sprites[sprite, WIDTH]
            start, stop = max(0, -left), min(width, layout[pair, 2] - left)
            for row in range(max(0, -top), min(sprites[sprite, HEIGHT], layout[pair, 1] - top)):
                source = sprites[sprite, OFFSET] + row * width
                target = layout[pair, 0] + (top + row) * layout[pair, 2] + left
                for column in range(start, stop):
                    color = cells[np.uint64(source + column)]
                    if color != CLEAR:
                        place = np.uint64(target + column)
                        word, bit = place >> np.uint64(6), place & np.uint64(63)
                        covers[index, word] |= ONE << bit
                        rights[index, word] |= np.uint64(color == wanted[place]) << bit
                work += 3 + 2 * max(0, stop - start)
            work += 20
    return work + 8 * covers.size


@compiled
def count(bits: np.uint64) -> int:
    """Return how many bits are set. The compiler makes this one instruction."""
    total = 0
    while bits:
        bits &= bits - ONE
        total += 1
    return total


@compiled
def _merit(gain: int, cost: int, needed: int) -> float:
    """Return what a layer is worth. One that finishes the job beats any that does not."""
    return 1e6 - cost if gain == needed else gain / (cost + 6.0)


@compiled
def _enter(
    best: NDArray[np.int64], merits: NDArray[np.float64], layer: tuple[int, ...], needed: int
) -> float:
    """Put a layer among the best, in place of a worse one. Return the merit now needed to enter."""
    slot = int(merits.argmin())
    for other in range(len(best)):
        if merits[other] > 0 and layer[GAIN] < needed and best[other, DIGEST] == layer[DIGEST]:
            slot = other
    merit = _merit(layer[GAIN], layer[COST], needed)
    if merit > merits[slot]:
        merits[slot] = merit
        for field in range(len(layer)):
            best[slot, field] = layer[field]
    return float(merits.min())


@entry(MASKS, MASKS, MASKS, ROW, ROW, types.int64, types.int64[:, ::1])
def best_layers(
    masks: Masks,
    paints: Masks,
    regions: Masks,
    uncovered: Bits,
    wrong: Bits,
    reach: int,
    best: NDArray[np.int64],
) -> int:
    """Fill `best` with layers that fix many `wrong` cells and spoil none that is `uncovered`.

    A layer is a mask, painted in its own colors or with a paint, anywhere or only in a region, at
    a cost of up to `reach`. Returns the work done in nanoseconds.
    """
    covers, own, shades, areas = masks.covers, masks.rights, paints.rights, regions.covers
    words = len(wrong)
    busy = np.flatnonzero(wrong)
    needed = 0
    for word in busy:
        needed += count(wrong[word])
    merits, bar = np.zeros(len(best)), 0.0
    fixes, spoils, spoiled = (
        np.empty(words, np.uint64),
        np.empty(words, np.uint64),
        np.empty(words, np.int64),
    )
    steps = 0
    for mask in range(len(covers)):
        if masks.costs[mask] > reach:
            break
        overlap = 0
        for word in busy:
            overlap += count(covers[mask, word] & wrong[word])
        steps += 4 + len(busy)
        for paint in range(OWN_COLORS, len(shades)):
            cost = masks.costs[mask] + (paints.costs[paint] if paint >= 0 else 0)
            if cost > reach or _merit(overlap, cost, needed) <= bar:
                break
            ceiling = 0
            for word in busy:
                right = shades[paint, word] if paint >= 0 else own[mask, word]
                fixes[word] = covers[mask, word] & wrong[word] & right
                ceiling += count(fixes[word])
            steps += 4 + len(busy)
            if _merit(ceiling, cost, needed) <= bar:
                continue
            faults = 0
            for place in range(words):
                right = shades[paint, place] if paint >= 0 else own[mask, place]
                spoils[faults] = covers[mask, place] & uncovered[place] & ~right
                spoiled[faults] = place
                faults += int(spoils[faults] != 0)
            steps += words
            for region in range(len(areas)) if faults else range(ANYWHERE, 0):
                total = cost + (regions.costs[region] if faults else 0)
                if total > reach or _merit(ceiling, total, needed) <= bar:
                    break
                fault = 0
                while fault < faults and not spoils[fault] & areas[region, spoiled[fault]]:
                    fault += 1
                steps += 3 + fault
                if fault < faults:
                    continue
                gain = digest = 0
                for word in busy:
                    fixed = fixes[word] & areas[region, word] if faults else fixes[word]
                    gain, digest = gain + count(fixed), digest * 1_000_003 + int(np.int64(fixed))
                steps += len(busy)
                if _merit(gain, total, needed) > bar:
                    bar = _enter(best, merits, (mask, paint, region, total, gain, digest), needed)
    return 2 * steps
