"""Symmetry detection by cross-correlation: a grid against itself turned, mirrored and shifted.

A map sends the cell `p` to `matrix @ p + offset`. The grid is padded with unknown cells to twice
its size and taken as a torus, so one Fourier transform scores every offset of a matrix.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy import fft
from numpy.typing import NDArray

from dsl.geometry.orientations import SAME, Matrix, turned
from dsl.types import Vector

Cells: TypeAlias = NDArray[np.int64]
UNKNOWN = -1


@dataclass(frozen=True)
class SelfMap:
    """One way to lay a grid over itself."""

    matrix: Matrix
    offset: Vector

    def images(self, cells: Cells) -> Cells:
        """Return, for each cell, the color of the cell it is sent to; unknown off the grid."""
        side = _side(cells)
        rows, columns = turned(self.matrix, *np.indices(cells.shape))
        at = (rows + self.offset[0]) % side, (columns + self.offset[1]) % side
        return np.asarray(_padded(cells)[at])


@dataclass(frozen=True)
class Agreement:
    """Scores of all maps, indexed by matrix and offset. Rare colors weigh more than common ones."""

    matrices: Sequence[Matrix]
    agreed: Cells
    """The weight of the known cells that land on their own color."""
    compared: Cells
    """The weight of the known cells that land on a known cell."""
    reached: Cells
    """How many of the wanted cells land on a known cell."""
    total: int
    """The weight of all cells that count."""

    @property
    def share(self) -> NDArray[np.float64]:
        """The part of what is compared that agrees."""
        return self.agreed / np.maximum(self.compared, 1)

    def ranked(self, allowed: NDArray[np.bool_], merit: Cells) -> Iterator[SelfMap]:
        """Yield the allowed maps by falling merit; among equals, the shortest shift first."""
        side = self.agreed.shape[1]
        which, rows, columns = np.nonzero(allowed)
        length = np.minimum(rows, side - rows) + np.minimum(columns, side - columns)
        for at in np.lexsort((length, -merit[allowed])):
            yield SelfMap(self.matrices[which[at]], (int(rows[at]), int(columns[at])))


def agreement(
    cells: Cells, matrices: Sequence[Matrix], wanted: NDArray[np.bool_], focus: Cells | None = None
) -> Agreement:
    """Return how well each map agrees with a grid, counting each cell `focus` times."""
    side, known = _side(cells), cells != UNKNOWN
    colors, counts = np.unique(cells[known], return_counts=True)
    weights = 1 + np.rint(4 * np.log(known.sum() / counts))
    planes = cells == colors[:, None, None]
    weighted = planes * weights[:, None, None] * (1 if focus is None else focus)
    here = fft.fft2(np.concatenate([weighted, wanted[None]]), (side, side)).conj()
    there = fft.rfft2(planes, (side, side))
    all_here, all_there = here[:-1].sum(axis=0), there.sum(axis=0)
    frequencies = np.indices(all_there.shape)
    spectra = []
    for a, b, c, d in matrices:
        at = turned((a, c, b, d), *frequencies)
        same = (here[:-1, at[0], at[1]] * there).sum(axis=0)
        spectra.append([same, all_here[at] * all_there, here[-1][at] * all_there])
    scores = np.rint(fft.irfft2(np.array(spectra), (side, side))).astype(np.int64)
    if SAME in matrices:
        scores[matrices.index(SAME), :, 0, 0] = 0
    return Agreement(matrices, scores[:, 0], scores[:, 1], scores[:, 2], int(weighted.sum()))


def _side(cells: Cells) -> int:
    return 2 * int(max(cells.shape))


def _padded(cells: Cells) -> Cells:
    padded = np.full((_side(cells),) * 2, UNKNOWN)
    padded[: cells.shape[0], : cells.shape[1]] = cells
    return padded
