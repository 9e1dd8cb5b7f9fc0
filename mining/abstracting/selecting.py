"""Which frequent patterns are worth a name, judged by their form and by compression."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from dsl import ir
from dsl.ir import Constant, Name, Node, Syntax
from dsl.vocabulary import functions
from mining.abstracting import terms
from mining.abstracting.growing import HOLE, Match, Pattern, parameter, tasks_of
from mining.abstracting.signatures import RESULT, declared
from mining.common.fingerprints import fingerprint

MAX_CANDIDATES = 400
MAX_CHECKS, MIN_CHECKS = 4000, 8
"""If the candidates have more tasks than this in all, each keeps a share, but not under so few."""

MAX_REQUIRED = 5
"""The most parameters without a default."""

SUBSUMED = 0.75
"""A pattern gives way to a larger one that holds it in this share of its tasks."""

_GENERIC = tuple(
    f"dsl.primitives.{name}" for name in ("arithmetic", "combinators", "containers", "selection")
)
_CONVERSIONS = {"to_indices", "to_tuple", "tuple", "list", "set", "frozenset", "initset", "zip"}
_JOINS = {"union", "intersection", "difference", "insert", "remove", "range", "enumerate"}
_JOINING_SYNTAX = (ast.Subscript, ast.IfExp, ast.BinOp, ast.BoolOp, ast.Compare, ast.Tuple)


def _is_domain_call(node: Node) -> bool:
    """Return whether a node calls a DSL function that is about grids, not numbers or containers."""
    name = terms.called(node)
    is_generic = _module(node) in _GENERIC and name != "size_filter"
    return name in functions() and name not in _CONVERSIONS and not is_generic


def candidates(patterns: Iterable[Pattern]) -> list[Pattern]:
    """Return the patterns to check, those that save most first."""
    alike: dict[Node, list[Pattern]] = defaultdict(list)
    for pattern in patterns:
        if terms.length(pattern.body) > 1 and not _is_trivial(settled := _settled(pattern)):
            alike[_skeleton(pattern)].append(settled)
    best = (max(variants, key=_saving) for variants in alike.values())
    ranked = sorted(best, key=_saving, reverse=True)[: 4 * MAX_CANDIDATES]
    chosen = _not_subsumed(ranked)[:MAX_CANDIDATES]
    checks = sum(len(tasks_of(one.matches)) for one in chosen)
    return [_sampled(one, MAX_CHECKS / checks) for one in chosen]


def default_of(name: Name, body: Node) -> Node | None:
    """Return a parameter's default, if it only ever stands for arguments that share one."""
    parents = [node for node in body.walk() if name in node.children]
    defaults = {
        terms.slots(terms.called(parent)).get(slot)
        for parent in parents
        for slot, given in (terms.arguments_of(parent) or {"": name}).items()
        if given is name
    }
    return defaults.pop() if len(defaults) == 1 else None


def _sampled(pattern: Pattern, share: float) -> Pattern:
    """Return the pattern with its matches in a share of its tasks, which differs by pattern."""
    seed = str(pattern.body)
    tasks = sorted(tasks_of(pattern.matches), key=lambda id: fingerprint(seed, id))
    kept = set(tasks[: max(MIN_CHECKS, int(share * len(tasks)))])
    return Pattern(pattern.body, tuple(one for one in pattern.matches if one.site.task_id in kept))


def _module(node: Node) -> str:
    return getattr(functions().get(terms.called(node)), "__module__", "")


def _settled(pattern: Pattern) -> Pattern:
    """Return the pattern with one parameter for those that always agree, and none for a constant.

    A color stays a parameter even if every task gave the same one.
    """
    kept: dict[object, int] = {}
    values: dict[str, Node] = {}
    for at, column in enumerate(zip(*(one.arguments for one in pattern.matches), strict=True)):
        if len(set(column)) == 1 and terms.is_constant(column[0]) and not terms.is_color(column[0]):
            values[parameter(at).id] = column[0]
        else:
            key = at if all(isinstance(one, Constant) for one in column) else column
            kept.setdefault(key, at)
            values[parameter(at).id] = parameter(list(kept).index(key))
    matches = (
        Match(site, tuple(given[at] for at in kept.values())) for site, given, _ in pattern.matches
    )
    return Pattern(ir.substitute(pattern.body, values), tuple(matches))


def _is_trivial(pattern: Pattern) -> bool:
    """Return whether a pattern is only plumbing around a call, or steps with nothing in common."""
    body, nodes = pattern.body, list(pattern.body.walk())
    domain = sum(map(_is_domain_call, nodes))
    operations = [one for one in nodes if terms.is_operation(one)]
    takes_function = any(
        one.children[0] in pattern.parameters for one in nodes if terms.called(one)
    )
    substance = sum(terms.called(one) not in _CONVERSIONS for one in operations)
    # One call of the DSL is too little if the caller's function, or arithmetic, is all the rest.
    is_arithmetic = not terms.called(body) or _module(body).endswith("arithmetic")
    needs_two = is_arithmetic or (takes_function and terms.called(body) != terms.FOLD)
    thin = domain < 1 + needs_two or substance < 2
    required = sum(default_of(one, body) is None for one in pattern.parameters)
    wrapped = terms.called(body) in _CONVERSIONS or getattr(body, "kind", None) is ast.Tuple
    loose = _loose_ends(pattern)
    dangles = any(_joins(one) and not loose.isdisjoint(one.children) for one in nodes)
    return thin or wrapped or dangles or required > MAX_REQUIRED or any(map(_in_sequence, nodes))


def _loose_ends(pattern: Pattern) -> set[Node]:
    """Return the parameters that take computed values and are read once, and calls of any."""
    nodes = list(pattern.body.walk())
    reads = Counter(child for node in nodes for child in node.children)
    computed = (
        name
        for at, name in enumerate(pattern.parameters)
        if 2 * sum(terms.is_constant(one.arguments[at]) for one in pattern.matches)
        <= len(pattern.matches)
    )
    applied = (one for one in nodes if terms.called(one) and one.children[0] in pattern.parameters)
    return {*applied, *(name for name in computed if reads[name] == 1)}


def _joins(node: Node) -> bool:
    is_syntax = isinstance(node, Syntax) and node.kind in _JOINING_SYNTAX
    return is_syntax or terms.called(node) in _JOINS or terms.called(node) in _CONVERSIONS


def _in_sequence(node: Node) -> bool:
    """Return whether a call edits a grid that another edited, and they share no other value."""
    if not (_edits(node) and _edits(inner := node.children[1])):
        return False
    before, after = (ir.names_in(call.children[2:]) - functions().keys() for call in (inner, node))
    shared = (before & after) - set(inner.children[1].reads)
    return not any(name.startswith("p") for name in shared)


def _edits(node: Node) -> bool:
    types = list(declared(terms.called(node)).values())
    is_edit = len(types) > 2 and types[0] == declared(terms.called(node))[RESULT] == "Grid"
    return is_edit or terms.called(node) == terms.FOLD


def _skeleton(pattern: Pattern) -> Node:
    return ir.substitute(pattern.body, {name.id: HOLE for name in pattern.parameters})


def _saving(pattern: Pattern) -> int:
    """Return the operations and the repeated arguments that a call spares, over all its tasks."""
    reads = [child for node in pattern.body.walk() for child in node.children]
    repeats = sum(reads.count(name) - 1 for name in pattern.parameters)
    return len(tasks_of(pattern.matches)) * (terms.length(pattern.body) - 1 + repeats)


def _not_subsumed(patterns: Sequence[Pattern]) -> list[Pattern]:
    """Return the patterns that are more than a part of one other."""
    covering: dict[tuple[str, Node], list[tuple[Pattern, frozenset[Node]]]] = defaultdict(list)
    covers = {one: [(match.site, _covered(match)) for match in one.matches] for one in patterns}
    sizes = {one: (terms.length(one.body), -len(one.parameters)) for one in patterns}
    for pattern, parts in covers.items():
        for site, covered in parts:
            for node in covered:
                covering[site.program_id, node].append((pattern, covered))

    def is_subsumed(pattern: Pattern) -> bool:
        within = {
            (other, site.task_id)
            for site, covered in covers[pattern]
            for other, larger in covering[site.program_id, site.node]
            if covered <= larger and sizes[other] > sizes[pattern]
        }
        most = max(Counter(other for other, _ in within).values(), default=0)
        return most >= SUBSUMED * len(tasks_of(pattern.matches))

    return [pattern for pattern in patterns if not is_subsumed(pattern)]


def _covered(match: Match) -> frozenset[Node]:
    """Return the operations of a program that a match takes in."""
    covered, pending = set(), [match.site.node]
    while pending:
        if (node := pending.pop()) not in covered and node not in match.arguments:
            covered.add(node)
            pending += node.children
    return frozenset(filter(terms.is_operation, covered))
