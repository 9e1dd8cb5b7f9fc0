"""Running many variants of trusted programs on one grid, never computing anything twice."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from dsl.color import Color
from dsl.programs.environment import predefined
from dsl.programs.leniency import frozen
from dsl.programs.syntax import FILENAME
from dsl.types import Grid
from dsl.vocabulary import functions
from reasoner.effort import Budget
from reasoner.metering import TICK, Spent, instrumented
from reasoner.prices import CELLS_PER_UNIT, price, size
from reasoner.replay.lines import Line, names_in

LINE_WORK = 4
NEW_LINE_WORK = 40
RECALL_WORK = 6
ALLOWANCE, ALLOWANCE_PER_CELL = 6000, 30
"""The work at which one line is given up."""

_STABLE = frozenset({tuple, frozenset, int, bool, str, Color})
"""The types of arguments for which a call is remembered."""

_REPEATS = re.compile(r"\b(for|while|lambda|def)\b")


class Value(NamedTuple):
    """What a variable holds. Equal contents have the same `number`."""

    number: int
    content: Any


class Machine:
    """Runs lines with one grid as `I`, charging a budget."""

    def __init__(self, grid: Grid, budget: Budget) -> None:
        self._budget, self._limit = budget, 0
        self._allowance = ALLOWANCE + ALLOWANCE_PER_CELL * len(grid) * len(grid[0])
        self._values: dict[Hashable, Value] = {}
        self._results: dict[Hashable, dict[str, Value]] = {}
        self._calls: dict[Hashable, Any] = {}
        self._compiled: set[str] = set()
        self.input = self._value(grid)
        metered = {name: self._metered(name) for name in functions()}
        self._predefined = {**predefined(), **metered, TICK: self._charge}

    def run(self, lines: Sequence[Line]) -> dict[tuple[int, str], Value]:
        """Return values by line number and variable. Only what needs a failed line is lost."""
        values: dict[tuple[int, str], Value] = {}
        variables, lost = {"I": self.input}, set[str]()
        self._budget.spent += LINE_WORK * len(lines)
        for number, line in enumerate(lines):
            names = names_in(line.text)
            results = {}
            if lost.isdisjoint(names):
                given = {name: variables[name] for name in names if name in variables}
                key = (line.text, *(value.number for value in given.values()))
                if key not in self._results:
                    self._results[key] = self._execute(line, given)
                results = self._results[key]
            if not results:
                lost.update(line.writes)
            variables |= results
            values |= {(number, name): value for name, value in results.items()}
        return values

    def _execute(self, line: Line, given: dict[str, Value]) -> dict[str, Value]:
        # Copies keep a line that appends to a list from changing a remembered one.
        names = {name: copy(value.content) for name, value in given.items()}
        names["__builtins__"] = self._predefined
        self._budget.spent += NEW_LINE_WORK + self._compiling(line.text)
        self._limit = self._budget.spent + self._allowance
        try:
            exec(_code(line.text), names)
            return {name: self._value(names[name]) for name in line.writes if name in names}
        except (Exception, Spent):
            return {}

    def _compiling(self, text: str) -> int:
        """Return the work of compiling a line, the first time that this machine meets it."""
        if text in self._compiled:
            return 0
        self._compiled.add(text)
        return len(text) * (2 if _REPEATS.search(text) else 1)

    def _value(self, content: Any) -> Value:
        if isinstance(content, Iterator):
            content = tuple(content)
        key: tuple[object, object] = (
            type(content),
            id(content) if isinstance(content, dict) else frozen(content),
        )
        return self._values.setdefault(key, Value(len(self._values), content))

    def _charge(self, work: int = 1) -> bool:
        if self._budget.spent + work > self._limit:
            raise Spent
        self._budget.spent += work
        return True

    def _metered(self, name: str) -> Callable[..., Any]:
        function: Any = predefined()[name]

        def call(*arguments: Any, **keywords: Any) -> Any:
            given = (*arguments, *keywords.values())
            key = (name, given, *keywords) if all(type(a) in _STABLE for a in given) else None
            try:
                if key in self._calls:
                    self._charge(RECALL_WORK)
                    return self._calls[key]
            except TypeError:  # A tuple holds a list.
                key = None
            self._charge(price(name, given))
            result = function(*arguments, **keywords)
            self._charge(size(result) // CELLS_PER_UNIT)
            if key:
                self._calls[key] = result
            return result

        return call


@lru_cache(maxsize=16384)
def _code(text: str) -> CodeType:
    return instrumented(text)[0] if _REPEATS.search(text) else compile(text, FILENAME, "exec")
