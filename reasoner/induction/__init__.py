"""Strategies that induce small rules over the properties of cells and objects."""

from reasoner.induction.painting import rule_programs, simple_rule_programs
from reasoner.induction.reframing import reframing_programs
from reasoner.induction.selection import selection_programs
from reasoner.induction.summaries import summary_programs

STRATEGIES = (
    selection_programs,
    summary_programs,
    reframing_programs,
    simple_rule_programs,
    rule_programs,
)
"""Every strategy here, cheapest first."""

__all__ = [
    "STRATEGIES",
    "reframing_programs",
    "rule_programs",
    "selection_programs",
    "simple_rule_programs",
    "summary_programs",
]
