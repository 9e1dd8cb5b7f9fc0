"""Telling arc-dsl's colors from its numbers.

`TWO` is red in `fill(I, TWO, x1)` and a factor in `upscale(I, TWO)`. The use may be far from the
constant (`lbind(recolor, TWO)`, `branch(x1, ONE, TWO)`), so types are inferred by unification.
Solvers are not well typed, so a clash is ignored and the earlier finding stands. A wrong finding
costs legibility only: a color computes as its number.
"""

import ast
import inspect
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from dsl import primitives
from dsl.dialects.signatures import COLOR, CONTAINER, FUNCTION, Signature, signature_of


def color_uses(tree: ast.Module, outside: Mapping[ast.Name, str]) -> set[ast.Name]:
    """Return the uses of outside names that act as colors.

    `outside` gives each such use the name it has in our vocabulary.
    """
    flow = _Flow(outside)
    flow.type_of(tree)
    return {use for use, found in flow.uses.items() if (found.resolved().kind,) == COLOR}


@dataclass(eq=False)
class _Type:
    """A type that may still be unknown (`kind` is None), or have been merged into another."""

    kind: str | None = None
    parts: tuple["_Type", ...] = ()
    merged_into: "_Type | None" = None

    def resolved(self) -> "_Type":
        found = self
        while found.merged_into:
            found = found.merged_into
        return found


def _unify(first: _Type, second: _Type) -> None:
    first, second = first.resolved(), second.resolved()
    if first is second:
        return
    if first.kind is None:
        first.merged_into = second
    elif second.kind is None:
        second.merged_into = first
    elif (first.kind, len(first.parts)) == (second.kind, len(second.parts)):
        first.merged_into = second  # Before the parts, so that a type that holds itself ends.
        for ours, theirs in zip(first.parts, second.parts, strict=True):
            _unify(ours, theirs)


def _instantiate(signature: Signature, variables: dict[str, _Type]) -> _Type:
    if signature is None:
        return _Type()
    if isinstance(signature, str):
        return variables.setdefault(signature, _Type())
    kind, *parts = signature
    return _Type(kind, tuple(_instantiate(part, variables) for part in parts))


class _Flow:
    """One pass over the code, which gives every expression a type."""

    def __init__(self, outside: Mapping[ast.Name, str]) -> None:
        self.outside = outside
        self.uses: dict[ast.Name, _Type] = {}
        self.variables: dict[str, _Type] = defaultdict(_Type)

    def type_of(self, node: ast.AST) -> _Type:
        match node:
            case ast.Name() if node in self.outside:
                self.uses[node] = _instantiate(signature_of(self.outside[node]), {})
                return self.uses[node]
            case ast.Name(id=name):
                return self.variables[name]
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                self.variables[name] = self.type_of(value)
            case ast.Call():
                return self._call(node)
            case ast.Tuple(elts=[first, last]):
                return _Type(CONTAINER, (self.type_of(first), self.type_of(last)))
            case ast.IfExp(test=test, body=body, orelse=orelse):
                self.type_of(test)
                return self._same(body, orelse)
            case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]):
                self._same(left, right)
            case _:
                for child in ast.iter_child_nodes(node):
                    self.type_of(child)
        return _Type()

    def _same(self, first: ast.expr, second: ast.expr) -> _Type:
        found = self.type_of(first)
        _unify(found, self.type_of(second))
        return found

    def _call(self, call: ast.Call) -> _Type:
        name = self.outside.get(call.func, "") if isinstance(call.func, ast.Name) else ""
        arguments = self._arguments(call, name)
        if name in ("fix_first_argument", "fix_last_argument") and len(arguments) == 2:
            # Their signatures fit functions of two parameters; a direct call can do better.
            function, fixed = arguments[0].resolved(), arguments[1]
            if function.kind == FUNCTION and len(function.parts) > 2:
                parts = list(function.parts)
                _unify(parts.pop(0 if name == "fix_first_argument" else -2), fixed)
                return _Type(FUNCTION, tuple(parts))
        result = _Type()
        _unify(self.type_of(call.func), _Type(FUNCTION, (*arguments, result)))
        return result

    def _arguments(self, call: ast.Call, name: str) -> list[_Type]:
        """Return the types of a call's arguments; a primitive's in the order of its parameters."""
        positional = [self.type_of(argument) for argument in call.args]
        named = {keyword.arg: self.type_of(keyword.value) for keyword in call.keywords}
        if name not in primitives.NAMES:
            return positional
        rest = list(inspect.signature(getattr(primitives, name)).parameters)[len(positional) :]
        return [*positional, *(named.get(parameter, _Type()) for parameter in rest)]
