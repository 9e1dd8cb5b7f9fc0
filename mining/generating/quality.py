"""The checks that make some pairs and their program a task worth keeping."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

from dsl import ir
from dsl.color import COLORS
from dsl.programs import ProgramError, type_name
from dsl.task import Pair, Puzzle
from mining.generating.drafts import Cause, Limits, Rejected, difficulty_of, settled_once, task_of
from mining.generating.parents import Parent
from mining.generating.running import MeteredRunner, body_of, reproduces
from mining.generating.simplifying import without_a_part, without_a_step, without_dead_code
from reasoner.effort import Budget
from reasoner.interpreter.memoizing import MemoMeter
from reasoner.search.loop import Search
from reasoner.solution import Candidate
from reasoner.strategies.enumeration import warm_up
from reasoner.strategies.interface import Problem

RIVAL_WORK = 15_000
"""What the search may spend on looking for a simpler program."""


@dataclass(frozen=True)
class Tolerance:
    """Which dull pairs a task may have, because its parent has them."""

    unchanged: bool = False
    same_outputs: bool = False

    @classmethod
    def of(cls, pairs: Sequence[Pair]) -> Self:
        """Return what these pairs excuse."""
        unchanged = any(pair.input == pair.output for pair in pairs)
        return cls(unchanged, len({pair.output for pair in pairs}) < len(pairs))

    def fault(self, pair: Pair, others: Sequence[Pair], limits: Limits) -> Cause | None:
        """Return why a pair cannot join others. Even excused, dull pairs must be few."""
        if not limits.fits(pair):
            return Cause.TOO_LARGE
        if pair.input == pair.output and (not self.unchanged or Tolerance.of(others).unchanged):
            return Cause.UNCHANGED
        repeats = sum(pair.output == other.output for other in others)
        if repeats > self.same_outputs * len(others) // 2 or any(
            pair.input == other.input for other in others
        ):
            return Cause.SAME_OUTPUTS
        return None

    def require(self, pairs: Sequence[Pair], limits: Limits) -> None:
        """Reject pairs of which any has a fault."""
        for at, pair in enumerate(pairs):
            if cause := self.fault(pair, pairs[:at], limits):
                raise Rejected(cause)


@settled_once
def program_of(parent: Parent) -> tuple[ir.Body | None, str]:
    """Return a parent's body, less any idle step, and its text, less the comments on its grids."""
    if not (body := body_of(parent.program)):
        return None, parent.source
    body = pruned(body, parent.task.pairs)
    return body, ir.source_of(body)


def pruned(body: ir.Body, pairs: Sequence[Pair]) -> ir.Body:
    """Return a body without the steps that matter on none of its pairs."""
    trial = _Trial(without_dead_code(body), pairs)
    idle = (simpler for simpler in trial.without_steps if not trial.failures(simpler, 1))
    return pruned(simpler, pairs) if (simpler := next(idle, None)) else trial.body


def shows_every_part(body: ir.Body, pairs: Sequence[Pair]) -> bool:
    """Return whether each step of a body matters on two pairs, and each part of a step on one."""
    trial = _Trial(body, pairs)
    return all(len(trial.failures(one, 2)) == 2 for one in trial.without_steps) and all(
        trial.failures(one, 1) for one in without_a_part(body)
    )


def with_test_last(
    body: ir.Body | None, pairs: Sequence[Pair], difficulty: int
) -> tuple[Pair, ...]:
    """Return the pairs with one last that the others determine, or reject them.

    It is determined if no simpler program fits the others and disagrees on it: neither one that is
    an edit away from the body, nor one that a short search finds. Nor may its input be the
    only one with a color that the body names.
    """
    unfit = {pair for pair in pairs if pair.input == pair.output}
    if body:
        trial = _Trial(body, pairs)
        for simpler in dict.fromkeys((*trial.without_steps, *without_a_part(body))):
            wrong = trial.failures(simpler, 2)
            if not wrong and simpler in trial.without_steps:
                raise Rejected(Cause.IDLE_STEP)
            unfit.update(wrong if len(wrong) == 1 else ())
        for color in named_colors(body):
            showing = [pair for pair in pairs if any(color in row for row in pair.input)]
            unfit.update(showing if len(showing) == 1 else ())
    test = next((pair for pair in reversed(pairs) if pair not in unfit), None)
    if test is None:
        raise Rejected(Cause.AMBIGUOUS)
    ordered = (*(pair for pair in pairs if pair is not test), test)
    for rival in _rivals(task_of(ordered).puzzle):
        disagrees = rival.outputs not in ((test.output,), (None,))
        if disagrees and rival.program and difficulty_of(rival.program.source) <= difficulty:
            raise Rejected(Cause.AMBIGUOUS)
    return ordered


def _rivals(puzzle: Puzzle) -> list[Candidate]:
    """Return the programs that the first turns of the search fit to a puzzle, unranked."""
    warm_up()
    budget = Budget(RIVAL_WORK)
    search = Search(puzzle, Problem(puzzle, RIVAL_WORK), budget)
    for _ in search.turns():
        if budget.exhausted or search.verifier.fits:
            break
    return [fit.candidate for fit in search.verifier.fits]


def named_colors(body: ir.Body) -> list[int]:
    """Return the colors that a body names."""
    names = ir.names_in(body)
    return [int(color) for color in COLORS if color.name in names]


class _Trial:
    """Tries simpler bodies on a body's pairs, the cheapest first, and allows them as much work."""

    def __init__(self, body: ir.Body, pairs: Sequence[Pair]) -> None:
        self._meter = MemoMeter(Budget(0), limit=0)
        runner = MeteredRunner(body, meter=self._meter)
        runs = [runner(pair.input) for pair in pairs]
        if [run and run.pair for run in runs] != list(pairs):
            raise Rejected(Cause.PROGRAM_FAILS)
        self.body, self._runs = body, sorted(filter(None, runs), key=lambda run: run.work)
        values = {ir.INPUT.id: pairs[0].input, **self._runs[-1].variables}
        types = {name: type_name(value) for name, value in values.items()}
        self.without_steps = without_a_step(body, tuple(types.items()))

    def failures(self, simpler: ir.Body, most: int) -> list[Pair]:
        """Return the first few pairs that it does not give."""
        try:
            runner = MeteredRunner(simpler, meter=self._meter)
        except ProgramError:  # The edit has left something that is no program.
            return [run.pair for run in self._runs[:most]]
        wrong = (
            pair for pair, _, work in self._runs if not reproduces(runner, (pair,), 2 * work + 500)
        )
        return list(islice(wrong, most))
