"""Every operator of the engine, by family."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import cache

from reasoner.search.engine.catalog import drawing, reshaping, seeing
from reasoner.search.engine.catalog.makers import (
    SPLIT_LAG,
)
from reasoner.search.engine.kernels import figures, moves
from reasoner.search.engine.kinds import Kind
from reasoner.search.engine.operator import Operator


class Family(Enum):
    """What operators are for. A puzzle makes some families likelier than others."""

    SEEING = auto()
    RESHAPING = auto()
    DRAWING = auto()


def _variants(operator: Operator) -> Iterator[Operator]:
    """Yield the operator for each kind of operand that it takes: an object, or a list of them."""
    yield operator
    if operator.kinds[0] == operator.result == Kind.OBJECT:
        # Done piece by piece, these give much what they give on the whole.
        cost = operator.cost + (operator.kernel in (figures.rays, figures.halo, moves.shift))
        operator = replace(operator, source=Kind.KEPT, result=Kind.IMAGES, cost=cost)
        yield operator
        yield replace(operator, source=Kind.IMAGES)
    if operator.source == Kind.KEPT:
        yield replace(operator, source=Kind.PIECES, cost=operator.cost - SPLIT_LAG)


@cache
def catalog() -> tuple[tuple[Family, Operator], ...]:
    """Return all the operators. Of two expressions with equal cost and value, the earlier stays."""
    families = {Family.SEEING: seeing, Family.RESHAPING: reshaping, Family.DRAWING: drawing}
    return tuple(
        (family, variant)
        for family, module in families.items()
        for operator in module.operators()
        for variant in _variants(operator)
    )
