"""A metered interpreter that remembers each statement and call by its arguments.

Many variants of a program can then run on one grid, each paying only for what it changes.
"""

from collections.abc import Callable, Hashable, Iterator, MappingView, Sequence
from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple

from dsl import ir
from dsl.color import Color
from dsl.programs.environment import predefined
from dsl.programs.leniency import frozen
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.interpreter.metering import Meter, Spent, metered_code

LINE_WORK, NEW_LINE_WORK, RECALL_WORK, COMPILING_WORK = 4, 40, 6, 12
ALLOWANCE, ALLOWANCE_PER_CELL = 6000, 30
"""The work at which one statement is given up."""

_STABLE = frozenset({tuple, frozenset, int, bool, str, Color})
"""The types of arguments for which a call is remembered."""


class Value(NamedTuple):
    """What a variable holds. Equal contents have the same `number`."""

    number: int
    content: Any


class MemoMeter(Meter):
    """A meter whose functions remember their results, and charge little for a repeated call."""

    def __init__(self, budget: Budget, limit: int) -> None:
        super().__init__(budget, limit)
        self._calls: dict[Hashable, Any] = {}

    def priced(self, name: str) -> Callable[..., Any]:
        function = super().priced(name)

        def call(*arguments: Any, **keywords: Any) -> Any:
            given = (*arguments, *keywords.values())
            key = (name, given, *keywords) if all(type(a) in _STABLE for a in given) else None
            try:
                if key in self._calls:
                    self.charge(RECALL_WORK)
                    return self._calls[key]
            except TypeError:  # A tuple holds a list.
                key = None
            result = function(*arguments, **keywords)
            if key and type(result) in _STABLE:
                self._calls[key] = result
            return result

        return call


class MemoInterpreter(MemoMeter):
    """Runs statements of meterable programs with one grid as `I`."""

    def __init__(self, grid: Grid, budget: Budget) -> None:
        super().__init__(budget, limit=0)
        self._allowance = ALLOWANCE + ALLOWANCE_PER_CELL * len(grid) * len(grid[0])
        self._values: dict[Hashable, Value] = {}
        self._results: dict[Hashable, dict[str, Value]] = {}
        self._compiled: set[ir.Node] = set()
        self._predefined = dict(predefined())
        """A function is priced once a line reads it."""
        self.input = self._value(grid)

    def run(self, lines: Sequence[ir.Node]) -> dict[tuple[int, str], Value]:
        """Return values by line number and variable. Only what needs a failed line is lost."""
        values: dict[tuple[int, str], Value] = {}
        variables, lost = {ir.INPUT.id: self.input}, set[str]()
        self.budget.spent += LINE_WORK * len(lines)
        for number, line in enumerate(lines):
            results = {}
            if lost.isdisjoint(line.reads):
                given = {name: variables[name] for name in line.reads if name in variables}
                key = (line, *given, *(value.number for value in given.values()))
                if key not in self._results:
                    self._results[key] = self._execute(line, given)
                results = self._results[key]
            if not results:
                lost.update(ir.writes(line))
            variables |= results
            values |= {(number, name): value for name, value in results.items()}
        return values

    def _execute(self, line: ir.Node, given: dict[str, Value]) -> dict[str, Value]:
        # Copies keep a line that appends to a list from changing a remembered one.
        names = {name: copy(value.content) for name, value in given.items()}
        names["__builtins__"] = self._predefined
        self.budget.spent += NEW_LINE_WORK + (line not in self._compiled) * _compiling_work(line)
        if line not in self._compiled:
            self._compiled.add(line)
            self._predefined |= self.names(line.reads)
        self.limit = self.budget.spent + self._allowance
        try:
            exec(metered_code((line,)), names)
            return {name: self._value(names[name]) for name in ir.writes(line) if name in names}
        except (Exception, Spent):
            return {}

    def _value(self, content: Any) -> Value:
        if isinstance(content, Iterator | MappingView):  # Neither can be copied.
            content = tuple(content)  # type: ignore[arg-type]
        key: tuple[object, object] = (
            type(content),
            id(content) if isinstance(content, dict) else frozen(content),
        )
        return self._values.setdefault(key, Value(len(self._values), content))


@lru_cache(maxsize=16384)
def _compiling_work(line: ir.Node) -> int:
    return COMPILING_WORK * sum(1 for _ in line.walk())
