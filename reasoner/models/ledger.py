"""The accounts of a run: every call made, and the limits on making more."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce

from reasoner.models.errors import BudgetReached
from reasoner.models.messages import Reply, Request, Role, Status


@dataclass(frozen=True)
class Call:
    """The record of one reply, bought or reused. Costs are US dollars, or `None` if unknown."""

    key: str
    task: str
    role: Role
    purpose: str
    model: str
    status: Status
    cached: bool
    input_tokens: int
    output_tokens: int
    cost: float | None
    """What was paid for it now: nothing if it was `cached`."""
    full_cost: float | None
    """What it costs to buy, whether or not it was `cached`."""
    seconds: float = 0.0
    detail: str = ""

    @classmethod
    def of(
        cls,
        key: str,
        request: Request,
        reply: Reply,
        price: float | None,
        *,
        cached: bool = False,
        seconds: float = 0.0,
    ) -> "Call":
        """Return the record of a request and its reply."""
        return cls(
            key=key,
            task=request.task,
            role=request.role,
            purpose=request.purpose,
            model=reply.model,
            status=reply.status,
            cached=cached,
            input_tokens=reply.usage.input_tokens,
            output_tokens=reply.usage.output_tokens,
            cost=0.0 if cached else price,
            full_cost=price,
            seconds=seconds,
            detail=reply.detail,
        )


@dataclass(frozen=True)
class Spending:
    """Totals over some calls. Reused replies count only in `cached` and `full_cost`."""

    calls: int = 0
    cached: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0
    full_cost: float = 0.0
    unpriced: int = 0
    """How many of the `calls` are missing from `cost` because their price is unknown."""

    @classmethod
    def of(cls, calls: Iterable[Call]) -> "Spending":
        """Return the totals of these calls."""
        return reduce(cls.plus, calls, cls())

    def plus(self, call: Call) -> "Spending":
        """Return the totals with one more call."""
        bought = not call.cached
        return Spending(
            self.calls + bought,
            self.cached + call.cached,
            self.input_tokens + bought * call.input_tokens,
            self.output_tokens + bought * call.output_tokens,
            self.cost + (call.cost or 0.0),
            self.full_cost + (call.full_cost or 0.0),
            self.unpriced + (call.cost is None),
        )

    def __str__(self) -> str:
        tokens = f"{self.input_tokens:,} tokens in, {self.output_tokens:,} out"
        unpriced = f" and {self.unpriced} unpriced" if self.unpriced else ""
        return f"{self.calls} calls, {self.cached} reused, {tokens}, ${self.cost:.4f}{unpriced}"


@dataclass(frozen=True)
class Estimate:
    """The calls a dry run met, costed from no output at all up to all that `max_tokens` allows."""

    calls: int = 0
    input_tokens: int = 0
    least_cost: float = 0.0
    most_cost: float = 0.0
    unpriced: int = 0

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(
            self.calls + other.calls,
            self.input_tokens + other.input_tokens,
            self.least_cost + other.least_cost,
            self.most_cost + other.most_cost,
            self.unpriced + other.unpriced,
        )

    def __str__(self) -> str:
        cost = f"${self.least_cost:.2f} to ${self.most_cost:.2f}"
        unpriced = f" and {self.unpriced} unpriced" if self.unpriced else ""
        return f"{self.calls} calls, about {self.input_tokens:,} tokens in, {cost}{unpriced}"


class Allowance:
    """Holds calls and cost within limits, however many threads are spending.

    A call sets aside the most it could cost before it starts, and gives back the change after.
    """

    def __init__(self, max_cost: float | None, max_calls: int | None) -> None:
        self.max_cost, self.max_calls = max_cost, max_calls
        self._calls = 0
        self._spent = 0.0
        self._set_aside: list[float] = []
        self._settled = threading.Condition()

    def reserve(self, most: float) -> None:
        """Admit one call, waiting if the change from calls in flight might make room for it."""
        with self._settled:
            self._settled.wait_for(lambda: self._affords(most) or not self._set_aside)
            if self.max_calls is not None and self._calls >= self.max_calls:
                raise BudgetReached(f"reached the limit of {self.max_calls} calls (--max-calls)")
            if not self._affords(most):
                raise BudgetReached(
                    f"spent ${self._spent:.4f} of ${self.max_cost:g} (--max-cost), "
                    f"and the next call could cost ${most:.4f} at its max_tokens"
                )
            self._calls += 1
            self._set_aside.append(most)

    def settle(self, reserved: float, cost: float) -> None:
        """Replace what a call set aside with what it cost."""
        with self._settled:
            self._set_aside.remove(reserved)
            self._spent += cost
            self._settled.notify_all()

    def _affords(self, cost: float) -> bool:
        return self.max_cost is None or self._spent + sum(self._set_aside) + cost <= self.max_cost


class Ledger:
    """Collects a run's calls, and the requests that it had to leave unanswered."""

    def __init__(self, on_call: Callable[[Call, Spending], None] | None = None) -> None:
        self.spending = Spending()
        self.unanswered: dict[str, Estimate] = {}
        self._calls: list[Call] = []
        self._on_call = on_call
        self._lock = threading.RLock()

    def record(self, call: Call) -> None:
        """Add a call to the accounts."""
        with self._lock:
            self._calls.append(call)
            self.spending = self.spending.plus(call)
            if self._on_call:
                self._on_call(call, self.spending)

    def drain(self) -> list[Call]:
        """Return the calls recorded since the last time."""
        with self._lock:
            calls, self._calls = self._calls, []
        return calls
