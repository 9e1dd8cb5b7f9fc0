"""Refitting: a survey of the leads, then a best-first climb from those that come closest."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice

from dsl.task import Puzzle
from reasoner.effort import Budget
from reasoner.hints import Hint
from reasoner.replay.edits import SKIP_BITS, neighbors
from reasoner.replay.finds import Find, Prospector
from reasoner.replay.palette import Palette
from reasoner.replay.variants import Variant, openings

SURVEY_SHARE = 0.45
SKETCH_WORK = 150
LISTING_WORK = 400
STRIDE = 8
"""How many edits of a variant are tried before the others get their turn."""

FATIGUE = 0.015
"""What a lead's edits lose in promise with each stride, so that none takes all the work."""

REACHING = 0.06
"""What a variant loses in promise for each bit by which its edits have grown less likely."""

KINSHIP = 0.35
"""The promise that the best lead has for its rank alone. A near relative may fail outright."""

ENCORE = 0.15
"""The part of the budget that still goes to rivals of the first exact find."""


@dataclass(order=True)
class _Climber:
    """A variant's untried edits. Climbers sort by `urgency`, the lowest first."""

    urgency: float
    ticket: int
    variant: Variant = field(compare=False)
    worth: float = field(compare=False)
    edits: Iterator[Variant] = field(compare=False)
    reach: float = field(default=0.0, compare=False)
    """How many bits longer its last edit was than the likeliest kind."""


def refit(puzzle: Puzzle, leads: Sequence[Hint], budget: Budget) -> list[Find]:
    """Return what variants of trusted leads draw that bears on the outputs, worthiest first."""
    with budget.part(budget.left) as own:
        prospector = Prospector(puzzle, own)
        climb = _Climb(prospector, own)
        climb.survey(leads, Palette(puzzle))
        while not prospector.solved and climb.stride():
            pass
        own.allowed = min(own.allowed, own.spent + int(ENCORE * own.allowed))
        while climb.stride():
            pass
    return prospector.finds()


class _Climb:
    """The variants that are worth editing, the most promising first."""

    def __init__(self, prospector: Prospector, budget: Budget) -> None:
        self._prospector, self._budget = prospector, budget
        self._climbers: list[_Climber] = []
        self._strides: Counter[int] = Counter()
        self._tickets = count()

    def survey(self, leads: Sequence[Hint], palette: Palette) -> None:
        """Try the leads in order, and enter each with its best and its likeliest cast of colors."""
        pause = SURVEY_SHARE * self._budget.allowed
        for rank, lead in enumerate(leads):
            if not self._budget.spend(SKETCH_WORK) or self._budget.spent > pause:
                break
            tried = [(self._prospector.attempt(one), one) for one in openings(rank, lead, palette)]
            best = max(tried, key=lambda entry: entry[0])
            self._enter(*best)
            self._prospector.stock.add_chunks(best[1])
            # Until its other holes are right, the right cast may score less than a wrong one.
            if best is not tried[0]:
                self._enter(*tried[0])

    def stride(self) -> bool:
        """Try a few edits of the most promising variant, and return whether there may be more."""
        if not self._climbers or self._budget.exhausted:
            return False
        climber = heapq.heappop(self._climbers)
        if climber.urgency == self._urgency(climber):
            edits = list(islice(climber.edits, STRIDE))
            if not edits:
                return True
            self._strides[climber.variant.rank] += 1
            climber.reach = edits[-1].edit_bits - climber.variant.edit_bits - SKIP_BITS
            for variant in edits:
                worth = 0.0 if self._budget.exhausted else self._prospector.attempt(variant)
                if worth > 0.9 * climber.worth:
                    self._enter(worth, variant)
        climber.urgency = self._urgency(climber)
        heapq.heappush(self._climbers, climber)
        return True

    def _enter(self, worth: float, variant: Variant) -> None:
        climber = _Climber(0.0, next(self._tickets), variant, worth, self._edits(variant))
        climber.urgency = self._urgency(climber)
        heapq.heappush(self._climbers, climber)

    def _edits(self, variant: Variant) -> Iterator[Variant]:
        """Yield a variant's edits, which are worked out only once it has its first turn."""
        prospector = self._prospector
        self._budget.spend(LISTING_WORK)
        yield from neighbors(variant, prospector.stock, prospector.drafts(), prospector.aligned)

    def _urgency(self, climber: _Climber) -> float:
        variant = climber.variant
        # An unedited lead never tires, or a lucky edit's offspring would starve its siblings.
        fatigue = FATIGUE * self._strides[variant.rank] if variant.edit_bits else 0
        promise = climber.worth + KINSHIP / (1 + variant.rank / 8)
        return fatigue + REACHING * climber.reach - promise
