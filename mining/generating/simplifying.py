"""Simpler programs that are one edit away: without a step, a call, a branch or a table's entry."""

import ast
from collections.abc import Iterator, Mapping
from functools import lru_cache

from dsl import ir
from dsl.ir import Assign, Call, Name, Node, Syntax

_BLOCKS = (ast.For, ast.While, ast.If)
_PIECES = (ir.Type.GRID, ir.Type.PATCH, ir.Type.PATCHES)


@lru_cache(maxsize=1024)
def without_a_step(body: ir.Body, types: tuple[tuple[str, str], ...]) -> list[ir.Body]:
    """Return the bodies that skip one statement, passing on an input that has its result's type."""
    return _live(map(_without_aliases, _without_a_statement(body, {ir.INPUT.id}, dict(types))))


@lru_cache(maxsize=1024)
def without_a_part(body: ir.Body) -> list[ir.Body]:
    """Return the bodies that lack one call, operand, condition or entry within a statement."""
    edited = (
        (*body[:at], ir.replace(statement, node, simpler), *body[at + 1 :])
        for at, statement in enumerate(body)
        for node in statement.walk()
        for simpler in _simpler(node)
    )
    return _live(edited)


@lru_cache(maxsize=4096)
def without_dead_code(body: ir.Body) -> ir.Body:
    """Return the statements that the output depends on."""
    return ir.needed_for(ir.OUTPUT.id, body)


def _live(bodies: Iterator[ir.Body]) -> list[ir.Body]:
    return [body for body in dict.fromkeys(map(without_dead_code, bodies)) if body]


def _without_a_statement(
    body: ir.Body, known: set[str], types: Mapping[str, str]
) -> Iterator[ir.Body]:
    for at, statement in enumerate(body):
        before, after = body[:at], body[at + 1 :]
        if isinstance(statement, Assign):
            kind = types.get(statement.target.id)
            given = (name for name in statement.reads if name in known and types.get(name) == kind)
            skips = (Assign(statement.target, Name(name)) for name in given)
            yield from ((*before, skip, *after) for skip in skips if skip is not statement)
        elif isinstance(statement, Syntax):
            yield (*before, *after)
            if statement.kind in _BLOCKS:
                inner = _without_a_statement(statement["body"], known | set(statement.binds), types)
                yield from ((*before, statement.changed(body=one), *after) for one in inner if one)
        known = known | set(statement.binds)


def _without_aliases(body: ir.Body) -> ir.Body:
    """Return the body without a line `a = b`, where neither is assigned anywhere else."""
    for at, statement in enumerate(body):
        match statement:
            case Assign(ir.Target(alias), Name(name)) if alias != ir.OUTPUT.id:
                before, after = body[:at], body[at + 1 :]
                changed = {one for line in after for one in ir.writes(line)}
                if alias not in ir.names_in(before) and changed.isdisjoint((alias, name)):
                    return (*before, *(ir.rename(line, {alias: name}) for line in after))
    return body


def _simpler(node: Node) -> Iterator[Node]:
    match node:
        case Call(Name(), (first, *_)) if _may_stand_for(first, node):
            yield first
        case Syntax(ast.BinOp, (left, _, right)) | Syntax(ast.IfExp, (_, left, right)):
            yield from (left, right)
        case Syntax(ast.BoolOp, (_, operands)):
            yield from operands
        case Syntax(ast.comprehension) if node["ifs"]:
            yield node.changed(ifs=())
        case Syntax(ast.Dict, (keys, values)):
            for at in range(len(keys)):
                yield node.changed(
                    keys=keys[:at] + keys[at + 1 :], values=values[:at] + values[at + 1 :]
                )


def _may_stand_for(argument: Node, call: Node) -> bool:
    """Return whether a call may give a value of its argument's type."""
    grids = {ir.INPUT.id: ir.Type.GRID, ir.OUTPUT.id: ir.Type.GRID}
    given, result = ir.type_of(argument, grids), ir.type_of(call, grids)
    return given is result or result is None or (given is None and result in _PIECES)
