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
    least: int = 0
    """With less work than this it seldom finds anything, so it is not called."""


PATTERNS = Strategy("patterns", pattern_programs, 0.22, 65_000)

QUICK = (
    Strategy("jigsaw", jigsaw_programs, 0.3, 100_000),
    Strategy("induction", induction.selection_programs, 0.1, 30_000),
    Strategy("induction", induction.summary_programs, 0.1, 30_000),
)
"""These see at once whether a puzzle is of their kind."""

GENERAL = (PATTERNS, Strategy("induction", induction.simple_rule_programs, 0.16, 20_000))
REFRAMING = Strategy("induction", induction.reframing_programs, 0.2, 100_000)
THOROUGH = (Strategy("induction", induction.rule_programs, 0.3, 500_000),)
