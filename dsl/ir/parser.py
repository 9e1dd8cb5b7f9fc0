"""The parser: from source text in the program language to trees."""

import ast
from functools import lru_cache
from typing import Any

from dsl.ir.nodes import Assign, Body, Call, Constant, Function, Keyword, Name, Node, Syntax, Target
from dsl.programs import syntax
from dsl.programs.compiler import is_idle

_TOKENS = (ast.boolop, ast.operator, ast.unaryop, ast.cmpop, ast.expr_context)


@lru_cache(maxsize=4096)
def parse(source: str) -> Body:
    """Return the statements of some source, without its comments, docstrings and annotations.

    Source outside the program language is a `ProgramError`.
    """
    statements: Body = from_python(syntax.parse(source).body)
    return statements


@lru_cache(maxsize=4096)
def parse_expression(source: str) -> Node:
    """Return the tree of one expression."""
    (statement,) = parse(f"_ = {source}")
    return statement.children[-1]


def from_python(part: Any) -> Any:
    """Return the tree of a node of `ast`, or of one of its fields."""
    match part:
        case [ast.stmt(), *_]:
            kept = [statement for statement in part if not is_idle(statement)]
            return tuple(map(from_python, kept or [ast.Pass()]))
        case list():
            return tuple(map(from_python, part))
        case ast.Name(name, ast.Load()):
            return Name(name)
        case ast.Name(name, ast.Store()):
            return Target(name)
        case ast.Constant(value):
            return Constant(value, type(value))
        case ast.keyword(name, value):
            return Keyword(name, from_python(value))
        case ast.Call(function, arguments, keywords):
            return Call(*from_python([function, arguments, keywords]))
        case ast.Assign([ast.Name(name)], value):
            return Assign(Target(name), from_python(value))
        case ast.FunctionDef(name, ast.arguments([], plain, None, [], _, None, []), body):
            return Function(Target(name), tuple(Target(p.arg) for p in plain), from_python(body))
        case ast.AST() if isinstance(part, _TOKENS):
            return type(part)
        case ast.AST():
            fields = (getattr(part, name, None) for name in part._fields)
            return Syntax(type(part), tuple(map(from_python, fields)))
    return part
