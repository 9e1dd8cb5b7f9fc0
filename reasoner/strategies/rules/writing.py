"""From learnt rules to the body of a solver."""

from collections.abc import Sequence
from dataclasses import dataclass

from dsl import ir
from reasoner.strategies.rules.terms import GRID, OBJ, Term

_TURN = ir.parse("I, O = rot90(I), rot90(O)")


@dataclass(frozen=True)
class Step:
    """`O = paint`: once, or else for each of `objects` that meets `condition`.

    A `turning` step is taken four times, with the grids turned a quarter before each.
    """

    paint: Term
    objects: Term | None = None
    condition: Term | None = None
    turning: bool = False

    @property
    def statement(self) -> ir.Node:
        """Its tree."""
        (statement,) = ir.returning(self.paint.node)
        if self.condition:
            statement = ir.branch(self.condition.node, [statement])
        if self.objects:
            statement = ir.loop(str(OBJ), self.objects.node, [statement])
        return ir.loop("_", ir.call("range", 4), [*_TURN, statement]) if self.turning else statement


def painted(
    canvas: Term, steps: Sequence[Step] = (), extras: Sequence[tuple[Term, Term]] = ()
) -> ir.Body:
    """Return the body that computes a canvas and paints on it, taking it for the input.

    `extras` are variables that the steps may use, each with its term for the original input.
    """
    if not steps:
        return ir.returning(canvas.node)
    first, *others = (step.statement for step in steps)
    if isinstance(first, ir.Assign):
        body = (ir.substitute(first, {ir.OUTPUT.id: ir.INPUT}), *others)
    else:
        body = (*ir.returning(ir.INPUT), first, *others)
    used = ir.names_in(body)
    kept = (ir.assign(str(name), term.node) for name, term in extras if str(name) in used)
    return (*kept, *(body if canvas is GRID else ir.compose(canvas.node, body)))
