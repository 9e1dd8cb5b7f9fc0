"""Rule induction: short rules over the properties of cells and objects, learnt by set covering."""

from reasoner.strategies.rules.painting import propose_rules, propose_simple_rules
from reasoner.strategies.rules.reframing import propose_on_canvas
from reasoner.strategies.rules.summaries import propose_summaries

__all__ = [
    "propose_on_canvas",
    "propose_rules",
    "propose_simple_rules",
    "propose_summaries",
]
