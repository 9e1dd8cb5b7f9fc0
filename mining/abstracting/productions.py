"""Entries for the search's grammar: abstractions, and calls of the DSL, that it lacks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import inf
from typing import Any

from dsl import ir
from dsl.ir import Call, Name, Node, Type
from dsl.programs.values import type_name
from dsl.vocabulary import functions
from mining.abstracting import terms
from mining.abstracting.checking import Subject, TracedCall, function_of, rewritten, traced
from mining.abstracting.growing import Match, Pattern, Site, parameter
from mining.abstracting.printing import python_of, with_plain_names
from mining.abstracting.selecting import default_of, is_domain_call
from mining.abstracting.signatures import slots_taken
from reasoner.grammar import default_grammar
from reasoner.hints import GrammarEntry

CHEAP = 14
"""What the default grammar derives in this many bits, it finds faster than an entry would."""

_OPERANDS = {
    "Object": ("obj", "other"),
    "Indices": ("patch", "target"),
    "Grid": ("grid", "motif"),
    "Integer": ("number",),
    "Color": ("color",),
    "Location": ("dims",),
}
"""For each traced type, in the order in which a production takes them: the names of operands."""

_RESULTS = {
    "Grid": Type.GRID,
    "Object": Type.PATCH,
    "Indices": Type.PATCH,
    "Objects": Type.PATCHES,
    "Color": Type.COLOR,
    "Integer": Type.NUMBER,
}
_BUILT_IN = (
    *("fill(grid, color, patch)", "paint_onto_grid(grid, obj)", "paint_all(grid, pieces)"),
    *("erase_patch(grid, patch)", "fill_background(grid, color, patch)", "recolor(color, patch)"),
    *("union_all(pieces)", "largest(pieces)", "smallest(pieces)", "size_filter(pieces, number)"),
    *("to_indices(patch)", "as_indices(grid)", "get_shape(grid)", "get_color(obj)"),
    "replace(grid, color, other)",
)
"""What the search does without a production, as it filters lists and paints in layers."""

_BUILT_IN_COST = 2


def entry_for(body: Node, match: Match, call: TracedCall) -> GrammarEntry | None:
    """Return a pattern as one task called it, if that fits a production that is worth having."""
    holes = [parameter(at) for at in range(len(match.arguments))]
    given = dict(zip(holes, match.arguments, strict=True))
    kinds = {
        hole: _kind(hole, body, value) for hole, value in zip(holes, call.arguments, strict=True)
    }
    open_ = [hole for hole in holes if not terms.is_constant(given[hole])]
    colors = [h for h in holes if terms.is_color(given[h]) and default_of(h, body) is None]
    if len(open_) == 1 and colors:
        open_.append(colors[-1])
    if not 0 < len(open_) <= 2 or any(kinds[hole] not in _OPERANDS for hole in open_):
        return None
    open_.sort(key=lambda hole: list(_OPERANDS).index(kinds[hole]))
    if not (names := _operand_names([kinds[hole] for hole in open_])):
        return None
    if names[-1] == "grid" != names[0] and given[open_[-1]] is ir.INPUT:
        names[-1] = "stage"
    given |= dict(zip(open_, map(Name, names), strict=True))
    term = ir.substitute(body, {hole.id: value for hole, value in given.items()})
    result = type_name(call.result)
    if result not in _RESULTS or _cost(term) <= CHEAP or terms.FOLD in term.reads:
        return None
    if result == "Objects" and not _is_partition(
        call.result, call.arguments[holes.index(open_[0])]
    ):
        return None
    return _entry(term, result, names)


def single_calls(
    sites: Iterable[Site], subjects: Mapping[str, Subject]
) -> Iterator[tuple[Site, GrammarEntry]]:
    """Yield an entry for each call of the DSL that fits a production and that the grammar lacks."""
    alike: dict[tuple[Node, tuple[bool, ...]], list[Match]] = defaultdict(list)
    for site in sites:
        if is_domain_call(site.node) and terms.arguments_of(site.node):
            body, given = _opened(site.node)
            computed = tuple(not terms.is_constant(one) for one in given)
            if sum(computed) <= 2 and _cost(body) > CHEAP:
                alike[body, computed].append(Match(site, given))
    for (body, _), matches in alike.items():
        function, subject = (
            function_of(Pattern(body, (matches[0],))),
            subjects[matches[0].site.program_id],
        )
        if calls := traced(function, subject, rewritten(subject, matches[:1]), subject.pairs[:1]):
            entries = ((match.site, entry_for(body, match, calls[0])) for match in matches)
            yield from ((site, entry) for site, entry in entries if entry)


def _opened(call: Node) -> tuple[Node, tuple[Node, ...]]:
    """Return a call with parameters for its colors and its computed arguments, and those."""
    distinct = dict.fromkeys(terms.arguments_of(call).values())
    given = tuple(one for one in distinct if terms.is_color(one) or not terms.is_constant(one))
    return call.map(lambda one: parameter(given.index(one)) if one in given else one), given


def _kind(hole: Node, body: Node, value: object) -> str:
    """Return a traced argument's type. What a number or a pair is depends on where it goes."""
    slots = slots_taken(hole, body)
    if isinstance(value, int) and any(kind.startswith("Color") for kind in slots.values()):
        return "Color"
    if type_name(value) == "Grid" and not {"Grid", "Piece", "Element"} & {*slots.values()}:
        return ""
    is_size = not slots.keys().isdisjoint(("dims", "dimensions"))
    return "" if type_name(value) == "Location" and not is_size else type_name(value)


def _operand_names(kinds: Sequence[str]) -> list[str]:
    """Return names for one or two operands, or none if the grammar has no names for them."""
    first, *others = (_OPERANDS[kind] for kind in kinds)
    if kinds[0] not in ("Object", "Indices", "Grid"):
        return []
    is_second_patch = kinds[-1] in ("Object", "Indices")
    return [first[0], *(names[is_second_patch or names is first] for names in others)]


def _entry(term: Node, result: str, operands: Sequence[str]) -> GrammarEntry:
    """Return the entry, with colors for a result that has only locations."""
    code = with_plain_names(python_of(term))
    if result != "Indices":
        return GrammarEntry(str(code), _RESULTS[result])
    if "color" in operands or operands[0] == "patch":
        return GrammarEntry(str(code), Type.PATCH, "given" if "color" in operands else "own")
    colored = (
        "to_object(cells, grid)"
        if operands[0] == "grid"
        else "recolor(most_common_color(obj), cells)"
    )
    return GrammarEntry(str(ir.expression(colored, cells=code)), Type.PATCH)


def _is_partition(pieces: Sequence[frozenset[object]], whole: Any) -> bool:
    """Return whether some objects are disjoint parts of an object or a grid, as a list must be."""
    cells = functions()["as_object"](whole) if type_name(whole) == "Grid" else whole
    merged = frozenset[object]().union(*pieces)
    return sum(map(len, pieces)) == len(merged) and merged <= cells


@lru_cache(maxsize=16384)
def _cost(term: Node) -> float:
    """Return the bits in which the default grammar derives a term, whose operands are free."""
    if not terms.is_operation(term):
        return inf if terms.variables_of(term) else _BUILT_IN_COST * terms.is_constant(term)
    costs = (
        cost + sum(map(_cost, operands.values()))
        for form, cost in _forms().get(terms.called(term), ())
        if (operands := terms.bindings(form, term)) is not None
    )
    return min(costs, default=inf)


@cache
def _forms() -> Mapping[str, Sequence[tuple[Node, int]]]:
    listed = [(one.call, one.cost) for one in default_grammar().productions]
    forms = defaultdict(list)
    for source, cost in (*listed, *((source, _BUILT_IN_COST) for source in _BUILT_IN)):
        if isinstance(form := terms.canonical(source), Call):
            forms[form.name].append((form, cost))
    return forms
