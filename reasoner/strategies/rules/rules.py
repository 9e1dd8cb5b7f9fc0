"""Painting rules, and what a rule pays when the pairs barely support it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from reasoner.effort import Budget
from reasoner.strategies.rules.covering import Feature
from reasoner.strategies.rules.examples import AlignedExamples
from reasoner.strategies.rules.writing import Step

RULE_COST = 2.0
LANDMARK_COST = 1.5
IDLE_COST = 2.0
ONE_PAIR_COST = 3.0
PLAIN = 6.5
"""What a rule that rests on one pair may cost before it is doubted all the more."""


@dataclass(frozen=True, eq=False)
class Rule:
    """A step that paints `region` as the outputs have it, save where rules above it paint.

    It may offer its region as a `landmark`, which cell rules beneath it can build on.
    """

    step: Step
    region: int
    cost: float
    landmark: Feature | None = None


class Proposer(Protocol):
    """A family of rules."""

    def propose(self, above: tuple[Rule, ...], settled: int) -> list[Rule]:
        """Return rules that explain more cells, given the rules above and the cells they paint."""


def weak_support_cost(examples: AlignedExamples, rule: Rule, settled: int) -> float:
    """Return the surcharge on a rule that rests on one pair, or paints nothing in a test input.

    Had that one pair been left out, the rule would not have been learnt and the pair would fail.
    """
    support = examples.support(rule.region & examples.changed & ~settled)
    alone = support < min(2, examples.support(examples.changed))
    idle = not all(rule.region & test for test in examples.tests)
    surcharge = alone * (ONE_PAIR_COST + 2 * max(rule.cost - PLAIN, 0))
    return surcharge + IDLE_COST * idle * (2 if support == len(examples.pairs) else 1)


@contextmanager
def limited(budget: Budget, share: float) -> Iterator[None]:
    """Let a block spend only a share of what is left of the budget."""
    allowed = budget.allowed
    budget.allowed = budget.spent + int(min(share, 1) * budget.left)
    try:
        yield
    finally:
        budget.allowed = allowed
