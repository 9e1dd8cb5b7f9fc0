"""Invariants: what holds in all of a task's runs, and so should in a new one.

This is dynamic invariant detection, over the grids and over the program's variables. It stands in
for the preconditions that nobody wrote down: that there is one marker, say, and that it is inside.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence

import numpy as np

from dsl.types import Grid
from mining.generating.facts import GRID_FACTS, PAIR_FACTS, side_facts, variable_facts
from mining.generating.running import Run, Runner, reproduces
from mining.generating.sampling.examples import Cells, cells_of, clumping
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


class _Common:
    """The facts that some examples share, by the function that finds them."""

    def __init__(
        self, finders: Iterable[Callable[..., Iterable[Hashable]]], *arguments: Sequence[object]
    ) -> None:
        self._facts = {find: set.intersection(*map(set, map(find, *arguments))) for find in finders}

    def hold(self, *arguments: object) -> bool:
        """Return whether another example has them all."""
        return all(facts.issubset(find(*arguments)) for find, facts in self._facts.items() if facts)


class Invariants:
    """Tests a new input, and then the program's run on it, against some trusted runs."""

    def __init__(self, runner: Runner, runs: Sequence[Run], free_colors: Sequence[int]) -> None:
        inputs = [cells_of(run.pair.input) for run in runs]
        outputs = [cells_of(run.pair.output) for run in runs]
        self._runner = runner
        self._allowance = WORK_SLACK * max(run.work for run in runs) + 5_000
        self._of_inputs = _Common(GRID_FACTS, inputs)
        self._of_outputs = _Common(GRID_FACTS, outputs)
        self._of_pairs = _Common(PAIR_FACTS, inputs, outputs)
        self._of_variables = _Common([variable_facts], [run.variables for run in runs], inputs)
        self._of_sides = [
            set.intersection(
                *(
                    side_facts(given.shape[axis], made.shape[axis])
                    for given, made in zip(inputs, outputs, strict=True)
                )
            )
            for axis in (0, 1)
        ]
        self._clumping = list(map(clumping, inputs))
        # On a few cells, clumping is mostly chance.
        self._slack = max(CLUMPING_SLACK, (2 * max(one.size for one in inputs)) ** -0.5)
        self._irregularity = max(map(_irregularity, inputs))
        self._filled = list(map(_filled, inputs))
        self._changed = list(map(_changed, inputs, outputs))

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

    def has_texture(self, cells: Cells) -> bool:
        """Return whether a grid is about as full, as clumped and as regular as the inputs."""
        low, high = min(self._clumping) - self._slack, max(self._clumping) + 2 * self._slack
        return (
            _is_near(_filled(cells), self._filled)
            and low <= clumping(cells) <= high
            and _irregularity(cells) <= self._irregularity + IRREGULARITY_SLACK
        )

    def run(self, grid: Grid) -> Run | None:
        """Return the program's run on an input, if both keep every invariant."""
        given = cells_of(grid)
        if not (self._of_inputs.hold(given) and (run := self._runner(grid, self._allowance))):
            return None
        made = cells_of(run.pair.output)
        holds = (
            _is_near(_changed(given, made), self._changed)
            and self._keeps_sizes(given, made)
            and self._of_pairs.hold(given, made)
            and self._of_outputs.hold(made)
            and self._of_variables.hold(run.variables, given)
        )
        return run if holds and not self._breaks_ties(run) else None

    def _keeps_sizes(self, given: Cells, made: Cells) -> bool:
        """Return whether the output's size follows in some way that fits all the examples."""
        own = map(side_facts, given.shape, made.shape)
        return all(
            ways & shared or not shared for ways, shared in zip(own, self._of_sides, strict=True)
        )

    def _breaks_ties(self, run: Run) -> bool:
        """Return whether the output hangs on reading order or color numbers, as no example did."""
        disguised = transformed_pair(run.pair, *self._disguise)
        return disguised != run.pair and not reproduces(self._runner, (disguised,), self._allowance)


def _filled(cells: Cells) -> float:
    return 1 - int(np.bincount(cells.ravel()).max()) / cells.size


def _irregularity(cells: Cells) -> float:
    """Return the share of the rows and columns that repeat no other. It is low in a lattice."""
    return sum(len({line.tobytes() for line in side}) for side in (cells, cells.T)) / sum(
        cells.shape
    )


def _changed(given: Cells, made: Cells) -> float:
    """Return the share of the cells that change, or that of the output that is filled."""
    return float((given != made).mean()) if given.shape == made.shape else _filled(made)


def _is_near(share: float, seen: Sequence[float]) -> bool:
    return min(seen) / SLACK <= share <= max(seen) * SLACK
