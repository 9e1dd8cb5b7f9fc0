"""Samplers that keep a grid's frame, and redraw what its panels, boxes or noise hold."""

from collections.abc import Sequence
from random import Random

import numpy as np
from scipy import ndimage

from dsl.geometry.box import Box
from dsl.geometry.panels import find_separator, panel_boxes
from dsl.types import Grid
from mining.generating.sampling.examples import (
    CLEAR,
    EIGHT,
    Cells,
    Example,
    cells_of,
    commonest,
    grid_of,
    per_example,
    window,
)
from mining.generating.sampling.layout import MOST_OBJECTS, areas, rearranged
from mining.generating.sampling.shapes import reshaped, shuffled


def retextured(example: Example, rng: Random) -> Cells | None:
    """Shuffle a grid that is noise already, and perhaps resize it and change its mix of colors."""
    if not example.is_noisy:
        return None
    cells = shuffled(example.cells, rng)
    if rng.random() < 0.5:
        return cells
    shape = example.new_shape(rng)
    drawn = rng.choices(cells.ravel().tolist(), k=shape[0] * shape[1])
    return np.array(drawn, np.int8).reshape(shape)


def replanted(example: Example, rng: Random) -> Cells | None:
    """Shuffle the noise, and put back elsewhere the parts that the program works on."""
    if not (example.run and (boxes := _worked_on(example))):
        return None
    noise = np.ones(example.cells.shape, bool)
    for box in boxes:
        noise[box] = False
    if noise.mean() < 0.3 or not example.is_noisy:
        return None
    drawn = rng.choices(example.cells[noise].tolist(), k=noise.size)
    cells = np.array(drawn, np.int8).reshape(noise.shape)
    for box in boxes:
        height, width = (part := example.cells[box]).shape
        top, left = rng.randint(0, len(cells) - height), rng.randint(0, len(cells[0]) - width)
        cells[top : top + height, left : left + width] = part
    return cells


def by_panel(example: Example, rng: Random) -> Cells | None:
    """Redraw the panels, deal them out again, or both. Some may come from other examples."""
    boxes = _panels(example)
    if len(boxes) < 2:
        return None
    cells = example.cells.copy()
    deals, redraws = rng.choice(((True, False), (False, True), (True, True)))
    parts = [example.cells[window(box)] for box in boxes]
    if example.peers and rng.random() < 0.4:
        pool = [peer.cells[window(box)] for peer in example.peers for box in _panels(peer)]
        parts = [
            rng.choice([part, *(one for one in pool if one.shape == part.shape)]) for part in parts
        ]
    if redraws:
        drawn = {part.tobytes() + bytes(part.shape): part for part in parts}
        drawn = {key: _redrawn(example, part, rng) for key, part in drawn.items()}
        parts = [drawn[part.tobytes() + bytes(part.shape)] for part in parts]
    if deals:
        rng.shuffle(parts)
    for box in boxes:
        at = next(at for at, one in enumerate(parts) if one.shape == (box.height, box.width))
        cells[window(box)] = parts.pop(at)
    return cells


def by_object(example: Example, rng: Random) -> Cells | None:
    """Redraw what the box of each object, or of all together, holds. Any frame stays."""
    cells, filled = example.cells.copy(), example.cells != example.background
    groups = ndimage.label(filled, EIGHT)[0] if rng.random() < 0.7 else filled.astype(int)
    for box in ndimage.find_objects(groups):
        old, new = example.cells[box], cells[box]
        while min(old.shape) > 2 and _has_frame(old):
            old, new = old[1:-1, 1:-1], new[1:-1, 1:-1]
        new[:] = _redrawn(example, old, rng)
    moved = rearranged(example.part(cells), rng) if rng.random() < 0.6 else None
    return cells if moved is None else moved


def regrown(example: Example, rng: Random) -> Cells | None:
    """Give each irregular area of one color a new shape where it stands. Regular ones stay."""
    large = [(sprite, box) for sprite, box in areas(example) if sprite.size > 4]
    if len(large) > MOST_OBJECTS:
        return None
    cells, seed = example.cells.copy(), rng.random()
    for sprite, box in large:
        part, made = cells[window(box)], reshaped(sprite, seed, in_place=True)
        part[sprite != CLEAR] = example.background
        np.copyto(part, made, where=(made != CLEAR) & (part == example.background))
    return cells


def _redrawn(example: Example, cells: Cells, rng: Random) -> Cells:
    """Return a part shuffled if it is noise, or else with its objects moved."""
    if not np.ptp(cells):
        return cells
    part = _part(example, grid_of(cells))
    if part.is_noisy:
        return shuffled(cells, rng)
    moved = rearranged(part, rng, reshape=rng.random() < 0.5)
    return cells if moved is None else moved


@per_example
def _part(example: Example, grid: Grid) -> Example:
    return example.part(cells := cells_of(grid), commonest(cells))


def _has_frame(cells: Cells) -> bool:
    return len(set(np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]]).tobytes())) == 1


@per_example
def _panels(example: Example) -> Sequence[Box]:
    """Return the boxes between separators or, in a long grid with none, its squares or halves."""
    grid = grid_of(example.cells)
    line = find_separator(grid)
    boxes = [box for row in panel_boxes(grid, line) for box in row]
    if len(boxes) > 1 and (
        line != example.background or len({(b.height, b.width) for b in boxes}) == 1
    ):
        return boxes
    short, long = sorted(example.cells.shape)
    size = short if long % short == 0 else long // 2
    if long == short or long % size:
        return []
    if len(grid) == long:
        return [Box.at((at, 0), (size, short)) for at in range(0, long, size)]
    return [Box.at((0, at), (short, size)) for at in range(0, long, size)]


@per_example
def _worked_on(example: Example) -> Sequence[tuple[slice, slice]]:
    """Return the boxes of what the program changes, or of what it cuts out, with a margin."""
    assert example.run
    cells, output = example.cells, np.array(example.run.pair.output, np.int8)
    if output.shape == cells.shape:
        used = output != cells
    elif (np.array(output.shape) <= cells.shape).all():
        views = np.lib.stride_tricks.sliding_window_view(cells, output.shape)
        used = np.zeros(cells.shape, bool)
        for start in np.argwhere((views == output).all(axis=(2, 3)))[:1]:
            used[window(Box.at(start, output.shape))] = True
    else:
        return []
    grown = ndimage.binary_dilation(used, EIGHT)
    boxes: list[tuple[slice, slice]] = ndimage.find_objects(ndimage.label(grown)[0])
    return boxes
