"""Replaying leads from models and strangers: whole, recolored, and only in the sandbox."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from dsl.extensions.selection import box_area
from dsl.programs import ENTRY, Program, ProgramError
from dsl.task import Puzzle
from reasoner.effort import Budget
from reasoner.hints import Hint
from reasoner.replay.palette import Palette
from reasoner.replay.record import LEAD_BITS, Replayed
from reasoner.replay.variants import Variant, openings
from reasoner.replay.writing import function_source
from reasoner.sandbox import Limits, Sandbox

TRIAL_WORK = 2500

_SANDBOX = Sandbox(Limits(cpu_seconds=1))


def replay_apart(puzzle: Puzzle, leads: Sequence[Hint], budget: Budget) -> Iterator[Replayed]:
    """Yield the leads that reproduce the pairs once their colors are cast anew."""
    palette = Palette(puzzle)
    for rank, lead in enumerate(leads):
        if budget.exhausted:
            return
        for variant in openings(rank, lead, palette):
            with suppress(ProgramError):
                yield from _verified(variant, puzzle, budget)


def _verified(variant: Variant, puzzle: Puzzle, budget: Budget) -> Iterator[Replayed]:
    program = Program(function_source(ENTRY, variant.lines, "O") + "\n")
    # Work cannot be counted in the sandbox, so it is estimated.
    work = TRIAL_WORK + program.length * box_area(puzzle.inputs[0]) // 2
    if budget.spend(work) and _SANDBOX.verify(program, puzzle.train):
        budget.spend(work * len(puzzle.inputs))
        outputs = tuple(outcome.grid for outcome in _SANDBOX.run(program, puzzle.test_inputs))
        yield Replayed(program, LEAD_BITS + variant.bits, (variant.lead.source,), outputs)
