"""Bottom-up enumeration over a grammar, pruned by observational equivalence.

numba is imported, and the kernels are compiled, only when a search needs them.
"""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import cache

from filelock import FileLock

from dsl.task import Pair, Puzzle
from reasoner.effort import Budget
from reasoner.strategies.enumeration.kernels.cache import cache_folder
from reasoner.strategies.interface import Hypothesis, Problem


def propose(problem: Problem, budget: Budget) -> Iterator[Hypothesis]:
    """Yield the cheapest exact programs, then first steps. A later call goes on from here."""
    from reasoner.strategies.enumeration.engine import Engine

    if Engine not in problem.workspace:
        problem.workspace[Engine] = Engine(replace(problem))  # A cycle would keep its bank alive.
    return problem.workspace[Engine].advance(budget)  # type: ignore[no-any-return]


@cache
def warm_up() -> None:
    """Load the kernels, so that no search's clock pays. One process compiles them for all."""
    ready = cache_folder() / "ready"
    with nullcontext() if ready.exists() else FileLock(cache_folder() / "lock"):
        puzzle = Puzzle((Pair(((0, 1),), ((1, 2),)),), ())
        list(propose(Problem(puzzle, 10_000), Budget(10_000)))
        ready.touch()
