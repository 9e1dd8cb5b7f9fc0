"""Painting rules, and what a rule pays for when the pairs barely support it."""

from dataclasses import dataclass
from typing import Protocol

from reasoner.induction.covering import Feature
from reasoner.induction.study import Comparison
from reasoner.induction.writing import Step

RULE_COST = 2.0
ONE_PAIR_COST = 6.0
IDLE_COST = 2.0


@dataclass(frozen=True)
class Rule:
    """A step that paints `region` as the outputs have it, save where rules above it paint.

    A cell rule also offers its region as a `landmark`, which other rules may build on.
    """

    step: Step
    region: int
    cost: float
    landmark: Feature | None = None


class Proposer(Protocol):
    """A family of rules."""

    def propose(self, above: tuple[Rule, ...], settled: int) -> list[Rule]:
        """Return rules that explain more cells, given the rules above and the cells they paint."""


def doubt(study: Comparison, region: int, gained: int) -> float:
    """Return the surcharge on a rule that rests on one pair, or paints nothing in a test input."""
    support = study.board.spread(gained)
    alone = support < min(2, study.board.spread(study.changed))
    idle = not all(region & test for test in study.tests)
    return ONE_PAIR_COST * alone + IDLE_COST * idle * (2 if support == study.pair_count else 1)
