"""The kinds of value between which a graft can be made."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from dsl.programs import Program
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.replay.machine import Machine
from reasoner.replay.sketches import sketch_of


class Kind(Enum):
    GRID = auto()
    GRIDS = auto()
    PATCH = auto()
    PATCHES = auto()


def kind_of(value: Any) -> Kind | None:
    """Return a value's kind, judging a container by its first member."""
    if not isinstance(value, tuple | list | frozenset | set):
        return None
    first = next(iter(value), None)
    if isinstance(first, frozenset | set):
        return Kind.PATCHES
    if not isinstance(first, tuple) or not first:
        return None
    if isinstance(value, frozenset | set):
        return Kind.PATCH
    if isinstance(first[-1], int):
        return Kind.GRID
    return Kind.GRIDS if isinstance(first[0], tuple) else None


@lru_cache(maxsize=2048)
def kinds_by_line(program: Program, example: Grid) -> Mapping[int, Kind]:
    """Return what each plain assignment of a program's sketch holds on its own task's input.

    A new puzzle could not tell: the lines most in need of a graft are those that fail on it.
    """
    lines = sketch_of(program).filled({})
    return {
        at: kind
        for (at, name), value in Machine(example, Budget(0)).run(lines).items()
        if lines[at].text.startswith(f"{name} = ") and (kind := kind_of(value.content))
    }
