"""Sketches and variants: a stored program with holes for its colors, and the edits made to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log2

from dsl import ir
from dsl.color import COLORS
from dsl.programs import Program
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.hints import Hint
from reasoner.interpreter import MemoInterpreter
from reasoner.strategies.adaptation.colors import HOLES, ColorRoles

ASSIGNMENTS = 3


@dataclass(frozen=True)
class Variant:
    """A retrieved program, its place among those retrieved, and how it has been changed."""

    rank: int
    hint: Hint
    sketch: ir.Body
    colors: Mapping[str, ir.Node]
    """What fills each of the sketch's holes."""
    sources: tuple[str, ...]
    """The stored tasks whose code it holds."""
    follows_step: bool = False
    wrapper: ir.Node | None = None
    """An expression that calls the program as `solve`, if it does not run straight on the input."""
    edit_cost: float = 0.0

    @property
    def cost(self) -> float:
        """The bits that it takes to name the program and the edits."""
        return log2(1 + self.rank) + self.edit_cost

    @cached_property
    def lines(self) -> ir.Body:
        """Its statements."""
        lines = filled(self.sketch, self.colors)
        return (ir.function("solve", lines), *ir.returning(self.wrapper)) if self.wrapper else lines


def first_variants(rank: int, hint: Hint, roles: ColorRoles) -> list[Variant]:
    """Return a retrieved program with its colors assigned in the few likeliest ways."""
    sketch = sketch_of(hint.program)
    names = {name for line in sketch for name in line.reads}
    assignments = roles.assignments([color for color in COLORS if HOLES[color] in names], hint.pair)
    return [Variant(rank, hint, sketch, one, (hint.source,)) for one in assignments[:ASSIGNMENTS]]


@lru_cache(maxsize=2048)
def sketch_of(program: Program) -> ir.Body:
    """Return a program with one call on each line, and a hole for each color."""
    holes = {color.name: ir.Name(hole) for color, hole in HOLES.items()}
    return tuple(ir.substitute(line, holes) for line in ir.flatten(ir.body_of(program)))


def filled(sketch: ir.Body, colors: Mapping[str, ir.Node]) -> ir.Body:
    """Return a sketch with its holes filled. One that is not given keeps its own color."""
    return tuple(
        _filled(line, tuple(colors.get(hole, own) for hole, own in holes.items()))
        if holes
        else line
        for line, holes in zip(sketch, map(_holes, sketch), strict=True)
    )


@lru_cache(maxsize=2048)
def variable_types(program: Program, example: Grid) -> Mapping[str, ir.Type | None]:
    """Return the type of each variable of a program's sketch, as seen on its own task's input.

    A new puzzle could not tell: the lines most in need of replacing are those that fail on it.
    """
    values = MemoInterpreter(example, Budget(0)).run(filled(sketch_of(program), {}))
    seen = {name: ir.type_of_value(value.content) for (_, name), value in values.items()}
    return {ir.INPUT.id: ir.Type.GRID, **seen}


@lru_cache(maxsize=16384)
def _holes(line: ir.Node) -> Mapping[str, ir.Node]:
    return {hole: ir.literal(color) for color, hole in HOLES.items() if hole in line.reads}


@lru_cache(maxsize=16384)
def _filled(line: ir.Node, colors: tuple[ir.Node, ...]) -> ir.Node:
    return ir.substitute(line, dict(zip(_holes(line), colors, strict=True)))
