"""Invariants: what holds in all of a task's runs, and so should in a new one.

This is dynamic invariant detection, over the grids and over the program's variables. It stands in
for the preconditions that nobody wrote down: that there is one marker, say, and that it is inside.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain

import numpy as np

from dsl.task import Pair
from mining.generating.facts import grid_facts, pair_facts, variable_facts
from mining.generating.running import Run, Runner, reproduces
from mining.generating.sampling.examples import Cells, clumping, commonest
from mining.generating.symmetries import (
    HALF_TURNED,
    ORIENTATIONS,
    SAME_COLORS,
    UPRIGHT,
    Orientation,
    transformed_pair,
)

SLACK = 1.7
"""How many times smaller or larger than in any example a share of the cells may be."""
CLUMPING_SLACK, IRREGULARITY_SLACK = 0.1, 0.25
WORK_SLACK = 6


class Invariants:
    """Tests a new input, and then the program's run on it, against some trusted runs."""

    def __init__(self, runner: Runner, runs: Sequence[Run], free_colors: Sequence[int]) -> None:
        inputs = [np.array(run.pair.input, np.int8) for run in runs]
        self._runner = runner
        self._allowance = WORK_SLACK * max(run.work for run in runs) + 5_000
        self._of_inputs = _common(map(grid_facts, inputs))
        self._of_runs = _common(map(_run_facts, runs))
        self._clumping = list(map(clumping, inputs))
        self._irregularity = max(map(_irregularity, inputs))
        self._filled = list(map(_filled, inputs))
        self._changed = [_changed(run.pair) for run in runs]

        def commutes(orientation: Orientation, palette: tuple[int, ...] = SAME_COLORS) -> bool:
            pairs = tuple(transformed_pair(run.pair, orientation, palette) for run in runs)
            return reproduces(runner, pairs, self._allowance)

        left_right, up_down, diagonal = ORIENTATIONS[2:5]
        mirrors = [one for one in (left_right, up_down) if commutes(one)]
        self.orientations: Sequence[Orientation] = (UPRIGHT, *mirrors)
        """Those under which the program acts alike."""
        if len(mirrors) == 2:
            self.orientations = ORIENTATIONS if commutes(diagonal) else ORIENTATIONS[:4]
        swaps = dict(zip(free_colors, free_colors[::-1], strict=True))
        palette = tuple(swaps.get(color, color) for color in SAME_COLORS)
        self.free_colors = free_colors if commutes(UPRIGHT, palette) else ()
        """Those that can be exchanged without the program acting otherwise."""
        turn = HALF_TURNED if len(mirrors) == 2 else self.orientations[-1]
        self._disguise = (turn, palette if self.free_colors else SAME_COLORS)

    def run(self, cells: Cells) -> Run | None:
        """Return the program's run on an input, if both keep every invariant."""
        low, high = min(self._clumping) - CLUMPING_SLACK, max(self._clumping) + 2 * CLUMPING_SLACK
        if not (low <= clumping(cells) <= high and _is_near(_filled(cells), self._filled)):
            return None
        if _irregularity(cells) > self._irregularity + IRREGULARITY_SLACK:
            return None
        if not self._of_inputs.issubset(grid_facts(cells)):
            return None
        run = self._runner(tuple(map(tuple, cells.tolist())), self._allowance)
        if not (run and _is_near(_changed(run.pair), self._changed)):
            return None
        return (
            run if self._of_runs.issubset(_run_facts(run)) and not self._breaks_ties(run) else None
        )

    def _breaks_ties(self, run: Run) -> bool:
        """Return whether the output hangs on reading order or color numbers, as no example did."""
        disguised = transformed_pair(run.pair, *self._disguise)
        return disguised != run.pair and not reproduces(self._runner, (disguised,), self._allowance)


def _run_facts(run: Run) -> Iterable[Hashable]:
    given, made = np.array(run.pair.input, np.int8), np.array(run.pair.output, np.int8)
    return chain(
        pair_facts(given, made),
        grid_facts(made),
        variable_facts(run.variables, run.pair.input, commonest(given)),
    )


def _common(facts: Iterable[Iterable[Hashable]]) -> set[Hashable]:
    return set.intersection(*map(set, facts))


def _filled(cells: Cells) -> float:
    return float((cells != commonest(cells)).mean())


def _irregularity(cells: Cells) -> float:
    """Return the share of the rows and columns that repeat no other. It is low in a lattice."""
    return sum(len({line.tobytes() for line in side}) for side in (cells, cells.T)) / sum(
        cells.shape
    )


def _changed(pair: Pair) -> float:
    """Return the share of the cells that change, or that of the output that is filled."""
    given, made = np.array(pair.input, np.int8), np.array(pair.output, np.int8)
    return float((given != made).mean()) if given.shape == made.shape else _filled(made)


def _is_near(share: float, seen: Sequence[float]) -> bool:
    return min(seen) / SLACK <= share <= max(seen) * SLACK
