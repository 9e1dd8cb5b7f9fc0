"""Bottom-up enumeration over a grammar, pruned by observational equivalence.

numba is imported, and the kernels are compiled, only when a search needs them.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from dsl.task import Pair, Puzzle
from reasoner.effort import Budget
from reasoner.strategies.enumeration import kernels
from reasoner.strategies.enumeration.kernels.cache import is_compiled, mark_compiled
from reasoner.strategies.interface import Hypothesis, Problem


def propose(problem: Problem, budget: Budget) -> Iterator[Hypothesis]:
    """Yield the cheapest exact programs, then first steps. A later call goes on from here."""
    from reasoner.strategies.enumeration.engine import Engine

    if Engine not in problem.workspace:
        problem.workspace[Engine] = Engine(replace(problem))  # A cycle would keep its bank alive.
    return problem.workspace[Engine].advance(budget)  # type: ignore[no-any-return]


def uncompiled() -> list[str]:
    """Return the modules to import so that every kernel is compiled, or none if they all are.

    Several processes can share them out.
    """
    modules = iter_modules(kernels.__path__, f"{kernels.__name__}.")
    return [] if is_compiled() else [module.name for module in modules]


@cache
def warm_up() -> None:
    """Load the kernels, compiling any that no process has, so that no search's clock pays."""
    for module in uncompiled():
        import_module(module)
    mark_compiled()
    puzzle = Puzzle((Pair(((0, 1),), ((1, 2),)),), ())
    list(propose(Problem(puzzle, 10_000), Budget(10_000)))
