"""The meta-classifier: choose twice, without replacement, from the pooled answers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.attempts import distinct_attempts
from reasoner.llm_solvers.prompter import Prompter, prompt
from reasoner.llm_solvers.short_replies import read_choice
from reasoner.models import Role
from reasoner.solution import Candidate

ATTEMPTS = 2


def select(
    puzzle: Puzzle,
    pool: Sequence[Candidate],
    prompter: Prompter,
    trusted: Sequence[Candidate] = (),
) -> list[Candidate]:
    """Return the chosen answers to each test input, still credited to their solvers.

    Nothing is asked where every answer would be submitted anyway, or where a `trusted` one exists.
    """
    chosen = []
    for index, test_input in enumerate(puzzle.test_inputs):
        attempts = distinct_attempts(pool, index)
        if len(attempts) <= ATTEMPTS or any(one.outputs[index] for one in trusted):
            continue
        options = [attempt.grid for attempt in attempts]
        for _ in range(ATTEMPTS):
            grid = options.pop(_choice(puzzle, test_input, options, prompter))
            maker = next(candidate for candidate in pool if candidate.outputs[index] == grid)
            outputs = (grid if n == index else None for n in range(len(puzzle.test_inputs)))
            chosen.append(replace(maker, outputs=tuple(outputs)))
    return chosen


def stand_ins(puzzle: Puzzle) -> list[Candidate]:
    """Return three different answers about as large as real ones, for a dry run to measure."""
    model = puzzle.train[0].output if puzzle.train else ((0,),)
    grids = (((color,) * len(model[0]),) * len(model) for color in range(ATTEMPTS + 1))
    return [Candidate("stand-in", (grid,) * len(puzzle.test_inputs)) for grid in grids]


def _choice(puzzle: Puzzle, test_input: Grid, options: Sequence[Grid], prompter: Prompter) -> int:
    """Return the position of the model's choice, or of the first option if it makes none."""
    request = prompt(
        Role.SELECTOR, "selection", pairs=puzzle.train, test_input=test_input, options=options
    )
    [answer] = prompter.ask([request], partial(read_choice, len(options)))
    return answer.value if answer else 0
