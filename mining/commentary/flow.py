"""Def-use analysis: the order in which a function's variables must be assigned."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dsl.programs.scopes import parameters
from mining.commentary.scopes import changed, local_names, read, written


@dataclass(frozen=True)
class DataFlow:
    """How the variables of one function depend on each other."""

    parameters: tuple[str, ...]
    needs: Mapping[str, frozenset[str]]
    """For each variable, all those from which its first value is computed."""
    changes: Mapping[str, int]
    """For each variable, how many statements set or mutate it."""


def data_flow(function: ast.FunctionDef) -> DataFlow:
    """Return the flow of `function`. A returned expression counts as the variable `O`."""
    given, variables = parameters(function), set(local_names(function))
    latest: dict[str, frozenset[str]] = dict.fromkeys(given, frozenset())
    first = dict(latest)
    changes: Counter[str] = Counter()
    for targets, sources in _assignments(function.body, ()):
        known = [name for name in sources if name in latest]
        needs = frozenset(known).union(*(latest[name] for name in known))
        for name in targets:
            if name in variables or name == "O":
                first.setdefault(name, needs - {name})
                latest[name] = needs
                changes[name] += 1
    return DataFlow(given, first, changes)


def _assignments(
    body: list[ast.stmt], guards: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Yield what each simple statement changes and reads, with what its conditions read."""
    for statement in body:
        match statement:
            case ast.For(target, header, inner, otherwise):
                yield written(target) + written(header), guards + read(header)
                yield from _assignments(inner + otherwise, guards + read(header))
            case ast.If(header, inner, otherwise) | ast.While(header, inner, otherwise):
                yield written(header), guards + read(header)
                yield from _assignments(inner + otherwise, guards + read(header))
            case ast.Return(ast.expr() as value) if getattr(value, "id", "") != "O":
                yield ("O",), guards + read(value)
            case _:
                yield changed(statement), guards + read(statement)
