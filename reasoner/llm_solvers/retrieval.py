"""Two questions that help to retrieve hints for a puzzle."""

from collections.abc import Sequence
from functools import partial

from pydantic import BaseModel

from dsl.task import Puzzle
from reasoner.llm_solvers.prompter import Prompter, prompt
from reasoner.llm_solvers.replies import read_json, read_tagged
from reasoner.models import Models, Role

MOST_PICKS = 5


class Picks(BaseModel):
    """Numbers from the menu, the most useful first."""

    numbers: list[int]


def describe_task(puzzle: Puzzle, models: Models) -> str | None:
    """Return a few sentences on what the puzzle does, or `None` if no model gives any."""
    if not models.has(Role.DETECTION):
        return None
    request = prompt(Role.DETECTION, "description", pairs=puzzle.train)
    [answer] = Prompter(models).ask([request], partial(read_tagged, "description"))
    return answer.value if answer else None


def pick_from_menu(puzzle: Puzzle, menu: Sequence[str], models: Models) -> tuple[int, ...]:
    """Return the positions in the menu, from 0, of the entries that a model finds most useful."""
    if not (menu and models.has(Role.DETECTION)):
        return ()
    request = prompt(
        Role.DETECTION, "menu", schema=Picks, pairs=puzzle.train, menu=menu, most=MOST_PICKS
    )
    [answer] = Prompter(models).ask([request], partial(read_json, Picks))
    numbers = dict.fromkeys(answer.value.numbers if answer else ())
    return tuple(number - 1 for number in numbers if 1 <= number <= len(menu))[:MOST_PICKS]
