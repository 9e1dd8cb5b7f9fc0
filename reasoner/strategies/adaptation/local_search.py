"""Best-first local search: the retrieved programs are run, and the closest ones edited."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice

from reasoner.analysis import Analysis
from reasoner.effort import Budget
from reasoner.hints import Hint
from reasoner.strategies.adaptation.colors import ColorRoles
from reasoner.strategies.adaptation.edits import SKIP_COST, neighbors
from reasoner.strategies.adaptation.evaluation import Evaluator, PartialSolution
from reasoner.strategies.adaptation.variants import Variant, first_variants

START_SHARE = 0.45
SKETCH_WORK = 150
LISTING_WORK = 400
STRIDE = 8
"""How many edits of a variant are tried before the others get their turn."""

DECAY = 0.015
"""What a program's edits lose in promise with each stride, so that none takes all the work."""

COST_PENALTY = 0.06
"""What a variant loses in promise for each bit by which its edits have grown less likely."""

RANK_PRIOR = 0.35
"""The promise that the first program has for its rank alone. A near relative may fail outright."""

RIVALS_SHARE = 0.15
"""The part of the budget that still goes to rivals of the first exact solution."""


@dataclass(order=True)
class _Entry:
    """A variant's untried edits. Entries sort by `priority`, the lowest first."""

    priority: float
    ticket: int
    variant: Variant = field(compare=False)
    worth: float = field(compare=False)
    edits: Iterator[Variant] = field(compare=False)
    reach: float = field(default=0.0, compare=False)
    """How many bits longer its last edit was than the likeliest kind."""


def adapt(analysis: Analysis, hints: Iterable[Hint], budget: Budget) -> list[PartialSolution]:
    """Return what variants of meterable programs draw that bears on the outputs, the best first."""
    with budget.part(budget.left) as own:
        evaluator = Evaluator(analysis, own)
        frontier = _Frontier(analysis, evaluator, own)
        frontier.start(hints)
        while not evaluator.solved and frontier.stride():
            pass
        own.allowed = min(own.allowed, own.spent + int(RIVALS_SHARE * own.allowed))
        while frontier.stride():
            pass
    return evaluator.solutions()


class _Frontier:
    """The variants that are worth editing, the most promising first."""

    def __init__(self, analysis: Analysis, evaluator: Evaluator, budget: Budget) -> None:
        self._evaluator, self._budget = evaluator, budget
        self._roles, self._resizes = ColorRoles(analysis), not analysis.keeps_shape
        self._queue: list[_Entry] = []
        self._strides: Counter[int] = Counter()
        self._tickets = count()

    def start(self, hints: Iterable[Hint]) -> None:
        """Try the programs in order, and enter each in its best and its likeliest colors."""
        pause = START_SHARE * self._budget.allowed
        for rank, hint in enumerate(hints):
            if not self._budget.spend(SKETCH_WORK) or self._budget.spent > pause:
                break
            variants = first_variants(rank, hint, self._roles)
            tried = [(self._evaluator.attempt(one), one) for one in variants]
            best = max(tried, key=lambda entry: entry[0])
            self._enter(*best)
            self._evaluator.pool.add_chunks(best[1])
            # Until its other holes are right, the right colors may score less than wrong ones.
            if best is not tried[0]:
                self._enter(*tried[0])

    def stride(self) -> bool:
        """Try a few edits of the most promising variant, and return whether there may be more."""
        if not self._queue or self._budget.exhausted:
            return False
        entry = heapq.heappop(self._queue)
        if entry.priority == self._priority(entry):
            edits = list(islice(entry.edits, STRIDE))
            if not edits:
                return True
            self._strides[entry.variant.rank] += 1
            entry.reach = edits[-1].edit_cost - entry.variant.edit_cost - SKIP_COST
            for variant in edits:
                worth = 0.0 if self._budget.exhausted else self._evaluator.attempt(variant)
                if worth > 0.9 * entry.worth:
                    self._enter(worth, variant)
        entry.priority = self._priority(entry)
        heapq.heappush(self._queue, entry)
        return True

    def _enter(self, worth: float, variant: Variant) -> None:
        entry = _Entry(0.0, next(self._tickets), variant, worth, self._edits(variant))
        entry.priority = self._priority(entry)
        heapq.heappush(self._queue, entry)

    def _edits(self, variant: Variant) -> Iterator[Variant]:
        """Yield a variant's edits, which are worked out only once it has its first turn."""
        evaluator = self._evaluator
        self._budget.spend(LISTING_WORK)
        yield from neighbors(
            variant, self._roles, evaluator.pool, evaluator.drafts(), self._resizes
        )

    def _priority(self, entry: _Entry) -> float:
        variant = entry.variant
        # An unedited program does not decay, or a lucky edit would starve its other edits.
        decay = DECAY * self._strides[variant.rank] if variant.edit_cost else 0
        promise = entry.worth + RANK_PRIOR / (1 + variant.rank / 8)
        return decay + COST_PENALTY * entry.reach - promise
