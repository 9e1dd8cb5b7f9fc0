"""Running calls on the training pairs, with no more work than it takes to judge them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from dsl.patterns.support.board import PatternError
from dsl.patterns.support.stage import stage_of
from dsl.task import Pair
from reasoner.detection.change import FAILED, Comparer, Comparison
from reasoner.detection.proposal import PatternCall
from reasoner.effort import Budget

CELL_WORK = {
    "match_pattern": 1,
    "symmetrize": 2,
    "alternate_fill": 2,
    "dismantle_objects": 5,
    "turn": 20,
    "take_color": 20,
    "turns": 15,
    "scales": 60,
}
"""The work per cell of the chosen objects, for the patterns and options that go cell by cell."""


@dataclass(frozen=True)
class CallResult:
    """A call that was run on every pair."""

    call: PatternCall
    marks: tuple[Comparison, ...]
    evidence: str

    @cached_property
    def merit(self) -> float:
        """The mean merit over the pairs."""
        return sum(mark.merit for mark in self.marks) / len(self.marks)

    @cached_property
    def survived(self) -> bool:
        """Whether it reproduces every pair."""
        return all(mark.exact for mark in self.marks)

    @cached_property
    def harmless(self) -> bool:
        """Whether it leaves alone every cell that is already right."""
        return not any(mark.spoiled or mark.grid is None for mark in self.marks)

    @property
    def recurs(self) -> bool:
        """Whether it helps in more than one pair. If not, it is more likely accident than rule."""
        return sum(mark.fixed > 0 for mark in self.marks) >= min(2, len(self.marks))

    @cached_property
    def standing(self) -> tuple[float, float]:
        """Sorts the best first: by merit, then by plainness."""
        return -round(self.merit, 9), self.call.cost


class CallRunner:
    """Runs calls on pairs, smallest pair first, and remembers every result."""

    def __init__(self, pairs: Sequence[Pair], budget: Budget) -> None:
        self.comparers, self.budget = [Comparer(pair) for pair in pairs], budget
        self.trials: dict[PatternCall, CallResult] = {}
        self._areas = [len(pair.input) * len(pair.input[0]) for pair in pairs]
        self._order = sorted(range(len(pairs)), key=self._areas.__getitem__)
        self._marks: dict[tuple[PatternCall, int], Comparison] = {}

    def run(
        self, call: PatternCall, evidence: str, rival: CallResult | None = None
    ) -> CallResult | None:
        """Return a call's trial, or `None` as soon as it does harm or falls behind a rival."""
        lead, idle = 0.0, 0
        for at in self._order:
            mark = self._mark(call, at)
            lead += mark.merit - (rival.marks[at].merit if rival else 0)
            idle += not mark.touched and not mark.exact
            if lead < -1e-9 or (idle > 1 and not rival and not lead):
                return None
        return self.run_everywhere(call, evidence)

    def run_everywhere(self, call: PatternCall, evidence: str) -> CallResult:
        """Return a call's trial, however badly it does."""
        if call not in self.trials:
            marks = tuple(self._mark(call, at) for at in range(len(self.comparers)))
            self.trials[call] = CallResult(call, marks, evidence)
        return self.trials[call]

    def _mark(self, call: PatternCall, at: int) -> Comparison:
        if (call, at) not in self._marks:
            comparer = self.comparers[at]
            try:
                self._marks[call, at] = comparer.mark(call.run(comparer.pair.input))
            except PatternError:
                self._marks[call, at] = FAILED
            self.budget.spend(self._work(call, at))
        return self._marks[call, at]

    def _work(self, call: PatternCall, at: int) -> int:
        choice, each_cell = _workload(call)
        stage, area = stage_of(self.comparers[at].pair.input, *choice), self._areas[at]
        each_actor = 12 + area // 60 + len(stage.targets) // 4
        return (
            55 + area // 10 + len(stage.actors) * each_actor + stage.acting.bit_count() * each_cell
        )


@lru_cache(maxsize=16)
def _workload(call: PatternCall) -> tuple[list[Any], int]:
    """Return the arguments by which a call chooses its objects, and its work for each cell."""
    values = call.values()
    each_cell = CELL_WORK.get(call.pattern, 0) + sum(
        [CELL_WORK.get(name, 0) for name, _ in call.arguments]
    )
    return [values[name] for name in ("of", "but", "view", "background")], each_cell
