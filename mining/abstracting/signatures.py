"""The types of terms and of traced values, spelled as the DSL's reference spells them."""

import ast
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from dsl.ir import Node
from dsl.programs.values import type_name
from dsl.spelling import Speller
from dsl.vocabulary import functions
from mining.abstracting import terms

RESULT = "return"

_SETS = {"Indices", "Object", "Patch", "Object | Indices", "Container", "frozenset[Color]"}
_SPELLED = {
    "Boolean": "bool",
    "Integer": "int",
    "Object | Indices": "Patch",
    **dict.fromkeys(("FrozenSet", "Tuple", "List", "Set"), "Collection"),
}
_NARROWEST_FIRST = (
    *("Color", "Color | None", "bool", "int", "Location", "Vector", "Grid", "Object", "Patch"),
    *("Place", "Place | None", "Element", "Piece", "Vector | Iterable[Vector]", "Objects"),
)
_UNIONS = {
    "Patch": {"Object", "Indices"},
    "Patches": {"Objects", "Patches"},
    "int": {"int", "bool"},
}
_FAMILIES = {
    **dict.fromkeys(("Object", "Indices", "Place"), "Patch"),
    **dict.fromkeys(("Objects", "Patches", "Iterable[Object]", "tuple[Object, ...]"), "Collection"),
    "Location": "Vector",
    "Color": "int",
}


@cache
def declared(function: str) -> Mapping[str, str]:
    """Return the types of a DSL function's parameters and `RESULT`. Other names have none."""
    if function not in functions():
        return {}
    (definition,) = ast.parse(f"def {Speller().signature(functions()[function])}: ...").body
    assert isinstance(definition, ast.FunctionDef)
    written = {one.arg: one.annotation for one in ast.walk(definition) if isinstance(one, ast.arg)}
    written[RESULT] = definition.returns
    return {name: ast.unparse(kind) for name, kind in written.items() if kind}


def gives_set(term: Node) -> bool:
    """Return whether a term is a call of the DSL that gives a patch or another set."""
    return declared(terms.called(term)).get(RESULT) in _SETS


def slots_taken(name: Node, body: Node) -> dict[str, str]:
    """Return the DSL's parameters to which a name is passed, innermost first, with their types."""
    return {
        slot: declared(terms.called(node))[slot]
        for node in terms.children_first(body)
        for slot, given in terms.arguments_of(node).items()
        if given is name
    }


def asked_type(name: Node, body: Node) -> str:
    """Return the narrowest type that the DSL asks of a name, or nothing if it leaves that open."""
    asked = {_SPELLED.get(kind, kind) for kind in slots_taken(name, body).values()}
    return next((kind for kind in _NARROWEST_FIRST if kind in asked), "")


def traced_type(values: Iterable[object]) -> str:
    """Return the narrowest type that holds all these values."""
    seen = set(map(_type_of, values))
    kinds = seen - {"Collection", "None"} or seen - {"None"}
    for union, members in _UNIONS.items():
        if members <= kinds:
            kinds = kinds - members | {union}
    return "Any" if len(kinds) > 2 else " | ".join([*sorted(kinds), *seen & {"None"}]) or "Any"


def _type_of(value: Any) -> str:
    name = type_name(value)
    if name == "Grid" and len(value[0]) == 2:  # It may as well be a few locations.
        return "Collection"
    return "Vector" if name == "Location" else _SPELLED.get(name, name)


def family(spelled: str) -> str:
    """Return a type without the distinctions that the DSL's functions often ignore."""
    first = spelled.split(" | ")[0]
    return _FAMILIES.get(first, first)
