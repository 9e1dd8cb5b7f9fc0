"""Replay's one entry point."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from dsl.primitives.patches import get_shape
from dsl.programs import ProgramError
from dsl.task import Puzzle
from reasoner.effort import Budget
from reasoner.hints import Hint, Hints
from reasoner.replay.assembling import assemble
from reasoner.replay.painting import paint
from reasoner.replay.record import LEAD_BITS, Replayed
from reasoner.replay.refitting import refit
from reasoner.replay.untrusted import replay_apart
from reasoner.replay.writing import program_of
from reasoner.search.views import keeps_size

SANDBOX_SHARE = 0.3
REFITTING_SHARE = 0.55
ASSEMBLY_SHARE = 0.3
"""Each share is of what is left by then. Painting rules get the rest."""

WORTH_ASSEMBLING, WORTH_PAINTING = 0.2, 0.33
"""If the best find gains less, the work is better left to the search."""

FAVORED = 20
MAX_EXACT = 3


def replay(puzzle: Puzzle, hints: Hints, budget: Budget) -> Iterator[Replayed]:
    """Yield programs made from the hints' leads that seem to reproduce every training pair."""
    aligned = keeps_size(puzzle)
    leads = [lead for lead in hints.leads if _keeps_size(lead) or not aligned]
    if untrusted := [lead for lead in leads if not lead.trusted]:
        with budget.part(SANDBOX_SHARE * budget.left) as apart:
            yield from replay_apart(puzzle, untrusted, apart)
    if trusted := [lead for lead in leads if lead.trusted]:
        # Lines that ran one by one may still be refused as a program. The search goes on.
        with suppress(ProgramError):
            yield from _replay_here(puzzle, trusted, frozenset(hints.functions[:FAVORED]), budget)


def _replay_here(
    puzzle: Puzzle, leads: Sequence[Hint], favored: frozenset[str], budget: Budget
) -> Iterator[Replayed]:
    with budget.part(REFITTING_SHARE * budget.left) as refitting:
        finds = refit(puzzle, leads, refitting)
    exact = [find for find in finds if find.exact]
    for find in exact[:MAX_EXACT]:
        yield Replayed.using([find], program_of(find), LEAD_BITS)
    gain = finds[0].gain if finds and not exact else 0
    if gain > WORTH_ASSEMBLING and not budget.exhausted:
        with budget.part(ASSEMBLY_SHARE * budget.left) as assembling:
            yield from assemble(puzzle, finds, favored, assembling)
    if gain > WORTH_PAINTING:
        yield from paint(puzzle, finds, budget)


def _keeps_size(lead: Hint) -> bool:
    return get_shape(lead.pair.input) == get_shape(lead.pair.output)
