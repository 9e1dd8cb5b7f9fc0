"""The one interface of the strategies: given a problem and a budget, they yield hypotheses."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from dsl import ir
from dsl.programs import AnyProgram
from dsl.task import Pair, Puzzle
from dsl.types import Grid
from reasoner.analysis import Analysis, analysis_of
from reasoner.effort import Budget
from reasoner.grammar import Grammar, default_grammar
from reasoner.hints import Hints

ORIGINAL = ir.Name("original")
"""In a hypothesis for what is left after a first step: the grid that the step was applied to."""


@dataclass(frozen=True)
class Problem:
    """A puzzle to solve, which may be a reduction of the real one, and what may be used on it."""

    puzzle: Puzzle
    allowance: int
    """The most work that any strategy will ever spend on it."""
    grammar: Grammar = field(default_factory=default_grammar)
    hints: Hints = field(default_factory=Hints)
    originals: tuple[Grid, ...] = ()
    """The values of `ORIGINAL`, if the inputs came of a first step."""
    workspace: dict[object, Any] = field(default_factory=dict, init=False)
    """Where a strategy may keep its state from one call to the next."""

    @cached_property
    def analysis(self) -> Analysis:
        """What is known of the puzzle."""
        return analysis_of(self.puzzle)

    def after_step(self, inputs: Sequence[Grid]) -> Self:
        """Return what is left to do once a first step has made these of the inputs."""
        rest = puzzle_of(inputs, self.analysis.outputs)
        return replace(self, puzzle=rest, originals=self.puzzle.inputs)


@dataclass(frozen=True)
class Hypothesis:
    """A program that a strategy believes in. The search verifies it."""

    body: ir.Body
    cost: float
    """Its description length, on the strategy's own scale."""
    sources: tuple[str, ...] = ()
    """The stored tasks whose code it holds."""
    errors: int = 0
    """If it is only a first step, of one expression: the training cells that it gets wrong."""


@dataclass(frozen=True)
class Reused:
    """A stored program, proposed whole. The search verifies it in the sandbox."""

    program: AnyProgram
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Strategy:
    """A source of proposals, best first."""

    name: str
    solver: str
    """What its answers are credited to. Agreement counts only between different solvers."""
    propose: Callable[[Problem, Budget], Iterable[Hypothesis | Reused]]


def composed(before: ir.Node, body: ir.Body, after: ir.Node = ir.OUTPUT) -> ir.Body:
    """Return a hypothesis's body between two steps, with the input for `ORIGINAL`."""
    whole = ir.compose(before, body, after)
    return tuple(ir.substitute(statement, {ORIGINAL.id: ir.INPUT}) for statement in whole)


def puzzle_of(inputs: Sequence[Grid], outputs: Sequence[Grid]) -> Puzzle:
    """Return the puzzle whose tests are the inputs that have no output."""
    return Puzzle(tuple(map(Pair, inputs, outputs)), tuple(inputs[len(outputs) :]))
