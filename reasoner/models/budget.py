"""The limits on a run's calls and cost, which hold however many threads are spending."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from reasoner.models.errors import BudgetReached

_UNCONFIRMED_MARGIN = 10
"""Calls at an unconfirmed price overlap only while the budget would bear this multiple of it."""


@dataclass(frozen=True)
class CostBound:
    """The most that a call can cost."""

    dollars: float
    output_tokens: int
    confirmed: bool = True
    """Whether a reply has shown which model, and so which price, stands behind the name."""

    @property
    def with_margin(self) -> float:
        """The dollars to keep free while other calls are in flight."""
        return self.dollars * (1 if self.confirmed else _UNCONFIRMED_MARGIN)


class Budget:
    """A call reserves the most that it could cost before it starts, and settles when it ends."""

    def __init__(self, max_cost: float | None, max_calls: int | None) -> None:
        self.max_cost, self.max_calls = max_cost, max_calls
        self._calls = 0
        self._spent = 0.0
        self._reserved: list[CostBound] = []
        self._settled = threading.Condition()

    def reserve(self, current_bound: Callable[[], CostBound]) -> CostBound:
        """Admit one call, after waiting for calls in flight if they might leave room for it."""
        with self._settled:
            self._settled.wait_for(lambda: not self._reserved or self._has_room(current_bound()))
            bound = current_bound()
            if not self._has_calls_left():
                raise BudgetReached(f"reached the limit of {self.max_calls} calls (--max-calls)")
            if not self._affords(bound.dollars):
                raise BudgetReached(
                    f"spent ${self._spent:.4f} of ${self.max_cost:g} (--max-cost), and the next "
                    f"call could cost ${bound.dollars:.4f}, at {bound.output_tokens:,} tokens out"
                )
            self._calls += 1
            self._reserved.append(bound)
            return bound

    def settle(self, bound: CostBound, cost: float, *, counts: bool = True) -> None:
        """Replace a reservation with what was spent. One that `counts` uses up a call."""
        with self._settled:
            self._reserved.remove(bound)
            self._spent += cost
            self._calls -= not counts
            self._settled.notify_all()

    def _has_room(self, bound: CostBound) -> bool:
        needed = sum(one.with_margin for one in (*self._reserved, bound))
        return self._has_calls_left() and self._affords(needed)

    def _has_calls_left(self) -> bool:
        return self.max_calls is None or self._calls < self.max_calls

    def _affords(self, cost: float) -> bool:
        return self.max_cost is None or self._spent + cost <= self.max_cost
