"""A pattern seen in one training pair."""

import json
from dataclasses import dataclass
from typing import TypeAlias

from dsl.types import Grid
from dsl.vocabulary import functions

Arguments: TypeAlias = tuple[tuple[str, object], ...]
"""Keyword arguments as `(name, value)`, in the order of the operator's signature."""


def call_text(pattern: str, arguments: Arguments, grid_name: str) -> str:
    """Return the source text that calls an operator on the grid of this name."""
    keywords = (f"{name}={_source(value)}" for name, value in arguments)
    return f"{pattern}({', '.join((grid_name, *keywords))})"


def _source(value: object) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_source, value))}{',' * (len(value) == 1)})"
    return json.dumps(value) if isinstance(value, str) else repr(value)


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
        return call_text(self.pattern, self.arguments, grid_name)

    def apply(self, grid: Grid) -> Grid:
        """Return what the call makes of a grid."""
        result: Grid = functions()[self.pattern](grid, **dict(self.arguments))
        return result
