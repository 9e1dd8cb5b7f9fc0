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
from reasoner.sandbox import Limits, Sandbox

ALLOWANCE = 1_000_000
"""The work that a program may spend on one grid: about a second's."""

_SANDBOX = Sandbox(Limits(cpu_seconds=1))
_EXCESSES = (_SANDBOX.limits.out_of_time, _SANDBOX.limits.out_of_memory, _SANDBOX.limits.stuck)


class Run(NamedTuple):
    """A program's result on one grid, the last value of each variable, and the work spent."""

    pair: Pair
    variables: Mapping[str, Any]
    work: int


class Runner(Protocol):
    """A program, ready to run."""

    spent: int
    """The work of all its runs, failed or not."""

    def __call__(self, grid: Grid, allowance: int = ALLOWANCE) -> Run | None:
        """Return the run, or `None` if the program fails."""


class MeteredRunner:
    """Runs a solver's body in this process. `constants` take the place of predefined names.

    Runners that are given one `MemoMeter` share the results of their calls.
    """

    def __init__(
        self,
        body: ir.Body,
        constants: Mapping[str, object] | None = None,
        meter: Meter | None = None,
    ) -> None:
        self.spent, self._code = 0, metered_code(body)
        self._meter = meter or Meter(Budget(0), limit=0)
        names = self._meter.environment([name for line in body for name in line.reads])
        self._names = {**names, **(constants or {})}
        self._variables = sorted({name for line in body for name in line.binds})

    def __call__(self, grid: Grid, allowance: int = ALLOWANCE) -> Run | None:
        self._meter.budget.spent, self._meter.limit = 0, min(allowance, ALLOWANCE)
        names = {**self._names, ir.INPUT.id: grid}
        try:
            exec(self._code, names)
            output = result_grid(names[ir.OUTPUT.id], line=None)
        except (Exception, Spent):  # The DSL's functions are partial, and fail as Python's own do.
            return None
        finally:
            self.spent += self._meter.budget.spent
        variables = {name: names[name] for name in self._variables if name in names}
        return Run(Pair(grid, output), variables, self._meter.budget.spent)


class SandboxRunner:
    """Runs any program whole, in a sandbox. No variable can be seen.

    Nor can its work, so only a run that exceeds a limit is charged: as much as any may take.
    """

    def __init__(self, program: AnyProgram) -> None:
        self.spent, self._program = 0, program

    def __call__(self, grid: Grid, allowance: int = ALLOWANCE) -> Run | None:
        (outcome,) = _SANDBOX.run(self._program, [grid])
        if outcome.error and any(excess in outcome.error for excess in _EXCESSES):
            self.spent += ALLOWANCE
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
