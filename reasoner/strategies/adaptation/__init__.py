"""Adaptation: local search over the programs of similar tasks, then composition of their parts."""

from collections.abc import Iterator

from dsl.primitives.patches import get_shape
from reasoner.effort import Budget
from reasoner.hints import Hint
from reasoner.strategies.adaptation.local_search import adapt
from reasoner.strategies.interface import Hypothesis, Problem

LOCAL_SEARCH_SHARE = 0.45

WORTH_COMPOSING = 0.2
"""If the best partial solution gains less, the work is better left to the other strategies."""

WHOLE_PROGRAM_COST = 14.0
"""What a stored program costs before its rank and its edits: about a short enumerated one."""

MAX_EXACT = 3


def propose(problem: Problem, budget: Budget) -> Iterator[Hypothesis]:
    """Yield programs made from the hints' own that seem to reproduce every training pair."""
    hints = (hint for hint in applicable_hints(problem) if hint.trusted)
    with budget.part(LOCAL_SEARCH_SHARE * budget.left) as part:
        found = adapt(problem.analysis, hints, part)
    exact = [one for one in found if one.exact]
    for one in exact[:MAX_EXACT]:
        yield Hypothesis(one.body, WHOLE_PROGRAM_COST + one.cost, one.variant.sources)
    if found and not exact and found[0].gain > WORTH_COMPOSING:
        from reasoner.strategies.adaptation.composition import compose  # It imports numba.

        yield from compose(problem, found, budget)


def applicable_hints(problem: Problem) -> Iterator[Hint]:
    """Yield the retrieved programs, but for those that resize a grid if the puzzle never does."""
    for hint in problem.hints.leads:
        resizes = get_shape(hint.pair.input) != get_shape(hint.pair.output)
        if not (resizes and problem.analysis.keeps_shape):
            yield hint
