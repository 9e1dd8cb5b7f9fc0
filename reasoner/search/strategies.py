"""The strategies that the search calls besides its own engine."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from dsl.programs import Program
from dsl.task import Puzzle
from reasoner import induction
from reasoner.detection import pattern_programs
from reasoner.effort import Budget
from reasoner.jigsaw import jigsaw_programs


@dataclass(frozen=True)
class Strategy:
    """A source of programs, most trusted first, and what it may spend."""

    solver: str
    programs: Callable[[Puzzle, Budget], Iterator[Program]]
    share: float
    """The most it gets of the work allowed for the puzzle or view."""


CHEAP = (
    Strategy("jigsaw", jigsaw_programs, 0.15),
    Strategy("induction", induction.selection_programs, 0.1),
    Strategy("induction", induction.summary_programs, 0.1),
    Strategy("induction", induction.simple_rule_programs, 0.2),
)
"""These run on the puzzle and on every view of it."""

THOROUGH = (
    Strategy("patterns", pattern_programs, 0.2),
    Strategy("induction", induction.rule_programs, 0.25),
)
"""These run on the puzzle alone."""
