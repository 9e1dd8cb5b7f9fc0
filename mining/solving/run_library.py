"""The programs that a run has verified so far, for its other tasks to try and to learn from."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property

from dsl.primitives.colors import palette
from dsl.primitives.patches import get_shape
from dsl.programs import AnyProgram
from dsl.task import Pair, Puzzle, Task
from mining.retrieval.decontamination import CopyFinder
from mining.retrieval.features import by_size
from mining.retrieval.marks import Marks, marks_of
from mining.solving.results import TaskResult
from reasoner.ensemble import author
from reasoner.hints import Hint
from reasoner.llm_solvers.attribution import solver_name
from reasoner.llm_solvers.conversation import LATER
from reasoner.solution import Attempt

REUSED = "reused program"
TRIED = 5
LEAST_OVERLAP = 0.4
"""How many programs a task tries, and the share of traits that their tasks must have in common."""


@dataclass(frozen=True)
class Solved:
    """A puzzle of the run, and the convincing program that answered it."""

    task_id: str
    puzzle: Puzzle
    attempt: Attempt
    program: AnyProgram

    @property
    def solver(self) -> str:
        """The solver that an answer names if this program makes it for another task."""
        model = author(self.attempt)
        return solver_name(REUSED, model) if model else REUSED

    @property
    def debts(self) -> tuple[str, ...]:
        """The tasks that such an answer owes something to."""
        return (self.task_id, *self.attempt.hints)

    def hint(self, progress: float) -> Hint:
        """Return the program as a hint for a task on which it got this far."""
        reason = f"solved in this run, and takes a pair {progress:.0%} of the way"
        return Hint(self.task_id, progress, (reason,), self.program, by_size(self.puzzle.train)[0])

    @cached_property
    def traits(self) -> frozenset[Hashable]:
        """What all its training pairs have in common."""
        return _traits(self.puzzle)

    @cached_property
    def marks(self) -> Marks:
        """What tells its copies."""
        puzzle = self.puzzle
        return marks_of(
            Task("", puzzle.train, puzzle.test_inputs, (None,) * len(puzzle.test_inputs))
        )


class RunLibrary:
    """Holds what the search and the first conversations solved.

    Later stages add nothing, so their prompts are the same however often the run is resumed.
    """

    def __init__(self) -> None:
        self._solved: dict[str, Solved] = {}

    def add(self, result: TaskResult) -> None:
        """Take a result's program, if it is convincing."""
        if not result.convincing:
            return
        task, first = result.task, result.attempts[0][0]
        if first.program and not first.solver.startswith((LATER, REUSED)):
            self._solved[task.id] = Solved(task.id, task.puzzle, first, first.program)

    def nearest(self, puzzle: Puzzle, withheld: Collection[str]) -> list[Solved]:
        """Return the few most like a puzzle, less its copies and the heirs of `withheld` tasks."""
        traits = _traits(puzzle)

        def overlap(one: Solved) -> float:
            return len(traits & one.traits) / max(1, len(traits | one.traits))

        alike = [one for one in self._solved.copy().values() if overlap(one) >= LEAST_OVERLAP]
        alike = [one for one in alike if set(one.attempt.hints).isdisjoint(withheld)]
        alike = sorted(alike, key=lambda one: (-overlap(one), one.task_id))[:TRIED]
        copies = CopyFinder([one.marks for one in alike]).copies_of(puzzle) if alike else ()
        return [one for position, one in enumerate(alike) if position not in copies]


def _traits(puzzle: Puzzle) -> frozenset[Hashable]:
    """Return what holds of every pair. Colors count, since a program is tried as it stands."""
    each = [frozenset(_pair_traits(pair)) for pair in puzzle.train]
    return frozenset.intersection(*each) if each else frozenset()


def _pair_traits(pair: Pair) -> Iterator[Hashable]:
    before, after = get_shape(pair.input), get_shape(pair.output)
    yield "grows", after[0] > before[0], after[1] > before[1], after == before
    yield "scale", after[0] / before[0], after[1] / before[1]
    yield "gains", palette(pair.output) - palette(pair.input)
    yield "loses", palette(pair.input) - palette(pair.output)
    if before == after:
        rows = zip(pair.input, pair.output, strict=True)
        changes = {cell for both in rows for cell in zip(*both, strict=True) if cell[0] != cell[1]}
        yield from (("paints", new) for _, new in changes)
