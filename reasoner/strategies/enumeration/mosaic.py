"""Outputs that are several grids side by side."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import product

import numpy as np

from dsl import ir
from dsl.types import Grid
from reasoner.strategies.enumeration.bank import Bank
from reasoner.strategies.enumeration.kernels.arena import HEIGHT, OFFSET, WIDTH
from reasoner.strategies.enumeration.kernels.nonterminals import Nonterminal
from reasoner.strategies.enumeration.layers import Assembly

MAX_BLOCKS = 5
MAX_GRIDS = 1500
BLOCK_COST = 1


def mosaics(bank: Bank, outputs: Sequence[Grid]) -> Iterator[Assembly]:
    """Yield each way to cut all outputs into equal blocks that are all grids of the bank."""
    pictures = [np.array(grid, np.int8) for grid in outputs]
    nodes = bank.nodes(Nonterminal.GRID)[:MAX_GRIDS]
    sides = np.stack([bank.field(nodes, field)[:, : len(pictures)] for field in (HEIGHT, WIDTH)], 2)
    shapes = np.array([picture.shape for picture in pictures])
    for cuts in product(range(1, MAX_BLOCKS + 1), repeat=2):
        if cuts == (1, 1) or (shapes % cuts).any():
            continue
        fitting = nodes[(sides == shapes // cuts).all(axis=(1, 2))]
        areas = (shapes // cuts).prod(axis=1)
        # Blocks of a cell or two can be found for anything.
        if not len(fitting) or areas.max() < 3:
            continue
        by_cells = {_cells(bank, node, areas): node for node in fitting[::-1]}
        keys = (b"".join(_block(each, cuts, *at) for each in pictures) for at in np.ndindex(cuts))
        blocks = [by_cells.get(key, -1) for key in keys]
        if -1 not in blocks:
            yield _joined(bank, np.array(blocks).reshape(cuts))


def _cells(bank: Bank, node: int, areas: np.ndarray) -> bytes:
    starts = bank.arena.sprites[bank.arena.spans[node, : len(areas)], OFFSET]
    spans = zip(starts, starts + areas, strict=True)
    return b"".join(bank.arena.cells[start:stop].tobytes() for start, stop in spans)


def _block(picture: np.ndarray, cuts: tuple[int, ...], row: int, column: int) -> bytes:
    return picture.reshape(cuts[0], -1, cuts[1], picture.shape[1] // cuts[1])[
        row, :, column
    ].tobytes()


def _joined(bank: Bank, table: np.ndarray) -> Assembly:
    beside, below = (partial(ir.call, name) for name in ("horizontal_concat", "vertical_concat"))
    rows = [reduce(beside, map(bank.expression, row)) for row in table]
    cost = int(bank.costs(np.unique(table)).sum()) + BLOCK_COST * table.size
    return Assembly(reduce(below, rows), cost, 0, tuple(table.ravel()))
