"""Evaluating variants on a puzzle, and keeping the values that tell something of its outputs."""

import ast
import heapq
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from dsl import ir
from reasoner.analysis import Analysis
from reasoner.effort import Budget
from reasoner.interpreter import MemoInterpreter, Value
from reasoner.strategies.adaptation.fragments import Fragment, FragmentPool
from reasoner.strategies.adaptation.pictures import MdlScorer, Picture, picture_of
from reasoner.strategies.adaptation.variants import Variant

PROMISING = 0.1
CONTENDERS, NEARLY = 20, 0.85
"""A value is dropped unless it is promising, and gains nearly as much as the last contender."""

ENOUGH_STAKE = 15.0
"""With less to explain, a pair cannot tell good variants from lucky ones."""

LINE_COST = 0.7
GAIN_PER_BIT = 0.004
LINE_WORK = 10
PICTURE_WORK = 70


@dataclass(frozen=True)
class PartialSolution:
    """A variable of a variant: the lines that make it, and its picture for each input."""

    variant: Variant
    lines: ir.Body
    variable: str
    pictures: tuple[Picture, ...]
    gain: float
    exact: bool
    """Whether its pictures are the training outputs."""

    @property
    def cost(self) -> float:
        """Its description length, to someone who has the retrieved programs."""
        return self.variant.cost + LINE_COST * sum(map(_statements, self.lines))

    @property
    def result(self) -> ir.Node:
        """The expression that makes its pictures of the variable."""
        # An empty collection of patches reads as one patch, so the longest way is the true one.
        return max(self.pictures, key=lambda one: len(one.steps)).expression(ir.Name(self.variable))

    @property
    def body(self) -> ir.Body:
        """The solver whose output it is."""
        return self.lines if self.result is ir.OUTPUT else (*self.lines, *ir.returning(self.result))

    @property
    def worth(self) -> float:
        """Its gain, less a little for its length."""
        return self.gain - GAIN_PER_BIT * self.cost


class Evaluator:
    """Screens each variant on one small pair, and follows up what looks promising there."""

    def __init__(self, analysis: Analysis, budget: Budget) -> None:
        self._puzzle = puzzle = analysis.puzzle
        self._budget, self._aligned = budget, analysis.keeps_shape
        self._interpreters = [MemoInterpreter(grid, budget) for grid in puzzle.inputs]
        self._scorers = [MdlScorer(pair, self._aligned) for pair in puzzle.train]
        pairs = sorted(range(len(self._scorers)), key=self._burden)
        self._order = [*pairs, *range(len(pairs), len(self._interpreters))]
        self._readings: dict[tuple[int, int], tuple[Picture | None, float]] = {}
        self._tried: set[ir.Body] = set()
        self._followed: set[tuple[ir.Body, str]] = set()
        self._repeats: Counter[int] = Counter()
        self._found: dict[bytes, PartialSolution] = {}
        self._best_gains = [PROMISING] * CONTENDERS
        """Those of the contenders, as a heap."""
        self.pool = FragmentPool(self._interpreters[self._order[0]].input)
        """What the unedited variants have to lend one another."""
        self.solved = False
        """Whether any solution is exact."""

    def solutions(self) -> list[PartialSolution]:
        """Return the shortest partial solution for each set of pictures, the best first."""
        return sorted(self._found.values(), key=lambda solution: -solution.worth)

    def drafts(self) -> list[Fragment]:
        """Return those that are grids as they stand, for other programs to run on."""
        return [
            Fragment(solution.variant.sources, solution.lines, solution.variable)
            for solution in self.solutions()[:CONTENDERS]
            if solution.pictures[0].is_plain_grid
        ]

    def attempt(self, variant: Variant) -> float:
        """Run a variant, and return the worth of the best thing that it is the first to draw."""
        lines = variant.lines
        self._budget.spend(LINE_WORK * (1 + len(lines)))
        if lines in self._tried:
            return 0.0
        self._tried.add(lines)
        first, best = self._order[0], 0.0
        values = self._interpreters[first].run(lines)
        if not variant.edit_cost:
            self.pool.add(variant, values)
        for (number, name), value in values.items():
            _, gain = self._read(first, value)
            # Many variants agree on one pair. Only those that explain it are worth telling apart.
            if gain > self._bar and self._repeats[value.number] < 2 + 40 * gain**4:
                needed = ir.needed_for(name, lines[: number + 1])
                if (needed, name) not in self._followed:
                    self._followed.add((needed, name))
                    self._repeats[value.number] += 1
                    best = max(best, self._follow_up(variant, needed, name))
        return best

    @property
    def _bar(self) -> float:
        """The gain that a value needs on the pairs so far, to be tried on the rest."""
        return max(PROMISING, NEARLY * self._best_gains[0])

    def _burden(self, number: int) -> tuple[float, int]:
        """Return a key that puts first the smallest pair with enough to explain."""
        grid = self._puzzle.inputs[number]
        return -min(round(self._scorers[number].stake), ENOUGH_STAKE), len(grid) * len(grid[0])

    def _follow_up(self, variant: Variant, lines: ir.Body, variable: str) -> float:
        """Keep a variable if it has a picture on every input, and return its worth if it is new."""
        pictures: dict[int, Picture] = {}
        gains: list[float] = []
        for number in self._order:
            value = self._interpreters[number].run(lines).get((len(lines) - 1, variable))
            picture, gain = self._read(number, value) if value else (None, 0.0)
            if number < len(self._scorers):
                gains.append(gain)
            if picture is None or fmean(gains) < self._bar:
                # An edit may yet mend what works on some pairs.
                return sum(gains) / len(self._scorers) / 2
            pictures[number] = picture
        ordered = tuple(pictures[number] for number in sorted(pictures))
        if len({picture.is_grid for picture in ordered}) > 1:
            return 0.0
        exact = all(map(MdlScorer.is_output, self._scorers, ordered))
        return self._keep(PartialSolution(variant, lines, variable, ordered, fmean(gains), exact))

    def _keep(self, solution: PartialSolution) -> float:
        key = b"".join(picture.cells.tobytes() for picture in solution.pictures)
        known = self._found.get(key)
        if known is None or solution.cost < known.cost:
            self._found[key] = solution
        if known is None:
            heapq.heappushpop(self._best_gains, solution.gain)
        self.solved |= solution.exact
        # Another route to a known picture has other edits to offer, though it is less urgent.
        return solution.worth / 2 if known else solution.worth

    def _read(self, number: int, value: Value) -> tuple[Picture | None, float]:
        """Return a value's picture on one input, and its gain if that input has an output."""
        key = number, value.number
        if key not in self._readings:
            picture = picture_of(value.content, self._puzzle.inputs[number], not self._aligned)
            gain = 0.0
            if picture and number < len(self._scorers):
                gain = self._scorers[number].gain(picture.cells)
            self._readings[key] = picture, gain
            self._budget.spend(PICTURE_WORK + picture.cells.size // 6 if picture else 5)
        return self._readings[key]


@lru_cache(maxsize=16384)
def _statements(node: ir.Node) -> int:
    is_one = isinstance(node, ir.Assign | ir.Function) or issubclass(
        getattr(node, "kind", type), ast.stmt
    )
    return is_one + sum(map(_statements, node.children))
