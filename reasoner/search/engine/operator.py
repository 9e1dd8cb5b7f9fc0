"""An operator: a call in the DSL, and the kernel that computes the same thing fast."""

import re
from dataclasses import dataclass
from functools import cached_property

from reasoner.search.engine.kinds import Kind, Mode
from reasoner.search.engine.sprite import Kernel

OPERANDS = {
    "obj": Kind.OBJECT,
    "patch": Kind.OBJECT,
    "piece": Kind.OBJECT,
    "grid": Kind.GRID,
    "other": Kind.OBJECT,
    "target": Kind.OBJECT,
    "motif": Kind.GRID,
    "number": Kind.NUMBER,
    "color": Kind.COLOR,
    "dims": Kind.SIZE,
}
"""The names that stand for operands in a call, in the order in which the kernel takes them.

`obj` and `other` need their colors, `patch` and `target` only their locations, and `piece` has
colors if the result needs them. A kernel is given the `stage` in place of a missing operand.
"""

OWN_COLOR = "most_common_color(patch)"


@dataclass(frozen=True)
class Operator:
    """One way to make a value from one or two others."""

    call: str
    """DSL source over the names of `OPERANDS`. For a filter, it is the measure of one piece."""
    kernel: Kernel
    option: int
    result: Kind
    cost: int
    """Its share of a program's description length, in bits: rare operators cost more."""
    mode: Mode = Mode.APPLY
    rule: int = 0
    tint: str = ""
    """The color that the kernel draws in, where the call gives only locations."""
    source: Kind | None = None
    """The kind of list whose pieces stand, in turn, for the first operand."""
    weight: int = 1
    """About how many simple passes over its first operand the kernel is worth."""

    @cached_property
    def names(self) -> frozenset[str]:
        """Every name in the call."""
        return frozenset(re.findall(r"\b\w+\b(?!=)", self.call))

    @cached_property
    def operands(self) -> tuple[str, str]:
        """The names of the kernel's two operands."""
        first, second, *_ = (*(name for name in OPERANDS if name in self.names), "stage", "stage")
        return first, second

    @cached_property
    def kinds(self) -> tuple[Kind, Kind]:
        """The kinds of the values that it is applied to."""
        first, second = (OPERANDS.get(name, Kind.STAGE) for name in self.operands)
        return self.source or first, second
