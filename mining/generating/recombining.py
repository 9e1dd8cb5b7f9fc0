"""Making a new program of stored ones: by mutation, chaining, crossover, or an abstraction."""

import ast
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from dsl import ir
from dsl.color import COLORS
from dsl.geometry.components import background_of
from dsl.ir import Assign, Node, Type
from dsl.types import Grid
from mining.generating.drafts import Cause, Rejected
from mining.generating.parents import Parent
from mining.generating.quality import program_of
from mining.generating.running import MeteredRunner
from mining.generating.simplifying import without_dead_code
from mining.generating.symmetries import renamed
from reasoner.strategies.adaptation.mutations import Mutation, mutations

_TYPES = {
    **dict.fromkeys(("Grid", "Element", "Piece"), Type.GRID),
    **dict.fromkeys(("Object", "Indices", "Patch", "Place"), Type.PATCH),
    **dict.fromkeys(("Objects", "Patches", "Iterable[Patch]", "Iterable[Object]"), Type.PATCHES),
    "Color": Type.COLOR,
    "Vector": Type.VECTOR,
    "int": Type.NUMBER,
}
_LITERALS = {
    Type.VECTOR: "UP DOWN LEFT RIGHT UP_LEFT UP_RIGHT DOWN_LEFT DOWN_RIGHT",
    Type.NUMBER: "1 2 3",
}
_FUNCTIONS_BY_RESULT = {
    "Indices": "box outbox halo interior outline corner_indices bounding_box_delta",
    "Object": "horizontal_mirror vertical_mirror",
    "bool": "is_rectangle is_square is_portrait",
    "int": "size get_height get_width",
}
"""What an abstraction may be given where it takes a function of a patch."""


@dataclass(frozen=True, eq=False)
class Donor:
    """A parent's program with one call to a line, and what its variables and grids hold."""

    parent: Parent
    lines: ir.Body
    variables: Mapping[Type, Sequence[str]]
    """Those that are assigned once, at the top level."""
    background: int
    given: Sequence[int]
    made: Sequence[int]
    """The other colors that every input has, and every output."""

    def cut(self, variable: str) -> tuple[ir.Body, ir.Body]:
        """Return the lines before a variable's assignment and after it."""
        at = next(at for at, line in enumerate(self.lines) if variable in line.binds)
        return self.lines[:at], self.lines[at + 1 :]

    def bound_to(self, background: int, colors: Sequence[int], rng: Random) -> dict[str, str]:
        """Return the color names that make its program act on grids with these colors."""
        names = ir.names_in(self.lines)
        sought = [color for color in self.given if COLORS[color].name in names]
        moved = dict(zip(sought, rng.sample(colors, len(colors)), strict=False))
        moved[self.background] = background
        unused = [color for color in range(10) if color != background and color not in colors]
        rng.shuffle(unused)
        others = (
            color for color in range(10) if color not in moved and COLORS[color].name in names
        )
        moved |= zip(others, unused, strict=False)
        return {COLORS[old].name: COLORS[new].name for old, new in moved.items()}


@lru_cache(maxsize=4096)
def donor_of(parent: Parent) -> Donor | None:
    """Return a parent taken apart, if its program allows that."""
    if not (body := program_of(parent)[0]):
        return None
    lines, pairs = ir.flatten(body), parent.task.pairs
    if not (run := MeteredRunner(lines)(pairs[0].input)):
        return None
    writes = Counter(name for line in lines for name in ir.writes(line))
    variables = defaultdict(list)
    for name in (line.target.id for line in lines if isinstance(line, Assign)):
        kind = ir.type_of_value(run.variables.get(name))
        if kind and writes[name] == 1 and name != ir.OUTPUT.id:
            variables[kind].append(name)
    [(background, _)] = Counter(background_of(pair.input) for pair in pairs).most_common(1)

    def shared(grids: Sequence[Grid]) -> list[int]:
        return sorted(set.intersection(*(set().union(*grid) for grid in grids)) - {background})

    colors = (shared([pair.input for pair in pairs]), shared([pair.output for pair in pairs]))
    return Donor(parent, lines, dict(variables), int(background), *colors)


def mutated(host: Donor, body: ir.Body, rng: Random) -> ir.Body:
    """Return a body with one function, direction, number or operator exchanged for its like."""
    options = [
        (at, one)
        for at, line in enumerate(body)
        for one in mutations(line)
        if not _is_in_series(line, one)
    ]
    if not options:
        raise Rejected(Cause.NOTHING_FITS)
    at, mutation = rng.choice(options)
    colors = {"GROUND": host.background, "FIGURE": rng.choice(host.given or range(10))}
    names = {role: ir.literal(COLORS[color]) for role, color in colors.items()}
    return (*body[:at], ir.substitute(mutation.applied(body[at]), names), *body[at + 1 :])


def _is_in_series(line: Node, mutation: Mutation) -> bool:
    """Return whether a mutation hits one of three or more like items, which makes an oddity."""
    for place in mutation.path:
        if isinstance(line, ir.Syntax) and line.kind is ast.Tuple and len(line.children) > 2:
            return True
        line = line.children[place]
    return False


def chained(first: ir.Body, second: ir.Body) -> ir.Body:
    """Return the body that runs one on the input, and another on the result."""
    middle = ir.fresh_name("stage", ir.names_in((*first, *second)))
    second = renamed(second, {**_apart(second, first), ir.INPUT.id: middle})
    return (*renamed(first, {ir.OUTPUT.id: middle}), *second)


def crossed(
    source: Donor, target: Donor, colors: Sequence[Mapping[str, str]], rng: Random
) -> ir.Body:
    """Return the target's program with a value of the source's in place of one of the same type.

    `colors` rename those of the source, and of the target.
    """
    pairs = [
        (given, replaced)
        for kind in (Type.PATCH, Type.PATCHES, Type.GRID, Type.COLOR, Type.NUMBER)
        for given in source.variables.get(kind, ())
        for replaced in target.variables.get(kind, ())
    ]
    if not pairs:
        raise Rejected(Cause.NOTHING_FITS)
    given, replaced = rng.choice(pairs)
    graft = ir.needed_for(given, source.lines)
    names = _apart(graft, target.lines) | {ir.OUTPUT.id: "drawn"}
    graft = renamed(graft, {**names, **colors[0]})
    rest = (line for part in target.cut(replaced) for line in part)
    uses = {replaced: names.get(given, given), **colors[1]}
    return without_dead_code((*graft, *renamed(tuple(rest), uses)))


def with_abstraction(host: Donor, source: str, rng: Random) -> ir.Body:
    """Return the host's program with an abstraction called for one of its values, or at its end."""
    definition = next(one for one in ast.parse(source).body if isinstance(one, ast.FunctionDef))
    kind = _type_of(definition.returns)
    places = [*host.variables.get(kind, ())] if kind else []
    if kind is Type.GRID:
        places += [ir.OUTPUT.id] * (1 + len(places))
    if not places:
        raise Rejected(Cause.NOTHING_FITS)
    place = rng.choice(places)
    before, after = (host.lines, ()) if place == ir.OUTPUT.id else host.cut(place)
    known = {ir.INPUT.id, *(name for line in before for name in line.binds)}
    canvas = rng.choice([name for name in (ir.INPUT, ir.OUTPUT) if name.id in known])
    required = definition.args.args[: len(definition.args.args) - len(definition.args.defaults)]
    arguments = [_argument(one, host, known, canvas, rng) for one in required]
    call = ir.assign(place, ir.call(definition.name, *arguments))
    return without_dead_code((_without_defaults(definition), *before, call, *after))


def _without_defaults(definition: ast.FunctionDef) -> Node:
    """Return the function of the required parameters, with the others' defaults written in."""
    names = [parameter.arg for parameter in definition.args.args]
    required = len(names) - len(definition.args.defaults)
    defaults = dict(zip(names[required:], ir.from_python(definition.args.defaults), strict=True))
    lines = tuple(ir.substitute(line, defaults) for line in ir.from_python(definition.body))
    return ir.Function(ir.Target(definition.name), tuple(map(ir.Target, names[:required])), lines)


def _argument(parameter: ast.arg, host: Donor, known: set[str], canvas: Node, rng: Random) -> Node:
    """Return a variable or a constant of a parameter's type."""
    spelled = ast.unparse(parameter.annotation) if parameter.annotation else ""
    kind = _type_of(parameter.annotation)
    options = [name for name in (host.variables.get(kind, ()) if kind else ()) if name in known]
    ground = COLORS[host.background].name
    if kind is Type.GRID:
        return canvas
    if kind is Type.COLOR and "background" in parameter.arg:
        options = [ground]
    elif kind is Type.COLOR:
        others = [color for color in range(10) if color != host.background]
        options += [COLORS[color].name for color in (*host.given, *host.made, rng.choice(others))]
    elif kind is Type.PATCH:
        options = options or [f"foreground(I, {ground})"]
    elif kind is Type.PATCHES:
        options = options or [f"find_objects(I, {ground}, diagonal=True)"]
    elif kind in _LITERALS:
        options += _LITERALS[kind].split()
    elif spelled.startswith("Callable"):
        options = _FUNCTIONS_BY_RESULT.get(spelled.rpartition(" ")[2].rstrip("]"), "").split()
    if not options:
        raise Rejected(Cause.NOTHING_FITS)
    return ir.parse_expression(rng.choice(options))


def _type_of(annotation: ast.expr | None) -> Type | None:
    spelled = ast.unparse(annotation).split(" | ") if annotation else []
    return next((_TYPES[one] for one in spelled if one in _TYPES), None)


def _apart(body: ir.Body, other: ir.Body) -> dict[str, str]:
    """Return new names for the variables of a body that another uses too, but for `O`."""
    theirs, names = ir.names_in(other), dict[str, str]()
    taken = theirs | ir.names_in(body)
    for name in sorted({name for line in body for name in line.binds} & theirs - {ir.OUTPUT.id}):
        names[name] = ir.fresh_name(name, {*taken, *names.values()})
    return names
