"""A checked pattern as a function that people read: its parameters, signature and source."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from textwrap import fill, indent

from dsl import ir
from dsl.ir import Name, Node
from dsl.programs import ENTRY, abbreviate
from mining.abstracting import terms
from mining.abstracting.checking import NAME, Table, TracedCall, Use
from mining.abstracting.growing import parameter
from mining.abstracting.merging import Checked
from mining.abstracting.printing import definition
from mining.abstracting.selecting import default_of
from mining.abstracting.signatures import asked_type, slots_taken, traced_type
from mining.abstracting.wording import docstring_of, name_of, roles_of, singular

WIDTH = 78

_BY_TYPE = {
    "Grid": "grid",
    "Grids": "grids",
    "Objects": "objects",
    "Patches": "patches",
    "Collection": "items",
    "Object": "obj",
    "Indices": "patch",
    "Patch": "patch",
    "Vector": "vector",
    "Colors": "colors",
    "Color": "color",
    "int": "n",
}
"""Names for parameters, which stand in this order."""

_HOLDS = {
    **dict.fromkeys(("Color", "Color | None"), "Color"),
    **dict.fromkeys(("Patch", "Place"), "Patch"),
    **dict.fromkeys(("Patches", "Iterable[Patch]"), "Patches"),
}
"""Types that name a parameter whatever it was given."""

_VAGUE = {
    *("element", "piece", "place", "patch", "obj", "container", "value", "size"),
    *("items", "pieces", "places", "patches", "objs"),
}
"""Words for a parameter that say less than its type does."""

_PLAINER = {"replacee": "color", "replacer": "new_color", "dimensions": "dims"}
_GIVES = {"obj": "object", "body": "value"}


@dataclass(frozen=True)
class Parameter:
    """A parameter of an abstraction, and its position in the pattern."""

    position: int
    name: str
    type: str
    holds: str
    """The type by which it is named and placed: as a rule, the one that it was given most."""
    default: Node | None

    def __str__(self) -> str:
        return f"{self.name}: {self.type}" + (f" = {self.default}" if self.default else "")


@dataclass(frozen=True)
class Description:
    """A checked pattern in words. Only its name is left open, as that must be unique."""

    checked: Checked

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        """Its parameters: data first, then functions, then those with defaults."""
        pattern, taken = self.checked.pattern, set[str]()
        found = []
        for at, hole in enumerate(pattern.parameters):
            kinds = Counter(traced_type([call.arguments[at]]) for call in self.checked.calls)
            kind = self._type(at)
            holds = _HOLDS.get(kind, kinds.most_common()[0][0])
            words = self._words(at, holds)
            words.append(f"{'source' if words[0] in ('grid', 'color') else 'other'}_{words[0]}")
            name = ir.fresh_name(next((one for one in words if one not in taken), words[0]), taken)
            taken.add(name)
            found.append(Parameter(at, name, kind, holds, default_of(hole, pattern.body)))
        return tuple(sorted(found, key=_place))

    @cached_property
    def term(self) -> Node:
        """Its body, with readable names for its parameters and variables."""
        holes = self.checked.pattern.parameters
        names = {holes[one.position].id: one.name for one in self.parameters}
        body = ir.rename(self.checked.pattern.body, names)
        for node in list(body.walk()):
            for function in node.children:
                for at, variable in enumerate(terms.variables_of(function)[::-1]):
                    word = "result" if at else _member(node)
                    names[variable] = terms.variable(
                        ir.fresh_name(word, names.values()), len(names)
                    )
        return terms.renamed(body, names)

    @cached_property
    def _plain(self) -> Node:
        variables = filter(terms.is_variable, ir.names_in([self.term]))
        return terms.renamed(self.term, {name: name.partition("__")[0] for name in variables})

    @cached_property
    def docstring(self) -> str:
        """What it returns."""
        return docstring_of(self._plain)

    def names(self) -> Iterator[str]:
        """Yield names for it, the best first, without end."""
        name = name_of(self._plain) or "combination"
        yield name
        required = [one.name for one in self.parameters if not one.default]
        yield from (
            f"{name}_{word}" for word in [f"of_{required[0]}", f"by_{required[-1]}"] if required
        )
        yield from (f"{name}_v{number}" for number in range(2, 10**6))

    def signature(self, name: str) -> str:
        """Return `name(parameter: Type, ...) -> Type`."""
        return f"{name}({', '.join(map(str, self.parameters))}) -> {self.checked.types[-1]}"

    def source(self, name: str) -> str:
        """Return its whole definition."""
        _, *body = str(definition(name, [one.name for one in self.parameters], self.term)).split(
            "\n"
        )
        head = f"def {self.signature(name)}:"
        if len(head) > WIDTH:
            listed = "".join(f"    {one},\n" for one in self.parameters)
            head = f"def {name}(\n{listed}) -> {self.checked.types[-1]}:"
        docstring = indent(fill(f'"""{self.docstring}"""', WIDTH - 4), "    ")
        return "\n".join([head, docstring, *body])

    def program(self, name: str, use: Use) -> str:
        """Return a task's rewritten program, which needs the definition before it."""
        done: dict[Node, Node] = {}
        for node in terms.children_first(use.rewritten):
            done[node] = made = node.map(done.__getitem__)
            if terms.called(node) == NAME:
                done[node] = self._call(name, made.children[1:])
        solver = definition(ENTRY, [ir.INPUT.id], done[use.rewritten])
        return "\n\n\n".join(map(str, (*use.subject.flow.helpers, solver)))

    def example(self, name: str, call: TracedCall) -> str:
        """Return a traced call and its result, with each value in short."""
        given = (f"{one.name}={_shown(call.arguments[one.position])}" for one in self.parameters)
        return f"{name}({', '.join(given)}) gives {_shown(call.result)}"

    def _call(self, name: str, arguments: Sequence[Node]) -> Node:
        given = {one: self._readable(arguments[one.position]) for one in self.parameters}
        required = (value for one, value in given.items() if not one.default)
        optional = {
            one.name: value for one, value in given.items() if one.default not in (None, value)
        }
        return ir.call(name, *required, **optional)

    def _readable(self, argument: Node) -> Node:
        """Return an argument whose lambda names its variable as the definition does."""
        words = (
            one.partition("__")[0]
            for node in self.term.walk()
            for one in terms.variables_of(node)[-1:]
        )
        names = {
            old: terms.variable(word, 0)
            for old, word in zip(terms.variables_of(argument), words, strict=False)
        }
        return terms.renamed(argument, names) if names else argument

    def _type(self, at: int) -> str:
        """Return a parameter's type: what the DSL asks of it, or else what it was given."""
        values, body = (
            [call.arguments[at] for call in self.checked.calls],
            self.checked.pattern.body,
        )
        if tables := [value for value in values if isinstance(value, Table)]:
            takes = traced_type(key for table in tables for key in table)
            gives = traced_type(value for table in tables for value in table.values())
            return f"Callable[[{takes}], {gives}]"
        hole = parameter(at)
        loops = (one for one in body.walk() if terms.called(one) in terms.LOOPS)
        if any(loop.children[-2] is hole for loop in loops):
            return f"Iterable[{traced_type(member for value in values for member in value)}]"
        return asked_type(hole, body) or self.checked.types[at]

    def _words(self, at: int, holds: str) -> list[str]:
        """Return what a parameter might be called, the best first."""
        hole, body = parameter(at), self.checked.pattern.body
        roles = [*roles_of(hole, body), *slots_taken(hole, body)]
        if any(isinstance(call.arguments[at], Table) for call in self.checked.calls):
            role = next(filter(None, roles), "body")
            return [role if role in ("test", "key") else f"{_GIVES.get(role, role)}_of"]
        told = [_PLAINER.get(role, role) for role in roles if len(role) > 1 and role not in _VAGUE]
        return [*sorted(told, key=lambda word: word != "background"), _BY_TYPE.get(holds, "items")]


def _place(one: Parameter) -> tuple[bool, bool, int]:
    is_function = one.type.startswith("Callable")
    order = [*_BY_TYPE, one.holds]
    return bool(one.default), is_function, order.index(one.holds)


def _member(loop: Node) -> str:
    """Return a name for a member of what a loop, or a call with a lambda, goes through."""
    operands = [one for one in loop.children[1:] if not terms.variables_of(one)]
    items = operands[-1] if terms.called(loop) == terms.FOLD else next(iter(operands), loop)
    plural = (items.id if isinstance(items, Name) else name_of(items)).partition("_")[0]
    one = singular(plural)
    return {"object": "obj", "grid": "picture", plural: "item"}.get(one, one)


def _shown(value: object) -> str:
    """Return a value as Python if it is a short one, and otherwise described in angle brackets."""
    text = abbreviate(dict(value) if isinstance(value, Table) else value, 120)
    return f"<{text}>" if " " in text.replace(", ", "") else text
