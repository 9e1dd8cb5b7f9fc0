"""The last check on what was learnt: run it, and keep programs that answer differently."""

from collections.abc import Iterable, Iterator
from itertools import islice

from dsl.programs import Program, ProgramError
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.effort import Budget

MOST_TRIED = 6
MOST_ANSWERS = 2


def best_answers(programs: Iterable[Program], puzzle: Puzzle, budget: Budget) -> Iterator[Program]:
    """Yield the first programs that fit every pair, run on the test inputs and differ there."""
    area = sum(len(grid) * len(grid[0]) for grid in puzzle.inputs)
    seen: set[tuple[Grid, ...]] = set()
    for program in islice(programs, MOST_TRIED):
        budget.spend(program.length * (400 + area // 2))
        try:
            answers = tuple(map(program.run, puzzle.test_inputs))
            if answers in seen or any(program.run(p.input) != p.output for p in puzzle.train):
                continue
        except ProgramError:
            continue
        seen.add(answers)
        yield program
        if len(seen) == MOST_ANSWERS:
            return
