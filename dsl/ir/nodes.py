"""The nodes of the program tree: an immutable, hash-consed form of Python's syntax tree.

Equal trees are one object, so comparing and hashing them takes constant time, and whatever is
worked out about a subtree is worked out once.
"""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self, TypeAlias, TypeVar, dataclass_transform
from weakref import WeakValueDictionary

AnyNode = TypeVar("AnyNode", bound="Node")

_NODES: WeakValueDictionary[tuple[object, ...], "Node"] = WeakValueDictionary()

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class _HashConsed(type):
    def __call__(cls, *fields: Any) -> Any:
        key = (cls, *fields)
        node = _NODES.get(key)
        if node is None:
            node = _NODES[key] = super().__call__(*fields)
        return node


class Node(metaclass=_HashConsed):
    """An expression, a statement, or a part of one. All its fields are given by position."""

    __match_args__: ClassVar[tuple[str, ...]]

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), self._fields()

    def __str__(self) -> str:
        return ast.unparse(self.to_python())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def to_python(self) -> Any:
        """Return a new Python syntax tree of the node, ready to print or compile."""
        raise NotImplementedError

    @cached_property
    def children(self) -> tuple["Node", ...]:
        """The nodes directly below this one."""
        return tuple(_nodes_in(self._fields()))

    @cached_property
    def binds(self) -> tuple[str, ...]:
        """The names that it assigns in the scope around it, in order."""
        return _distinct(child.binds for child in self.children)

    @cached_property
    def reads(self) -> tuple[str, ...]:
        """The names that it takes from the scope around it, in order."""
        return _distinct(child.reads for child in self.children)

    def walk(self) -> Iterator["Node"]:
        """Yield each distinct node of the tree once, parents first."""
        seen, pending = set(), [self]
        while pending:
            if (node := pending.pop()) not in seen:
                seen.add(node)
                yield node
                pending += node.children[::-1]

    def map(self, change: Callable[["Node"], "Node"]) -> Self:
        """Return the node with each of its children changed."""
        return type(self)(*_mapped(self._fields(), change)) if self.children else self

    def _fields(self) -> tuple[Any, ...]:
        return tuple(getattr(self, name) for name in self.__match_args__)


Body: TypeAlias = tuple[Node, ...]
"""Statements that run in order."""


@dataclass_transform(frozen_default=True, eq_default=False)
def _node(cls: type[AnyNode]) -> type[AnyNode]:
    return dataclass(frozen=True, eq=False, repr=False)(cls)


@_node
class Name(Node):
    """A variable, a constant of the DSL or a function, where it is read."""

    id: str

    def to_python(self) -> ast.Name:
        return ast.Name(self.id, ast.Load(), **_PLACE)

    @cached_property
    def reads(self) -> tuple[str, ...]:
        return (self.id,)


@_node
class Target(Node):
    """A variable, where it is assigned."""

    id: str

    def to_python(self) -> ast.Name:
        return ast.Name(self.id, ast.Store(), **_PLACE)

    @cached_property
    def binds(self) -> tuple[str, ...]:
        return (self.id,)


@_node
class Constant(Node):
    """A number, a string, a truth value or `None`. Its type tells `1` from `True`."""

    value: Any
    type: type

    def to_python(self) -> ast.Constant:
        return ast.Constant(self.value, **_PLACE)


@_node
class Keyword(Node):
    """An argument given by name, or `**value` if it has none."""

    name: str | None
    value: Node

    def to_python(self) -> ast.keyword:
        return ast.keyword(self.name, self.value.to_python(), **_PLACE)


@_node
class Call(Node):
    """A function applied to arguments."""

    function: Node
    arguments: tuple[Node, ...]
    keywords: tuple[Keyword, ...]

    @property
    def name(self) -> str:
        """The function's name, or nothing if the function is computed."""
        return self.function.id if isinstance(self.function, Name) else ""

    def to_python(self) -> ast.Call:
        return ast.Call(*_thawed((self.function, self.arguments, self.keywords)), **_PLACE)


@_node
class Assign(Node):
    """The statement `variable = value`."""

    target: Target
    value: Node

    def to_python(self) -> ast.Assign:
        return ast.Assign([self.target.to_python()], self.value.to_python(), **_PLACE)


@_node
class Function(Node):
    """A definition with plain parameters. `Syntax` holds those with defaults or stars."""

    target: Target
    parameters: tuple[Target, ...]
    body: Body

    def to_python(self) -> ast.FunctionDef:
        named = [ast.arg(parameter.id, **_PLACE) for parameter in self.parameters]
        parameters = ast.arguments([], named, None, [], [], None, [])
        generic: Any = {"type_params": []}  # Python 3.12 needs this, and 3.11 ignores it.
        body = _thawed(self.body)
        return ast.FunctionDef(self.target.id, parameters, body, [], **generic, **_PLACE)

    @cached_property
    def binds(self) -> tuple[str, ...]:
        return self.target.binds

    @cached_property
    def reads(self) -> tuple[str, ...]:
        return _free(self.body, (*self.parameters, *self.body))


@_node
class Syntax(Node):
    """Any other construct of the language: its class in `ast`, and that class's fields."""

    kind: type[ast.AST]
    fields: tuple[Any, ...]

    def __getitem__(self, field: str) -> Any:
        return self.fields[self.kind._fields.index(field)]

    def changed(self, **changes: object) -> "Syntax":
        """Return the node with other values in some fields."""
        fields = zip(self.kind._fields, self.fields, strict=True)
        return Syntax(self.kind, tuple(changes.get(name, value) for name, value in fields))

    def to_python(self) -> Any:
        return self.kind(*_thawed(self.fields), **(_PLACE if self.kind._attributes else {}))

    @cached_property
    def binds(self) -> tuple[str, ...]:
        inner = _distinct(child.binds for child in self.children)
        match self.kind:
            case ast.Lambda:
                return ()
            case ast.FunctionDef:
                return (self["name"],)
            case ast.arg:
                return (self["arg"],)
            case ast.alias:
                return (self["asname"] or self["name"],)
            case ast.ExceptHandler if self["name"]:
                return (self["name"], *inner)
        own = self._loop_variables()
        return tuple(name for name in inner if name not in own)

    @cached_property
    def reads(self) -> tuple[str, ...]:
        if self.kind in (ast.Lambda, ast.FunctionDef):
            return _distinct([self["args"].reads, _free(self.children, self.children)])
        inner = _distinct(child.reads for child in self.children)
        if self.kind is ast.AugAssign:
            return _distinct([self["target"].binds, inner])
        if self.kind in (ast.Global, ast.Nonlocal):
            return tuple(self["names"])
        if own := self._loop_variables():
            outermost = self["generators"][0]["iter"].reads
            return _distinct([outermost, tuple(name for name in inner if name not in own)])
        return inner

    def _loop_variables(self) -> tuple[str, ...]:
        loops = self["generators"] if self.kind in COMPREHENSIONS else ()
        return _distinct(loop["target"].binds for loop in loops)


_PLACE: Any = {"lineno": 1, "col_offset": 0}


def _free(code: Body, binders: Body) -> tuple[str, ...]:
    """Return what some code reads of the scope around one that holds these bindings."""
    shared = {
        name
        for part in code
        for node in part.walk()
        if isinstance(node, Syntax) and node.kind in (ast.Global, ast.Nonlocal)
        for name in node["names"]
    }
    own = set(_distinct(binder.binds for binder in binders)) - shared
    return tuple(name for name in _distinct(part.reads for part in code) if name not in own)


def _distinct(groups: Any) -> tuple[str, ...]:
    return tuple(dict.fromkeys([name for group in groups for name in group]))


def _nodes_in(fields: tuple[Any, ...]) -> Iterator[Node]:
    for field in fields:
        if isinstance(field, Node):
            yield field
        elif type(field) is tuple:
            yield from _nodes_in(field)


def _mapped(fields: tuple[Any, ...], change: Callable[[Node], Node]) -> tuple[Any, ...]:
    return tuple(
        [
            change(f) if isinstance(f, Node) else _mapped(f, change) if type(f) is tuple else f
            for f in fields
        ]
    )


def _thawed(field: Any) -> Any:
    """Return a field as `ast` wants it. An operator or a context is held as its class."""
    if isinstance(field, Node):
        return field.to_python()
    if type(field) is tuple:
        return list(map(_thawed, field))
    return field() if isinstance(field, type) else field
