"""Candidates that say which stage and which model made them."""

from collections.abc import Sequence
from itertools import zip_longest
from math import prod
from typing import TYPE_CHECKING

from dsl.types import Grid
from reasoner.solution import Attempt, Candidate

if TYPE_CHECKING:
    from reasoner.llm_solvers.context import PromptContext
    from reasoner.llm_solvers.prompter import Answer

_BY = " by "


def solver_name(stage: str, model: str) -> str:
    """Return a name such as `program by openai:gpt-6.2-sol`."""
    return f"{stage}{_BY}{model}"


def author(answer: Candidate | Attempt) -> str | None:
    """Return the model that made an answer, if a model did."""
    return answer.solver.partition(_BY)[2] or None


def grid_candidates(
    context: "PromptContext", stage: str, answers: Sequence[Sequence["Answer[Grid]"]]
) -> list[Candidate]:
    """Return a candidate of the first answer to each test input, one of the second, and so on."""
    return [
        Candidate(
            solver_name(stage, next(answer.model for answer in row if answer)),
            tuple(answer.value if answer else None for answer in row),
            hints=context.hints.sources,
            confidence=prod(answer.support for answer in row if answer),
        )
        for row in zip_longest(*answers)
    ]
