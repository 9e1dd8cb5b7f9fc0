"""A pattern with its arguments, and a detector's proposal: where to start, and what to vary."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple, TypeAlias

from dsl import ir
from dsl.patterns.catalog import PATTERNS
from dsl.types import Grid
from reasoner.detection.record import Arguments
from reasoner.detection.selectors import Selector

Options: TypeAlias = Mapping[str, Sequence[object]]
"""The values to try, by parameter."""

FRAIL = frozenset(
    {
        "odd",
        "symmetric",
        "unique shape",
        "unique color",
        "leftmost",
        "rightmost",
        "topmost",
        "bottommost",
    }
)
"""Kinds that often fit a few objects by accident."""

_PREDICATES = {
    "largest": "the largest",
    "smallest": "the smallest",
    "cells": "single cells",
    "rarest color": "of the rarest color",
    "commonest color": "of the commonest color",
    "multicolor": "multicolored",
    "edge": "on the edge",
    "inside": "inside another",
    "unique shape": "unique in shape",
    "unique color": "unique in color",
    "odd": "of odd size",
}
"""The kinds whose names cannot follow "objects that are"."""

_DEFAULTS = {
    name: {parameter.name: parameter.default for parameter in pattern.parameters}
    for name, pattern in PATTERNS.items()
}


class PatternCall(NamedTuple):
    """A pattern and those of its arguments that differ from the defaults."""

    pattern: str
    arguments: Arguments = ()

    def but(self, changes: Mapping[str, object]) -> "PatternCall":
        """Return the call with some arguments set."""
        given = dict(self.arguments) | dict(changes)
        return PatternCall(
            self.pattern,
            tuple(
                (name, given[name])
                for name, default in _DEFAULTS[self.pattern].items()
                if name in given and given[name] != default
            ),
        )

    def values(self) -> dict[str, object]:
        """Return the value of every parameter in this call."""
        return _DEFAULTS[self.pattern] | dict(self.arguments)

    def value(self, name: str) -> object:
        """Return the value that a parameter has in this call."""
        return self.values()[name]

    def run(self, grid: Grid) -> Grid:
        """Return what the call makes of a grid."""
        return PATTERNS[self.pattern].operator(grid, **dict(self.arguments))

    def expression(self, grid: ir.Node = ir.INPUT) -> ir.Node:
        """Return the tree of the call on a grid."""
        return ir.call(self.pattern, grid, **dict(self.arguments))

    @property
    def subject(self) -> str:
        """The objects that the call chooses, in words."""
        of, but = self.value("of"), self.value("but")
        chosen = ", ".join(_names(of))
        objects = "objects" if chosen == "all" else f"objects ({chosen})"
        if but is None:
            return objects
        excepted = " or ".join(_PREDICATES.get(name, name) for name in _names(but))
        return f"{objects} that are not {excepted}"

    @property
    def cost(self) -> float:
        """How much the call takes for granted. Numbers and pictures cost more than words."""
        return 1 + sum(_cost(value) for name, value in self.arguments if name != "view") / 4


def _names(choice: object) -> list[str]:
    return [str(one).lower() for one in (choice if isinstance(choice, tuple) else (choice,))]


def _cost(value: object) -> float:
    if isinstance(value, tuple):
        return 1 + sum(map(_cost, value)) / 2
    if value in FRAIL:
        return 1.75
    return 1 if isinstance(value, str | bool | None) else 1.25


@dataclass(frozen=True)
class Proposal:
    """A detector's guess at a pattern."""

    operator: Callable[..., Grid]
    pick: Selector
    evidence: str
    """What was seen, with `{}` for the picked objects."""
    seeds: Options = field(default_factory=dict)
    """Every combination of these is run."""
    refinements: Options = field(default_factory=dict)
    """These are tried one at a time on the best seed, and kept if they explain more."""

    def calls(self, background: int | None) -> Iterator[PatternCall]:
        """Yield the seeds."""
        base = self.pick.arguments | {"background": background}
        for values in product(*self.seeds.values()):
            yield PatternCall(self.operator.__name__).but(
                base | dict(zip(self.seeds, values, strict=True))
            )
