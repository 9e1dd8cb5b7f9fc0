"""Running a program on grids that it has never seen, where it may fail or never end."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol

from dsl import ir
from dsl.programs import AnyProgram, Program, ProgramError
from dsl.programs.execution import result_grid
from dsl.task import Pair
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.interpreter import is_meterable
from reasoner.interpreter.metering import Meter, Spent, metered_code
from reasoner.sandbox import shared_sandbox

ALLOWANCE = 1_000_000
"""The work that a program may spend on one grid."""


class Run(NamedTuple):
    """A program's result on one grid, the last value of each variable, and the work spent."""

    pair: Pair
    variables: Mapping[str, Any]
    work: int


class Runner(Protocol):
    """A program, ready to run."""

    def __call__(self, grid: Grid, allowance: int = ALLOWANCE) -> Run | None:
        """Return the run, or `None` if the program fails."""


class MeteredRunner:
    """Runs a solver's body in this process. `constants` take the place of predefined names."""

    def __init__(self, body: ir.Body, constants: Mapping[str, object] | None = None) -> None:
        self._code = metered_code(body)
        self._meter = Meter(Budget(0), limit=0)
        names = self._meter.environment([name for line in body for name in line.reads])
        self._names = {**names, **(constants or {})}
        self._variables = sorted({name for line in body for name in line.binds})

    def __call__(self, grid: Grid, allowance: int = ALLOWANCE) -> Run | None:
        self._meter.budget.spent, self._meter.limit = 0, allowance
        names = {**self._names, ir.INPUT.id: grid}
        try:
            exec(self._code, names)
            output = result_grid(names[ir.OUTPUT.id], line=None)
        except (Exception, Spent):  # The DSL's functions are partial, and fail as Python's own do.
            return None
        variables = {name: names[name] for name in self._variables if name in names}
        return Run(Pair(grid, output), variables, self._meter.budget.spent)


class SandboxRunner:
    """Runs any program whole, within the sandbox's own limits. No variable can be seen."""

    def __init__(self, program: AnyProgram) -> None:
        self._program = program

    def __call__(self, grid: Grid, allowance: int = ALLOWANCE) -> Run | None:
        (outcome,) = shared_sandbox().run(self._program, [grid])
        return Run(Pair(grid, outcome.grid), {}, 0) if outcome.grid else None


def body_of(program: AnyProgram) -> ir.Body | None:
    """Return a program's body, if a `MeteredRunner` can run it."""
    if not (isinstance(program, Program) and is_meterable(program)):
        return None
    body = ir.body_of(program)
    try:
        metered_code(body)
    except ProgramError:  # It shares variables between functions, and must stay whole.
        return None
    return body


def reproduces(runner: Runner, pairs: Iterable[Pair], allowance: int = ALLOWANCE) -> bool:
    """Return whether a program gives each pair's output."""
    return all((run := runner(pair.input, allowance)) and run.pair == pair for pair in pairs)
