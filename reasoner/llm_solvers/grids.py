"""The grid solver: sample whole output grids, and vote on them."""

from dsl.types import Grid
from reasoner.llm_solvers.attribution import grid_candidates
from reasoner.llm_solvers.context import PromptContext
from reasoner.llm_solvers.grid_replies import read_grid
from reasoner.llm_solvers.prompter import GREEDY, SAMPLING, Answer, Prompter, prompt
from reasoner.llm_solvers.voting import best_two
from reasoner.models import Role
from reasoner.solution import Candidate


def sample_grids(context: PromptContext, prompter: Prompter, samples: int) -> list[Candidate]:
    """Return up to two answers to each test input. One sample is one greedy answer."""
    test_inputs = context.puzzle.test_inputs
    requests = [
        prompt(
            Role.SOLVER,
            "grid",
            sample=sample,
            temperature=SAMPLING if samples > 1 else GREEDY,
            context=context,
            test_input=test_input,
        )
        for test_input in test_inputs
        for sample in range(samples)
    ]
    answers = prompter.ask(requests, read_grid)
    groups = (answers[start : start + samples] for start in range(0, len(answers), samples))
    return grid_candidates(context, "grids", [_voted([*filter(None, one)]) for one in groups])


def _voted(samples: list[Answer[Grid]]) -> list[Answer[Grid]]:
    grids = [one.value for one in samples]
    # The extra sample in the divisor keeps a lone grid from counting as unanimous.
    return [
        Answer(grid, samples[0].model, grids.count(grid) / (len(grids) + 1))
        for grid in best_two(grids)
    ]
