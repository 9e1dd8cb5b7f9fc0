"""Reuse: retrieved programs that cannot run under the meter are tried whole, in the sandbox."""

from collections.abc import Iterator
from contextlib import suppress

from dsl import ir
from dsl.programs import Program, ProgramError
from reasoner.effort import Budget
from reasoner.interpreter import is_meterable
from reasoner.sandbox import Limits, Sandbox
from reasoner.solution import Candidate
from reasoner.strategies.adaptation import applicable_hints
from reasoner.strategies.adaptation.colors import ColorRoles
from reasoner.strategies.adaptation.variants import first_variants
from reasoner.strategies.interface import Problem

SOLVER = "replay"
TRIAL_WORK = 2500

_SANDBOX = Sandbox(Limits(cpu_seconds=1))


def propose(problem: Problem, budget: Budget) -> Iterator[Candidate]:
    """Yield the programs that reproduce the pairs, once their colors are assigned anew."""
    roles = ColorRoles(problem.analysis)
    for rank, hint in enumerate(applicable_hints(problem)):
        if budget.exhausted:
            return
        for variant in () if is_meterable(hint.program) else first_variants(rank, hint, roles):
            with suppress(ProgramError):
                yield from _verified(ir.program_of(variant.lines), hint.source, problem, budget)


def _verified(
    program: Program, source: str, problem: Problem, budget: Budget
) -> Iterator[Candidate]:
    puzzle = problem.puzzle
    # Work cannot be counted in the sandbox, so it is estimated.
    work = TRIAL_WORK + program.length * problem.analysis.cells // len(puzzle.inputs) // 2
    if budget.spend(work) and _SANDBOX.verify(program, puzzle.train):
        budget.spend(work * len(puzzle.inputs))
        outputs = tuple(outcome.grid for outcome in _SANDBOX.run(program, puzzle.test_inputs))
        yield Candidate(SOLVER, outputs, program, True, (source,))
