"""Replay's one entry point."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from dsl.primitives.patches import get_shape
from dsl.programs import ProgramError
from dsl.task import Puzzle, keeps_shape
from reasoner.effort import Budget
from reasoner.hints import Hint, Hints
from reasoner.replay.recombining import recombine
from reasoner.replay.record import LEAD_BITS, Replayed
from reasoner.replay.refitting import refit
from reasoner.replay.untrusted import replay_apart
from reasoner.replay.writing import program_of

SANDBOX_SHARE = 0.3
REFITTING_SHARE = 0.45
"""Each share is of what is left by then. Recombining gets the rest."""

WORTH_RECOMBINING = 0.2
"""If the best find gains less, the work is better left to the search."""

FAVORED = 20
MAX_EXACT = 3


def replay(puzzle: Puzzle, hints: Hints, budget: Budget) -> Iterator[Replayed]:
    """Yield programs made from the hints' leads that seem to reproduce every training pair."""
    aligned = keeps_shape(puzzle)
    leads = [lead for lead in hints.leads if _keeps_shape(lead) or not aligned]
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
    if finds and not exact and finds[0].gain > WORTH_RECOMBINING:
        with budget.part(budget.left) as recombining:
            yield from recombine(puzzle, finds, favored, recombining)


def _keeps_shape(lead: Hint) -> bool:
    return get_shape(lead.pair.input) == get_shape(lead.pair.output)
