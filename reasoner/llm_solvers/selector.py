"""The meta-classifier: choose twice, without replacement, from the pooled answers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.attempts import distinct_attempts
from reasoner.llm_solvers.consultation import Consultation, prompt
from reasoner.llm_solvers.replies import UnusableReply, read_tagged
from reasoner.models import Role
from reasoner.solution import Candidate

ATTEMPTS = 2


def select(
    puzzle: Puzzle, pool: Sequence[Candidate], consultation: Consultation
) -> list[Candidate]:
    """Return the chosen answers to each test input, still credited to their solvers.

    Nothing is asked where every answer would be submitted anyway, or where one is verified.
    """
    chosen = []
    for index, test_input in enumerate(puzzle.test_inputs):
        attempts = distinct_attempts(pool, index)
        verified = any(candidate.verified and candidate.outputs[index] for candidate in pool)
        if len(attempts) <= ATTEMPTS or verified:
            continue
        options = [attempt.grid for attempt in attempts]
        for _ in range(ATTEMPTS):
            grid = options.pop(_choice(puzzle, test_input, options, consultation))
            maker = next(candidate for candidate in pool if candidate.outputs[index] == grid)
            outputs = (grid if n == index else None for n in range(len(puzzle.test_inputs)))
            chosen.append(replace(maker, outputs=tuple(outputs)))
    return chosen


def _choice(
    puzzle: Puzzle, test_input: Grid, options: Sequence[Grid], consultation: Consultation
) -> int:
    """Return the position of the model's choice, or of the first option if it makes none."""
    request = prompt(
        Role.SELECTOR, "selection", pairs=puzzle.train, test_input=test_input, options=options
    )
    [answer] = consultation.ask([request], partial(_read_choice, len(options)))
    return answer.value if answer else 0


def _read_choice(count: int, text: str) -> int:
    named = re.fullmatch(r"\W*(?:[a-z]+\W+)?([0-9]{1,3})\W*", read_tagged("choice", text), re.I)
    if not named or not 1 <= int(named[1]) <= count:
        raise UnusableReply(f"the reply chooses none of the options 1 to {count}")
    return int(named[1]) - 1
