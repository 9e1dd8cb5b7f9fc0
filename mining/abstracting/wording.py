"""A term's name and docstring, composed from the entries of `glossary.toml`."""

import ast
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

from dsl import ir
from dsl.ir import Call, Name, Node, Syntax
from dsl.programs.environment import predefined
from mining.abstracting import terms
from mining.abstracting.printing import python_of

LONG_PHRASE = 9
"""The words at which a phrase before the end of another is put in parentheses."""

_LOOPS = {terms.MAP: "each", terms.FILTER: "where", terms.FOLD: "fold"}
_AS_LOOPS = {
    "transform(f(x, body), items)": "each(items, x, body)",
    "transform_and_flatten(f(x, body), items)": "union_all(each(items, x, body))",
    "keep_if_condition(items, f(x, test))": "where(items, x, test)",
}
_SLOT = re.compile(r"\{(\w+)(:one)?(?:\|(\w+))?\}")
_UNSAID = {"ORTHOGONALS", "ALL_DIRECTIONS", "ORIGIN"}
_SINGULARS = {"patches": "patch", "halves": "half", "boxes": "box"}


class _Entry(NamedTuple):
    form: Node
    name: str
    phrase: str


def name_of(term: Node) -> str:
    """Return a name for what a term gives, or nothing for a parameter."""
    if isinstance(term, Name):
        return term.id.lower() if term.id in predefined() and term.id not in _UNSAID else ""
    if found := _entry(term):
        entry, operands = found

        def word(slot: re.Match[str]) -> str:
            name = name_of(operands[slot[1]])
            return (singular(name) if slot[2] else name) or slot[3] or ""

        def optional(group: re.Match[str]) -> str:
            return group[1] if all(map(word, _SLOT.finditer(group[1]))) else ""

        return _SLOT.sub(word, re.sub(r"\[(.*?)\]", optional, entry.name))
    inner = "_and_".join(dict.fromkeys(filter(None, map(name_of, _operands(term)))))
    own = name_of(term.function) if isinstance(term, Call) else ""
    return "_of_".join(filter(None, (own, inner)))


def docstring_of(term: Node) -> str:
    """Return a sentence on what a term gives, and one on each call with options that it omits."""
    sentence = f"Return {_phrase(term)}."
    return " ".join(dict.fromkeys([sentence, *_options(term, sentence)]))


def roles_of(name: Node, term: Node) -> Iterator[str]:
    """Yield the glossary's words for where a parameter, or a call of it, stands in a term."""
    found = _entry(term)
    for role, operand in found[1].items() if found else (("", one) for one in _operands(term)):
        if name in (operand, getattr(operand, "function", None)):
            yield role
        else:
            yield from roles_of(name, operand)


def singular(name: str) -> str:
    """Return a name with its first plural word in the singular."""
    return re.sub(
        r"[a-z]+[^s_]s(?![a-z])", lambda one: _SINGULARS.get(one[0], one[0][:-1]), name, count=1
    )


def _phrase(term: Node) -> str:
    if not (found := _entry(term)):
        return f"`{python_of(term)}`"
    entry, operands = found

    def part(slot: re.Match[str]) -> str:
        text = _phrase(operands[slot[1]])
        is_inside = entry.phrase[slot.end() : slot.end() + 1] not in ("", ",")
        return f"({text})" if is_inside and len(text.split()) >= LONG_PHRASE else text

    return _SLOT.sub(part, entry.phrase)


def _options(term: Node, said: str) -> Iterator[str]:
    """Yield sentences on the optional arguments of the DSL that a phrase has not mentioned."""
    passed: dict[str, str] = {}
    for node in terms.children_first(term):
        function = terms.called(node)
        for slot, value in terms.arguments_of(node).items():
            text = str(python_of(value))
            if terms.slots(function)[slot] in (None, value) or f"`{text}`" in said:
                continue
            if text == slot:
                passed.setdefault(slot, function)
            elif not terms.is_operation(value) or _phrase(value) not in said:
                yield f"It calls `{function}` with `{slot}={text}`."
    for function in dict.fromkeys(passed.values()):
        *others, last = (f"`{slot}`" for slot in passed if passed[slot] == function)
        subject = f"{', '.join(others)} and {last} are" if others else f"{last} is"
        yield f"{subject} as in `{function}`."


@lru_cache(maxsize=4096)
def _entry(term: Node) -> tuple[_Entry, Mapping[str, Node]] | None:
    """Return the largest entry that fits a term, and what its operands stand for."""
    views: dict[Node, Node] = {}
    for node in terms.children_first(term):
        views[node] = _as_form(node.map(views.__getitem__))
    originals = {view: node for node, view in views.items()}
    for entry in _glossary().get(terms.called(views[term]), ()):
        if (operands := terms.bindings(entry.form, views[term])) is not None:
            return entry, {name: originals.get(one, one) for name, one in operands.items()}
    return None


def _as_form(node: Node) -> Node:
    """Return a lambda or a loop as the glossary writes it."""
    if names := terms.variables_of(node):
        return ir.call("f", *map(Name, names), node.children[-1])
    if isinstance(node, Call) and node.name in _LOOPS:
        *given, function = node.arguments
        return ir.call(_LOOPS[node.name], *given, *function.children[1:])
    for form, meaning in _AS_LOOPS.items():
        if operands := terms.bindings(ir.parse_expression(form), node):
            return ir.expression(meaning, **operands)
    return node


def _operands(term: Node) -> Sequence[Node]:
    is_plain = isinstance(term, Syntax) and term.kind is not ast.Lambda
    return term.arguments if isinstance(term, Call) else term.children if is_plain else ()


@cache
def _glossary() -> Mapping[str, Sequence[_Entry]]:
    text = resources.files(__package__).joinpath("glossary.toml").read_text("utf-8")
    entries = (
        _Entry(ir.parse_expression(form), *words) for form, words in tomllib.loads(text).items()
    )
    by_function = defaultdict(list)
    for entry in sorted(entries, key=lambda one: -_specificity(one.form)):
        by_function[terms.called(entry.form)].append(entry)
    return by_function


def _specificity(form: Node) -> float:
    """Return how much a form fixes: its operations and constants, then its repeated operands."""
    fixed = sum(
        terms.is_operation(one) or str(one) in predefined() or terms.is_constant(one)
        for one in form.walk()
    )
    return fixed - len(form.reads) / 100
