"""Signatures as their authors spelled them, for the reference.

At run time an alias is gone (`Location` and `Vector` are one type), so this reads the source.
"""

import ast
import importlib
import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

from dsl.constants import CONSTANTS


@dataclass(frozen=True)
class Alias:
    """A named type: what it stands for, and the note beneath it in the source."""

    name: str
    meaning: str
    note: str


@dataclass
class Speller:
    """Writes out signatures, and remembers every alias that they mention."""

    aliases: dict[tuple[str, str], Alias] = field(default_factory=dict)

    def signature(self, function: Callable[..., Any]) -> str:
        """Return `name(parameter: Type = default, ...) -> Type`."""
        module = function.__module__
        node = next(
            statement
            for statement in reversed(_statements(module))  # Overloads come before the real one.
            if isinstance(statement, ast.FunctionDef) and statement.name == function.__name__
        )
        written = {
            arg.arg: arg.annotation for arg in ast.walk(node.args) if isinstance(arg, ast.arg)
        }
        parts: list[str] = []
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.kind is parameter.KEYWORD_ONLY and not any(p[0] == "*" for p in parts):
                parts.append("*")
            kind = self._spell(written[name], module)
            if name in ("color", "background") or name.endswith("_color"):
                kind = " | ".join("Color" if part == "int" else part for part in kind.split(" | "))
            star = "*" if parameter.kind is parameter.VAR_POSITIONAL else ""
            parts.append(f"{star}{name}: {kind}{_default(parameter.default)}")
        return f"{node.name}({', '.join(parts)}) -> {self._spell(node.returns, module)}"

    def _spell(self, node: ast.expr | None, module: str) -> str:
        def each(nodes: Iterable[ast.expr], separator: str) -> str:
            return separator.join(self._spell(part, module) for part in nodes)

        match node:
            case ast.Name(name):
                return self._name(name, module)
            case ast.BinOp(_, ast.BitOr(), _):
                return " | ".join(dict.fromkeys(self._choices(node, module)))
            case ast.Subscript(ast.Name("Literal"), options):
                return each(options.elts if isinstance(options, ast.Tuple) else [options], " | ")
            case ast.Subscript(generic, parameters):
                return f"{ast.unparse(generic)}[{self._spell(parameters, module)}]"
            case ast.Tuple(parts):
                return each(parts, ", ")
            case ast.List(parts):
                return f"[{each(parts, ', ')}]"
            case ast.Constant(str(word)):
                return f'"{word}"'
        return ast.unparse(node) if node else "Any"

    def _choices(self, node: ast.expr, module: str) -> list[str]:
        """Return the members of a union. A union within brackets stays part of its member."""
        if isinstance(node, ast.BinOp):
            return self._choices(node.left, module) + self._choices(node.right, module)
        spelled = self._spell(node, module)
        return [spelled] if "[" in spelled else spelled.split(" | ")

    def _name(self, name: str, module: str) -> str:
        """Return how to write a name of this module: a type variable is written as its range."""
        for statement, following in pairwise([*_statements(module), None]):
            match statement:
                case ast.ImportFrom(str(origin), names) if origin.startswith("dsl."):
                    if imported := [a.name for a in names if (a.asname or a.name) == name]:
                        return self._name(imported[0], origin)
                case ast.Assign([ast.Name(own)], ast.Call(ast.Name("TypeVar"), args, keywords)):
                    limits = [*args[1:], *(k.value for k in keywords if k.arg == "bound")]
                    if own == name and limits:
                        return " | ".join(self._spell(limit, module) for limit in limits)
                case ast.AnnAssign(ast.Name(own), ast.Name("TypeAlias"), value) if own == name:
                    match value:
                        case ast.Subscript(ast.Name("Annotated"), ast.Tuple([_, mark])):
                            return ast.unparse(mark)
                    meaning = self._spell(value, module)
                    self.aliases[module, name] = Alias(name, meaning, _note(following))
        return name


@cache
def _statements(module: str) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(importlib.import_module(module))).body


def _note(statement: ast.stmt | None) -> str:
    match statement:
        case ast.Expr(ast.Constant(str(text))):
            return " ".join(text.split())
    return ""


def _default(value: object) -> str:
    if value is inspect.Parameter.empty:
        return ""
    named = (name for name, known in CONSTANTS.items() if known == value)
    if isinstance(value, tuple) and (name := next(named, None)):
        return f" = {name}"
    return f' = "{value}"' if isinstance(value, str) else f" = {value!r}"
