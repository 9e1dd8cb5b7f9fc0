"""Tasks, and the part of a task that a solver may see.

Grids may be given as lists or arrays. They are kept as tuples, which solvers compare and hash.
"""

import hashlib
import operator
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

from dsl.drawing import grid_svg, pairs_svg
from dsl.primitives.patches import get_shape
from dsl.types import Grid


@dataclass(frozen=True)
class Pair:
    """An input and the output it should become."""

    input: Grid
    output: Grid

    def __post_init__(self) -> None:
        _set(self, input=_grid(self.input), output=_grid(self.output))


@dataclass(frozen=True)
class Puzzle:
    """What a solver is handed. It has no place for a task's id or its test outputs."""

    train: tuple[Pair, ...]
    test_inputs: tuple[Grid, ...]

    def __post_init__(self) -> None:
        _set(self, train=tuple(self.train), test_inputs=tuple(map(_grid, self.test_inputs)))

    @property
    def inputs(self) -> tuple[Grid, ...]:
        """The training inputs, then the test inputs."""
        return (*(pair.input for pair in self.train), *self.test_inputs)

    @cached_property
    def fingerprint(self) -> str:
        """That of a task with these grids and no test outputs."""
        return Task("", self.train, self.test_inputs, (None,) * len(self.test_inputs)).fingerprint

    def _repr_html_(self) -> str:
        return _drawn("Puzzle", self.train, (), self.test_inputs)


@dataclass(frozen=True)
class Task:
    """A named puzzle and its answers: one per test input, `None` where it is unknown."""

    id: str
    train: tuple[Pair, ...]
    test_inputs: tuple[Grid, ...]
    test_outputs: tuple[Grid | None, ...]

    def __post_init__(self) -> None:
        _set(
            self,
            train=tuple(self.train),
            test_inputs=tuple(map(_grid, self.test_inputs)),
            test_outputs=tuple(map(_grid, self.test_outputs)),
        )
        if len(self.test_inputs) != len(self.test_outputs):
            raise ValueError(f"task {self.id} needs one test output, or None, per test input")

    @cached_property
    def puzzle(self) -> Puzzle:
        """The task as a solver sees it."""
        return Puzzle(self.train, self.test_inputs)

    @property
    def pairs(self) -> tuple[Pair, ...]:
        """The training pairs, then the test pairs whose output is known."""
        tests = zip(self.test_inputs, self.test_outputs, strict=True)
        return (*self.train, *(Pair(given, answer) for given, answer in tests if answer))

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the grids, in order. The id plays no part."""
        train = [(_digits(pair.input), _digits(pair.output)) for pair in self.train]
        tests = [_digits(grid or ()) for grid in (*self.test_inputs, *self.test_outputs)]
        return hashlib.sha256(repr((train, tests)).encode()).hexdigest()[:24]

    def _repr_html_(self) -> str:
        tests = zip(self.test_inputs, self.test_outputs, strict=True)
        unanswered = tuple(grid for grid, answer in tests if not answer)
        return _drawn(f"Task {self.id}", self.train, self.pairs[len(self.train) :], unanswered)


def keeps_shape(puzzle: Puzzle) -> bool:
    """Return whether each training output has the shape of its input."""
    return all(get_shape(pair.input) == get_shape(pair.output) for pair in puzzle.train)


def _grid(rows: Any) -> Any:
    """Return lists or an array as a grid. A grid, or None, stays as it is."""
    if rows is None or (isinstance(rows, tuple) and set(map(type, rows)) <= {tuple}):
        return rows
    return tuple(tuple(map(operator.index, row)) for row in rows)


def _set(frozen: object, **fields: object) -> None:
    for name, value in fields.items():
        object.__setattr__(frozen, name, value)


def _drawn(
    title: str, train: tuple[Pair, ...], test: tuple[Pair, ...], unanswered: tuple[Grid, ...]
) -> str:
    tests = "".join((pairs_svg(test) if test else "", *map(grid_svg, unanswered)))
    return f"<p><b>{escape(title)}</b></p>{pairs_svg(train)}<p>Test</p>{tests}"


def _digits(grid: Grid) -> list[bytes]:
    return list(map(bytes, grid))
