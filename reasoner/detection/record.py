"""A pattern seen in one training pair."""

from dataclasses import dataclass
from typing import TypeAlias

from dsl import ir
from dsl.types import Grid
from dsl.vocabulary import functions

Arguments: TypeAlias = tuple[tuple[str, object], ...]
"""Keyword arguments as `(name, value)`, in the order of the operator's signature."""


@dataclass(frozen=True)
class Detection:
    """An operator and the arguments with which it explains some of one pair's change."""

    pattern: str
    """The operator's name in the DSL."""
    pair: int
    """The position of the training pair."""
    arguments: Arguments
    evidence: str
    explained: float
    """The share of the pair's changed cells that the call gets right, net of cells it spoils."""
    exact: bool
    """Whether the call reproduces this pair."""
    survived: bool
    """Whether the call reproduces every training pair."""

    def call(self, grid_name: str = "I") -> str:
        """Return the call as source text, such as `cavity_fill(I, color=YELLOW)`."""
        return str(self.expression(ir.Name(grid_name)))

    def expression(self, grid: ir.Node = ir.INPUT) -> ir.Node:
        """Return the tree of the call on a grid."""
        return ir.call(self.pattern, grid, **dict(self.arguments))

    def apply(self, grid: Grid) -> Grid:
        """Return what the call makes of a grid."""
        result: Grid = functions()[self.pattern](grid, **dict(self.arguments))
        return result
