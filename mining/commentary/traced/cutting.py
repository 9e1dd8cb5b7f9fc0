"""Cutting a solver into runs of statements that each hand one value to the rest."""

import ast
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from dsl.programs.scopes import own_nodes
from mining.commentary.scopes import changed, mutated, read, written

USUAL_LENGTH = 5
"""The longest run that is cut when a shorter one would do."""
MAX_LENGTH = 24
"""Point-free solvers build a function for this many lines before they apply it."""


@dataclass(frozen=True)
class Cut:
    """Statements that can stand alone as a function of `inputs` that returns `output`."""

    statements: tuple[ast.stmt, ...]
    inputs: tuple[str, ...]
    output: str


def in_flow_order(body: Sequence[ast.stmt], parameters: Collection[str]) -> list[ast.stmt]:
    """Return `body` with each statement just before its first use, if order cannot matter."""
    *assignments, last = body
    names = [*parameters, *(name for statement in assignments for name in written(statement))]
    methods = any(isinstance(node, ast.Attribute) for s in body for node in ast.walk(s))
    plain = all(isinstance(s, ast.Assign) and not mutated(s) for s in assignments)
    if methods or not plain or len(names) != len(set(names)):
        return list(body)
    makers = {name: statement for statement in assignments for name in written(statement)}
    ordered: list[ast.stmt] = []

    def place(statement: ast.stmt) -> None:
        sources = {makers[name] for name in read(statement) if name in makers}
        for source in sorted(sources, key=body.index):
            if source not in ordered and body.index(source) < body.index(statement):
                place(source)
        ordered.append(statement)

    place(last)
    unused = [statement for statement in assignments if statement not in ordered]
    return [*ordered[:-1], *unused, last]


def cut(
    body: Sequence[ast.stmt],
    parameters: Collection[str],
    data: Collection[str],
    helpers: Collection[str],
) -> Iterator[Cut | ast.stmt]:
    """Yield `body` in order, as cuts and the statements left between them.

    A cut returns one of the `data` variables, never a function, and uses none of the `helpers`.
    """
    start = 0
    while start < len(body):
        options = [
            option
            for option in _cuts_from(start, body, parameters, helpers)
            if option.output in data and _calls(option.statements) >= 2
        ]
        usual = [option for option in options if len(option.statements) <= USUAL_LENGTH]
        chosen = usual[-1] if usual else options[0] if options else None
        yield chosen or body[start]
        start += len(chosen.statements) if chosen else 1


def _cuts_from(
    start: int, body: Sequence[ast.stmt], parameters: Collection[str], helpers: Collection[str]
) -> Iterator[Cut]:
    """Yield the runs that begin at `start` and change just one variable that matters outside."""
    earlier = {*parameters, *(name for statement in body[:start] for name in written(statement))}
    for end in range(start + 1, min(start + MAX_LENGTH, len(body)) + 1):
        last, run = body[end - 1], body[start:end]
        returns = any(isinstance(node, ast.Return) for node in own_nodes([last]))
        if returns or any(name in helpers for name in read(last)):
            return
        touched = {name for statement in run for name in changed(statement)}
        outputs = touched & {*earlier, *read_before_set(body[end:])}
        if len(outputs) == 1:
            (output,) = outputs
            # A variable that the run sets only sometimes must come in, so that it can go out.
            wanted = read_before_set([*run, *ast.parse(output).body])
            yield Cut(tuple(run), tuple(name for name in wanted if name in earlier), output)


def read_before_set(statements: Sequence[ast.stmt]) -> tuple[str, ...]:
    """Return the names whose values the statements take from the code before them."""
    names: list[str] = []
    known: set[str] = set()
    for statement in statements:
        needed, assigned = _effects(statement)
        names += [name for name in needed if name not in known]
        known.update(assigned)
    return tuple(dict.fromkeys(names))


@lru_cache(maxsize=4096)
def _effects(statement: ast.stmt) -> tuple[list[str], tuple[str, ...]]:
    """Return the names that a statement reads, its loops' own aside, and those it surely sets."""
    loops = [node for node in own_nodes([statement]) if isinstance(node, ast.For)]
    counters = {name for loop in loops for name in written(loop.target)}
    needed = [name for name in read(statement) if name not in counters]
    return needed, written(statement) if isinstance(statement, ast.Assign) else ()


def _calls(statements: Sequence[ast.stmt]) -> int:
    return sum(isinstance(node, ast.Call) for s in statements for node in ast.walk(s))
