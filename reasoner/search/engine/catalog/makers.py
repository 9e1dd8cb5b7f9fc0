"""Short ways to write the usual sorts of operator, and what several families share."""

from reasoner.search.engine.kernels.grids import FLIP_COLUMNS, FLIP_ROWS, TRANSPOSE
from reasoner.search.engine.kinds import Kind
from reasoner.search.engine.operator import OWN_COLOR, Operator
from reasoner.search.engine.sprite import Kernel

MIRRORS = {
    "horizontal_mirror": FLIP_ROWS,
    "vertical_mirror": FLIP_COLUMNS,
    "diagonal_mirror": TRANSPOSE,
    "counterdiagonal_mirror": TRANSPOSE | FLIP_ROWS | FLIP_COLUMNS,
}
TURNS = (TRANSPOSE | FLIP_ROWS, FLIP_ROWS | FLIP_COLUMNS, TRANSPOSE | FLIP_COLUMNS)


SPLIT_LAG = 3
"""A list of pieces is no use until it is filtered or mapped. So this much of the cost of that
next step is charged to the split, which keeps the bank from making lists it has no time to use."""


def grid_operator(call: str, kernel: Kernel, option: int, cost: int, weight: int = 1) -> Operator:
    """Return an operator that gives a grid."""
    return Operator(call, kernel, option, Kind.GRID, cost, weight=weight)


def object_operator(call: str, kernel: Kernel, option: int, cost: int, weight: int = 1) -> Operator:
    """Return an operator that gives an object."""
    return Operator(call, kernel, option, Kind.OBJECT, cost, weight=weight)


def figure_operator(call: str, kernel: Kernel, option: int, cost: int, weight: int = 2) -> Operator:
    """Return an operator whose call gives locations, which are drawn in its operand's color."""
    return Operator(call, kernel, option, Kind.OBJECT, cost, tint=OWN_COLOR, weight=weight)
