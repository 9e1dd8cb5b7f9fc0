"""Strategies that induce small rules over the properties of cells and objects."""

from reasoner.induction.painting import rule_programs, simple_rule_programs
from reasoner.induction.reframing import reframing_programs
from reasoner.induction.selection import selection_programs
from reasoner.induction.summaries import summary_programs

__all__ = [
    "reframing_programs",
    "rule_programs",
    "selection_programs",
    "simple_rule_programs",
    "summary_programs",
]
