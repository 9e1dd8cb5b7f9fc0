"""The order of a recipe's stages, and how many calls a dry run expects of each."""

from dataclasses import dataclass
from enum import StrEnum

from dsl.task import Puzzle
from reasoner.ensemble.recipe import Recipe
from reasoner.llm_solvers.instructions import FOLLOWED, REVISED
from reasoner.llm_solvers.selector import ATTEMPTS
from reasoner.models import Forecast, Models, Role


class Solver(StrEnum):
    """What a stage does."""

    CONVERSATION = "conversation"
    PERCEPTION = "perception"
    DETECTION = "detection"
    PROGRAMS = "programs"
    GRIDS = "grids"
    INSTRUCTIONS = "instructions"
    SELECTOR = "selector"


@dataclass(frozen=True)
class Stage:
    """A solver's turn. `forecast` is for each prompt of its first round."""

    solver: Solver
    forecast: Forecast
    settles: float = 0.0
    """The share of the tasks that reach it which it is assumed to settle."""
    number: int = 0
    """Which conversation it is."""


def stages_of(recipe: Recipe, puzzle: Puzzle, models: Models) -> list[Stage]:
    """Return the stages that the recipe turns on and the models can fill, the cheapest first."""
    solves, hinted = models.has(Role.SOLVER), recipe.pattern_hints
    talks = range(recipe.drafts if solves and recipe.programs and recipe.conversation else 0)
    conversations = [_conversation(number, recipe.turns) for number in talks]
    rounds = Forecast(Solver.PROGRAMS, 1, min(2, recipe.rounds), recipe.rounds)
    detects = hinted and recipe.detection_samples > 0 and models.has(Role.DETECTION)
    optional = (
        (hinted and recipe.perception and models.has(Role.PERCEPTION), _plain(Solver.PERCEPTION)),
        (detects, _plain(Solver.DETECTION)),
        *((True, stage) for stage in conversations[1:]),
        (solves and recipe.programs and not talks, Stage(Solver.PROGRAMS, rounds, 0.7)),
        (solves and recipe.grids, _plain(Solver.GRIDS)),
        (solves and recipe.instructions, _instructions(recipe.drafts, puzzle)),
        (
            recipe.selector and models.has(Role.SELECTOR),
            Stage(Solver.SELECTOR, Forecast(Solver.SELECTOR, 0, ATTEMPTS, ATTEMPTS)),
        ),
    )
    return [*conversations[:1], *(stage for wanted, stage in optional if wanted)]


def _plain(solver: Solver) -> Stage:
    return Stage(solver, Forecast(solver))


def _conversation(number: int, turns: int) -> Stage:
    if number:
        forecast = Forecast("more conversations", 1, min(4, turns), turns, accumulates=True)
        return Stage(Solver.CONVERSATION, forecast, settles=0.25, number=number)
    forecast = Forecast("first conversation", 1, min(2, turns), turns, accumulates=True)
    return Stage(Solver.CONVERSATION, forecast, settles=0.6)


def _instructions(drafts: int, puzzle: Puzzle) -> Stage:
    written_and_checked, tests = 1 + len(puzzle.train), len(puzzle.test_inputs)
    fewest = drafts * written_and_checked + min(drafts, FOLLOWED) * tests
    most = (drafts + min(drafts, REVISED) + 1) * written_and_checked + FOLLOWED * tests
    forecast = Forecast(Solver.INSTRUCTIONS, fewest / drafts, most / drafts, most / drafts)
    return Stage(Solver.INSTRUCTIONS, forecast)
