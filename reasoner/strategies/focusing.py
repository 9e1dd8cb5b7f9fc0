"""Focused enumeration: short runs, each under the grammar of a few tasks that resemble the puzzle.

The number of expressions grows exponentially with their cost, so several small grammars reach
programs that one large one cannot, in the same work.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import log2

from more_itertools import chunked, flatten

from dsl import ir
from reasoner.effort import Budget
from reasoner.grammar import focused
from reasoner.strategies import enumeration
from reasoner.strategies.interface import Hypothesis, Problem

TASKS_AT_ONCE = 2
RUN_WORK, LEAST_WORK = 70_000, 40_000

NAMING_COST = 4
"""The bits that it takes to name the first grammar. Each doubling of the place adds one."""


def propose(problem: Problem, budget: Budget) -> Iterator[Hypothesis]:
    """Yield exact programs, cheapest first. A later call goes on with the next tasks."""
    nearest = problem.hints.usage.nearest if problem.hints.usage else {}
    groups = problem.workspace.setdefault(propose, enumerate(chunked(nearest, TASKS_AT_ONCE), 1))
    found: list[Hypothesis] = []
    while budget.left >= LEAST_WORK and not budget.exhausted and (group := next(groups, None)):
        place, sources = group
        grammar = focused(problem.grammar, set(flatten(map(nearest.__getitem__, sources))))
        own = replace(problem, grammar=grammar, allowance=2 * RUN_WORK)
        with budget.part(RUN_WORK) as part:
            exact = [one for one in enumeration.propose(own, part) if not one.errors]
        naming = NAMING_COST + log2(place)
        found += (
            Hypothesis(ir.flatten(one.body, hoist=True), one.cost + naming, tuple(sources))
            for one in exact
        )
    yield from sorted(found, key=lambda one: one.cost)
