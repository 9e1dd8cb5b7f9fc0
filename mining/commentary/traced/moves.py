"""A solver as a sequence of moves, each with the values that it was seen to make."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dsl.programs import Trace
from dsl.programs.scopes import parameters
from mining.commentary.code import last_line
from mining.commentary.scopes import changed, read
from mining.commentary.traced.cutting import read_before_set
from mining.commentary.traced.observations import UNSEEN, Observation, kind_of, observe
from mining.commentary.traced.refactoring import dsl_calls

_Values = tuple[Any, ...]
"""A variable's value on each pair. Empty if some pair does not show it."""


@dataclass(frozen=True)
class Move:
    """A statement that makes data, with the statements just above it that only build functions."""

    statements: tuple[ast.stmt, ...]
    inputs: Mapping[str, str]
    """The type of each variable that it uses. `outputs` likewise."""
    outputs: Mapping[str, str]
    functions: tuple[str, ...]
    """The DSL functions that it uses, also through function variables."""
    seen: Observation


def moves_of(solver: ast.FunctionDef, traces: Sequence[Trace]) -> Iterator[Move]:
    """Yield the solver's moves in order. A closing `return name` belongs to none."""
    state = {name: _values(name, solver.lineno, traces) for name in parameters(solver)}
    built_from: dict[str, tuple[str, ...]] = {}
    pending: list[ast.stmt] = []
    for position, statement in enumerate(solver.body):
        rest = solver.body[position + 1 :]
        made = _made_by(statement, rest, traces)
        borrowed = (name for variable in read(statement) for name in built_from.get(variable, ()))
        functions = tuple(dict.fromkeys((*borrowed, *dsl_calls(statement))))
        pending.append(statement)
        is_function = bool(made) and all(kind_of(values) == "Function" for values in made.values())
        if rest and (is_function or isinstance(statement, ast.FunctionDef)):
            built_from |= dict.fromkeys(made, functions)
        elif rest or made or position == 0:
            inputs = {name: state[name] for name in read_before_set(pending) if name in state}
            result = next(reversed(made.values()), ())
            seen = observe(result, filter(None, inputs.values())) if result else UNSEEN
            yield Move(tuple(pending), _kinds(inputs), _kinds(made), functions, seen)
            pending = []
        state |= {name: values for name, values in made.items() if name not in built_from}


def _made_by(
    statement: ast.stmt, rest: list[ast.stmt], traces: Sequence[Trace]
) -> dict[str, _Values]:
    """Return the variables that a statement leaves to the rest, with their values."""
    if isinstance(statement, ast.Return):
        computes = not isinstance(statement.value, ast.Name)
        return {"O": tuple(trace.output for trace in traces)} if computes else {}
    names = changed(statement)
    if not isinstance(statement, ast.Assign):
        names = tuple(name for name in names if name in read_before_set(rest)) or names
    return {name: _values(name, last_line(statement), traces) for name in names}


def _values(name: str, line: int, traces: Sequence[Trace]) -> _Values:
    """Return what the variable holds once this line has run."""
    found = [[v.value for v in t.values if v.name == name and v.line <= line] for t in traces]
    return tuple(values[-1] for values in found) if all(found) else ()


def _kinds(variables: Mapping[str, _Values]) -> dict[str, str]:
    return {name: kind_of(values) for name, values in variables.items()}
