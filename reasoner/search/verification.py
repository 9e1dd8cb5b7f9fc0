"""Verification: each hypothesis is printed as a program, and run on the real puzzle's pairs."""

from dsl import ir
from dsl.extensions.selection import box_area
from dsl.primitives.patches import get_shape
from dsl.programs import Program, ProgramError
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.interpreter import metered_run
from reasoner.search.ranking import Fit
from reasoner.search.reductions import Reduction
from reasoner.solution import Candidate
from reasoner.strategies.interface import Hypothesis, Reused, Strategy
from reasoner.strategies.reuse import SANDBOX, sandbox_work

PRINTING_WORK = 250
"""For each statement of a program."""

BORROWED_CODE_WORK = 500_000
"""The most that one run of a program with stored code in it may take."""

HOPELESS_COST = 20
"""A hypothesis this much dearer than its strategy's best fit is not worth running."""


class Verifier:
    """The programs that reproduce a puzzle's training pairs, and the nearest miss."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle, self._budget = puzzle, budget
        self._tried: set[ir.Body] = set()
        self._fewest_errors = sum(_errors(pair.input, pair.output) for pair in puzzle.train)
        self.fits: list[Fit] = []
        self.miss: Candidate | None = None
        """The unverified program with the fewest wrong cells, if it beats doing nothing."""

    @property
    def has_any(self) -> bool:
        """Whether there is a fit or a miss."""
        return bool(self.fits or self.miss)

    def offer(self, hypothesis: Hypothesis, strategy: Strategy, reduction: Reduction) -> None:
        """Run a hypothesis for a reduced puzzle, and keep it if it is good."""
        cost = reduction.cost + hypothesis.cost
        if any(
            one.strategy == strategy.name and one.cost + HOPELESS_COST < cost for one in self.fits
        ):
            return
        body = reduction.lift(hypothesis)
        if body in self._tried:
            return
        self._tried.add(body)
        self._budget.spend(PRINTING_WORK * len(body))
        try:
            program = ir.program_of(body)
        except ProgramError:  # Lines that ran one by one may still be refused as a program.
            return
        borrowed, errors = bool(hypothesis.sources), 0
        for pair in self._puzzle.train:
            errors += _errors(self._run(program, pair.input, borrowed), pair.output)
            if errors and errors >= self._fewest_errors:
                return
        outputs = tuple(self._run(program, grid, borrowed) for grid in self._puzzle.test_inputs)
        candidate = Candidate(strategy.solver, outputs, program, not errors, hypothesis.sources)
        if errors:
            self.miss, self._fewest_errors = candidate, errors
        else:
            self.fits.append(Fit(candidate, strategy.name, body, cost, reduction.name))

    def offer_reused(self, reused: Reused, strategy: Strategy) -> None:
        """Run a stored program in the sandbox, and keep it if it fits."""
        program, puzzle = reused.program, self._puzzle
        self._budget.spend(sandbox_work(puzzle.inputs))
        if SANDBOX.verify(program, puzzle.train):
            outputs = tuple(outcome.grid for outcome in SANDBOX.run(program, puzzle.test_inputs))
            candidate = Candidate(strategy.solver, outputs, program, True, reused.sources)
            self.fits.append(Fit(candidate, strategy.name))

    def _run(self, program: Program, grid: Grid, borrowed: bool) -> Grid | None:
        self._budget.spend(100 + program.length * (20 + box_area(grid) // 4))
        if borrowed:
            return metered_run(program, grid, Budget(BORROWED_CODE_WORK))
        try:
            return program.run(grid)
        except ProgramError:
            return None


def _errors(attempt: Grid | None, goal: Grid) -> int:
    """Return how many cells are wrong. A grid of the wrong size is all wrong."""
    if attempt is None or get_shape(attempt) != get_shape(goal):
        return box_area(goal)
    rows = zip(attempt, goal, strict=True)
    return sum(a != b for row in rows if row[0] != row[1] for a, b in zip(*row, strict=True))
