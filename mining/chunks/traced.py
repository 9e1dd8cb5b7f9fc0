"""A chunk with the arguments that its own task really gave it."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from dsl.color import Color
from dsl.programs import Program, ProgramError, type_name
from dsl.programs.scopes import parameters
from dsl.programs.syntax import parse
from dsl.programs.values import is_location
from dsl.types import Grid
from mining.commentary.code import CHUNKED_SOLVER
from mining.commentary.scopes import functions_of
from reasoner.effort import Budget
from reasoner.interpreter import is_meterable, metered_call
from reasoner.interpreter.prices import size
from reasoner.sandbox import Limits, Sandbox

Arguments = tuple[Any, ...]


class _Failure(Enum):
    FAILED = auto()


FAILED = _Failure.FAILED
"""What a call gives if it raises or takes too long."""

CALL_WORK = 300_000
CALLS_KEPT = 2
"""Of a chunk's calls in one run, only the first few are recorded."""

_SANDBOX = Sandbox(Limits(cpu_seconds=2))


@dataclass(frozen=True)
class TracedChunk:
    """A runnable chunk and some of its calls."""

    id: str
    name: str
    source: str
    calls: tuple[Arguments, ...]

    @cached_property
    def parameter_types(self) -> tuple[str, ...]:
        """The types that it was first called with."""
        return tuple(map(type_name, self.calls[0] if self.calls else ()))

    @property
    def result_type(self) -> str:
        """The type that it first gave, or nothing if that was not plain data."""
        return "" if not self.calls or self.outputs[0] is FAILED else type_name(self.outputs[0])

    @cached_property
    def inputs(self) -> tuple[Arguments, ...]:
        """Its calls, with arguments in order of type, so that order is no obstacle to a match."""
        return tuple(tuple(call[at] for at in self._order) for call in self.calls)

    @cached_property
    def outputs(self) -> tuple[Any, ...]:
        """What it gives for `inputs`."""
        return tuple(map(self.run, self.inputs))

    @property
    def call(self) -> str | None:
        """Its first call, on `I`, if it takes a grid and constants and gives a grid."""
        texts = list(map(_spelled, self.calls[0])) if self.result_type == "Grid" else []
        if texts.count("I") != 1 or "" in texts:
            return None
        return f"{self.name}({', '.join(texts)})"

    def run(self, inputs: Arguments, work: int = CALL_WORK) -> Any:
        """Return what it gives for arguments in order of type, or `FAILED`."""
        arguments = [value for _, value in sorted(zip(self._order, inputs, strict=True))]
        return _frozen(_run(self.source, self.name, arguments, work))

    @cached_property
    def _order(self) -> list[int]:
        return sorted(range(len(self.parameter_types)), key=self.parameter_types.__getitem__)


def traced_calls(code: str, grids: Iterable[Grid]) -> dict[str, list[Arguments]]:
    """Return the arguments that refactored code hands to each of its chunks on some grids."""
    recorder = _recorder(code)
    calls: dict[str, list[Arguments]] = {}
    for grid in grids:
        recorded = _run(recorder, "_record", [grid], 10 * CALL_WORK)
        for name, arguments in () if recorded is FAILED else recorded:
            if (frozen := _frozen(arguments)) is not FAILED:
                calls.setdefault(name, []).append(frozen)
    return calls


def bulk(arguments: Arguments) -> int:
    """Return about how many cells some arguments hold."""
    return sum(map(size, arguments))


def _run(source: str, function: str, arguments: Sequence[Any], work: int) -> Any:
    try:
        if is_meterable(source):
            return metered_call(source, function, arguments, Budget(work))
        (returned,) = _SANDBOX.call(Program(source, function), function, [arguments])
    except ProgramError:
        return FAILED
    return FAILED if returned.error else returned.value


def _recorder(code: str) -> str:
    """Return the code with a function `_record`, which lists its chunks' calls on a grid."""
    tree = parse(code)
    for name, function in functions_of(tree).items():
        if not (function.args.vararg or function.args.kwarg or function.args.kwonlyargs):
            arguments = "".join(f"{parameter}, " for parameter in parameters(function))
            function.body[:0] = ast.parse(f"_note({name!r}, ({arguments}))").body
    return f"""
_names, _calls = [], []
def _note(name, arguments):
    if _names.count(name) < {CALLS_KEPT}:
        _names.append(name)
        _calls.append((name, arguments))
def _record(grid):
    {CHUNKED_SOLVER}(grid)
    return _calls
{ast.unparse(tree)}
"""


def _frozen(value: Any) -> Any:
    """Return plain data as tuples and frozensets, and `FAILED` for anything else."""
    if isinstance(value, int | float | str | frozenset | None):
        return value
    if not isinstance(value, tuple | list | set):
        return FAILED
    if type(value) is tuple and all(type(member) is int for member in value):
        return value
    members = tuple(map(_frozen, value))
    if any(member is FAILED for member in members):
        return FAILED
    return frozenset(members) if isinstance(value, set) else members


def _spelled(value: Any) -> str:
    """Return `I` for a grid, source text for a constant, and nothing for any other value."""
    if isinstance(value, Color):
        return value.name
    if isinstance(value, int | str | None) or is_location(value):
        return repr(value)
    if type_name(value) == "Colors" and isinstance(value, tuple):
        return f"({''.join(f'{color.name}, ' for color in value).rstrip()})"
    return "I" if type_name(value) == "Grid" else ""
