"""A program's direct calls to the DSL, and the names of their arguments."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import cache
from inspect import Parameter, signature
from itertools import accumulate

from dsl.programs.scopes import free_names
from dsl.programs.syntax import parse
from dsl.vocabulary import functions

# From the end of a callee or an argument to the start of the next argument. The tree's own
# positions will not do, for they leave out an argument's parentheses.
_TO_NEXT_ARGUMENT = re.compile(rb"(?:[\s\\)]|#[^\r\n]*)*+[(,](?:[\s\\]|#[^\r\n]*)*+")


def dsl_calls(tree: ast.Module) -> Iterator[tuple[ast.Call, Mapping[str, Parameter]]]:
    """Yield each call of a DSL function that unpacks no arguments, with that one's parameters."""
    callees: dict[ast.AST, str] = {name: name.id for name in free_names(tree)}
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and callees.get(call.func) in functions():
            starred = any(isinstance(argument, ast.Starred) for argument in call.args)
            if not starred and all(keyword.arg for keyword in call.keywords):
                yield call, _parameters(callees[call.func])


def argument_names(call: ast.Call, parameters: Mapping[str, Parameter]) -> list[str] | None:
    """Return the names that the positional arguments could go by, or None if any has none."""
    filled = list(parameters.values())[: len(call.args)]
    names = [each.name for each in filled if each.kind is Parameter.POSITIONAL_OR_KEYWORD]
    repeated = any(keyword.arg in names for keyword in call.keywords)
    return names if len(names) == len(call.args) and not repeated else None


def with_keywords(source: str) -> str:
    """Return the source with `name=` written before the positional arguments of DSL calls."""
    text = source.encode()
    for offset, name in sorted(_insertions(parse(source), text), reverse=True):
        text = text[:offset] + f"{name}=".encode() + text[offset:]
    return text.decode()


def _insertions(tree: ast.Module, text: bytes) -> Iterator[tuple[int, str]]:
    starts = [0, *accumulate(map(len, text.splitlines(keepends=True)))]
    strings = (node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr))
    quoted = {node for string in strings for node in ast.walk(string)}
    for call, parameters in dsl_calls(tree):
        # After `name=`, these two would need parentheses that they may not have.
        bare = any(isinstance(each, ast.GeneratorExp | ast.NamedExpr) for each in call.args)
        names = None if bare or call in quoted else argument_names(call, parameters)
        for name, before in zip(names or (), (call.func, *call.args), strict=False):
            end = starts[(before.end_lineno or 1) - 1] + (before.end_col_offset or 0)
            if gap := _TO_NEXT_ARGUMENT.match(text, end):
                yield gap.end(), name


@cache
def _parameters(function: str) -> Mapping[str, Parameter]:
    return signature(functions()[function]).parameters
