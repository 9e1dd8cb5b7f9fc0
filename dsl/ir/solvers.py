"""Between programs and solver bodies: statements that read `I` and leave their result in `O`."""

import ast
from collections.abc import Iterator
from functools import lru_cache

from dsl.ir.building import INPUT, OUTPUT, call, rename, returning, substitute
from dsl.ir.dataflow import names_in
from dsl.ir.naming import fresh_name
from dsl.ir.nodes import Assign, Body, Function, Node, Syntax, Target
from dsl.ir.parser import parse
from dsl.programs import ENTRY, Program


@lru_cache(maxsize=4096)
def body_of(program: Program) -> Body:
    """Return a program's helpers, then its entry's statements, or a call if it must stay whole."""
    module = tuple(map(_without_globals, parse(program.source)))
    entry = next(statement for statement in reversed(module) if program.entry in statement.binds)
    helpers = tuple(statement for statement in module if statement is not entry)
    if isinstance(entry, Function) and _can_inline(entry, helpers):
        *statements, last = (rename(s, {entry.parameters[0].id: INPUT.id}) for s in entry.body)
        (result,) = last.children
        return (*helpers, *statements, *(() if result is OUTPUT else returning(result)))
    name = fresh_name("solve", names_in(module))
    whole = (rename(statement, {program.entry: name}) for statement in module)
    return (*whole, *returning(call(name, INPUT)))


def program_of(body: Body) -> Program:
    """Return the program of a solver's body."""
    return Program(source_of(body))


def source_of(body: Body) -> str:
    """Return the text of a solver's body. Functions that need nothing of it go above it."""
    local = {name for s in body if not isinstance(s, Function) for name in s.binds} | {INPUT.id}
    helpers = [statement for statement in body if isinstance(statement, Function)]
    while needy := [helper for helper in helpers if not local.isdisjoint(_outer_names(helper))]:
        local.update(helper.target.id for helper in needy)
        helpers = [helper for helper in helpers if helper not in needy]
    entry = function(ENTRY, tuple(statement for statement in body if statement not in helpers))
    return "\n\n\n".join(map(str, (*helpers, entry))) + "\n"


def function(name: str, body: Body, result: Node = OUTPUT) -> Function:
    """Return the function of `I` that runs some statements and returns an expression."""
    return Function(Target(name), (Target(INPUT.id),), (*body, Syntax(ast.Return, (result,))))


def compose(before: Node, body: Body, after: Node = OUTPUT) -> Body:
    """Return the body that runs another on `before`, and gives `after`, in which `O` is its result.

    In both expressions, `I` is the new body's input.
    """
    match body:
        case (Assign(Target(OUTPUT.id), value),):
            return returning(substitute(after, {OUTPUT.id: substitute(value, {INPUT.id: before})}))
    taken = names_in((*body, before, after))
    if before is not INPUT or any(INPUT.id in statement.binds for statement in body):
        grid = fresh_name("grid", taken)
        body = (Assign(Target(grid), before), *(rename(s, {INPUT.id: grid}) for s in body))
    return body if after is OUTPUT else (*body, *returning(after))


def _outer_names(helper: Function) -> tuple[str, ...]:
    return (*helper.reads, *helper.binds)


def _without_globals(node: Node) -> Node:
    """Return the tree with `nonlocal` for `global`, as a module's variables become a body's."""
    if isinstance(node, Syntax) and node.kind is ast.Global:
        return Syntax(ast.Nonlocal, node.fields)
    return node.map(_without_globals)


def _can_inline(entry: Function, helpers: Body) -> bool:
    """Return whether a function of one grid returns only at its end, and shadows nothing used."""
    if len(entry.parameters) != 1 or list(_returns(entry)) != [entry.body[-1]]:
        return False
    local = {name for part in (*entry.parameters, *entry.body) for name in part.binds}
    outside = {name for helper in helpers for name in (*helper.reads, *helper.binds)}
    clashes = entry.parameters[0].id != INPUT.id and INPUT.id in names_in(entry.body)
    own = local | {INPUT.id, OUTPUT.id, entry.target.id}
    shares = any(isinstance(node, Syntax) and node.kind is ast.Nonlocal for node in entry.walk())
    plain = bool(entry.body[-1].children) and entry.target.id not in entry.reads and not shares
    return plain and not clashes and own.isdisjoint(outside)


def _returns(node: Node) -> Iterator[Node]:
    for child in node.children:
        if isinstance(child, Syntax) and child.kind in (ast.Return, ast.Yield, ast.YieldFrom):
            yield child
        elif not (isinstance(child, Function) or getattr(child, "kind", None) is ast.FunctionDef):
            yield from _returns(child)
