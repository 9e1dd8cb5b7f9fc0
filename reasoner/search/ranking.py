"""How much to doubt a program that fits the training pairs, in bits: less is better."""

import ast
import math
from collections.abc import Callable, Hashable, Sequence

from dsl.constants import CONSTANTS
from dsl.primitives.patches import get_shape
from dsl.programs import Program
from dsl.task import Puzzle
from dsl.types import Grid
from dsl.vocabulary import functions

CALL_BITS = 1.5
CONSTANT_BITS = 1.2
LAYER_BITS = 5.0
"""What a call that draws on the grid adds: each is a rule, chosen from very many."""

DRAWING_MODULES = ("dsl.patterns", "dsl.primitives.painting")
SURPRISE_BITS = 9.0


def description_bits(program: Program) -> float:
    """Return the length of a program, counting its calls and its constants."""
    nodes = list(ast.walk(ast.parse(program.source)))
    calls = [ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)]
    constants = sum(
        isinstance(node, ast.Constant) or (isinstance(node, ast.Name) and node.id in CONSTANTS)
        for node in nodes
    )
    layers = sum(map(_draws, calls))
    return CALL_BITS * len(calls) + CONSTANT_BITS * constants + LAYER_BITS * layers


def _draws(name: str) -> bool:
    function = functions().get(name)
    return function is not None and function.__module__.startswith(DRAWING_MODULES)


def evidence_bits(puzzle: Puzzle) -> float:
    """Return about how long it takes to spell out the training outputs, given their inputs.

    A program longer than that may fit by storing them.
    """
    per_cell = math.log2(max(2, len(set().union(*(_colors(pair.output) for pair in puzzle.train)))))
    total = 0.0
    for pair in puzzle.train:
        area = len(pair.output) * len(pair.output[0])
        spelled = 1 + area * per_cell
        if get_shape(pair.input) == get_shape(pair.output):
            rows = zip(pair.input, pair.output, strict=True)
            changes = sum(a != b for row in rows for a, b in zip(*row, strict=True))
            spelled = min(spelled, 1 + changes * (per_cell + math.log2(area)))
        total += spelled
    return total


def _colors(grid: Grid) -> frozenset[int]:
    return frozenset().union(*grid)


TRAITS: tuple[Callable[[Grid, Grid], Hashable], ...] = (
    lambda before, after: before == after,
    lambda before, after: get_shape(before) == get_shape(after),
    lambda before, after: get_shape(after),
    lambda before, after: len(_colors(after)) == 1,
    lambda before, after: _colors(after) - _colors(before),
    lambda before, after: _colors(before) - _colors(after),
    lambda before, after: after == after[::-1],
    lambda before, after: all(row == row[::-1] for row in after),
)
"""Things about an input and its output that tend to hold on the test if they hold on all pairs."""


class Expectations:
    """What all the training pairs have in common."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._inputs = puzzle.test_inputs
        values = [{trait(pair.input, pair.output) for pair in puzzle.train} for trait in TRAITS]
        self._usual = [
            (trait, seen.pop())
            for trait, seen in zip(TRAITS, values, strict=True)
            if len(seen) == 1
        ]

    def surprise_bits(self, outputs: Sequence[Grid | None]) -> float:
        """Return a penalty for each common trait that test outputs lack, or for missing ones."""
        lapses = [
            len(TRAITS)
            if after is None
            else sum(trait(before, after) != usual for trait, usual in self._usual)
            for before, after in zip(self._inputs, outputs, strict=True)
        ]
        return SURPRISE_BITS * sum(lapses) / max(1, len(lapses))
