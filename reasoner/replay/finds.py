"""Trying variants on a puzzle, and keeping the values that tell something about its outputs."""

import heapq
from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from dsl.task import Puzzle, keeps_shape
from reasoner.effort import Budget
from reasoner.replay.grafts import Graft
from reasoner.replay.lines import Line, needed_for
from reasoner.replay.machine import Machine, Value
from reasoner.replay.pictures import Gauge, Picture, picture_of
from reasoner.replay.stock import Stock
from reasoner.replay.variants import Variant

PROMISING = 0.1
CONTENDERS, NEARLY = 20, 0.85
"""A value is dropped unless it is promising, and gains nearly as much as the last contender."""

ENOUGH_STAKE = 15.0
"""With less to explain, a pair cannot tell good variants from lucky ones."""

LINE_BITS = 0.7
GAIN_PER_BIT = 0.004
LINE_WORK = 10
PICTURE_WORK = 70


@dataclass(frozen=True)
class Find:
    """A variable of a variant: the lines that make it, and its picture for each input."""

    variant: Variant
    lines: tuple[Line, ...]
    variable: str
    pictures: tuple[Picture, ...]
    gain: float
    exact: bool
    """Whether its pictures are the training outputs."""

    @property
    def bits(self) -> float:
        """Its description length, to someone who has the leads."""
        statements = sum(1 + line.text.count("\n") for line in self.lines)
        return self.variant.bits + LINE_BITS * statements

    @property
    def worth(self) -> float:
        """Its gain, less a little for its length."""
        return self.gain - GAIN_PER_BIT * self.bits


class Prospector:
    """Screens each variant on one small pair, and follows up what looks promising there."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle, self._budget = puzzle, budget
        self.aligned = keeps_shape(puzzle)
        self._machines = [Machine(grid, budget) for grid in puzzle.inputs]
        self._gauges = [Gauge(pair, self.aligned) for pair in puzzle.train]
        pairs = sorted(range(len(self._gauges)), key=self._burden)
        self._order = [*pairs, *range(len(pairs), len(self._machines))]
        self._readings: dict[tuple[int, int], tuple[Picture | None, float]] = {}
        self._tried: set[tuple[Line, ...]] = set()
        self._followed: set[tuple[tuple[Line, ...], str]] = set()
        self._repeats: Counter[int] = Counter()
        self._finds: dict[bytes, Find] = {}
        self._best_gains = [PROMISING] * CONTENDERS
        """Those of the contenders, as a heap."""
        self.stock = Stock(self._machines[self._order[0]].input)
        """What the unedited variants have to graft."""
        self.solved = False
        """Whether any find is exact."""

    def finds(self) -> list[Find]:
        """Return the shortest find for each distinct set of pictures, the worthiest first."""
        return sorted(self._finds.values(), key=lambda find: -find.worth)

    def drafts(self) -> list[Graft]:
        """Return the finds that are grids as they stand, for other leads to run on."""
        return [
            Graft(find.variant.sources, find.lines, find.variable)
            for find in self.finds()[:CONTENDERS]
            if find.pictures[0].is_plain_grid
        ]

    def attempt(self, variant: Variant) -> float:
        """Run a variant, and return the worth of the best thing that it is the first to draw."""
        lines = variant.lines
        self._budget.spend(LINE_WORK * (1 + len(lines)))
        if lines in self._tried:
            return 0.0
        self._tried.add(lines)
        first, best = self._order[0], 0.0
        values = self._machines[first].run(lines)
        if not variant.edit_bits:
            self.stock.add(variant, values)
        for (number, name), value in values.items():
            _, gain = self._read(first, value)
            # Many variants agree on one pair. Only those that explain it are worth telling apart.
            if gain > self._bar and self._repeats[value.number] < 2 + 40 * gain**4:
                needed = needed_for(name, lines[: number + 1])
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
        return -min(round(self._gauges[number].stake), ENOUGH_STAKE), len(grid) * len(grid[0])

    def _follow_up(self, variant: Variant, lines: tuple[Line, ...], variable: str) -> float:
        """Keep a variable if it has a picture on every input, and return its worth if it is new."""
        pictures: dict[int, Picture] = {}
        gains: list[float] = []
        for number in self._order:
            value = self._machines[number].run(lines).get((len(lines) - 1, variable))
            picture, gain = self._read(number, value) if value else (None, 0.0)
            if number < len(self._gauges):
                gains.append(gain)
            if picture is None or fmean(gains) < self._bar:
                # An edit may yet mend what works on some pairs.
                return sum(gains) / len(self._gauges) / 2
            pictures[number] = picture
        ordered = tuple(pictures[number] for number in sorted(pictures))
        if len({picture.is_grid for picture in ordered}) > 1:
            return 0.0
        exact = all(map(Gauge.is_output, self._gauges, ordered))
        return self._keep(Find(variant, lines, variable, ordered, fmean(gains), exact))

    def _keep(self, find: Find) -> float:
        key = b"".join(picture.cells.tobytes() for picture in find.pictures)
        known = self._finds.get(key)
        if known is None or find.bits < known.bits:
            self._finds[key] = find
        if known is None:
            heapq.heappushpop(self._best_gains, find.gain)
        self.solved |= find.exact
        # Another route to a known picture has other edits to offer, though it is less urgent.
        return find.worth / 2 if known else find.worth

    def _read(self, number: int, value: Value) -> tuple[Picture | None, float]:
        """Return a value's picture on one input, and its gain if that input has an output."""
        key = number, value.number
        if key not in self._readings:
            picture = picture_of(value.content, self._puzzle.inputs[number], not self.aligned)
            gain = 0.0
            if picture and number < len(self._gauges):
                gain = self._gauges[number].gain(picture.cells)
            self._readings[key] = picture, gain
            self._budget.spend(PICTURE_WORK + picture.cells.size // 6 if picture else 5)
        return self._readings[key]
