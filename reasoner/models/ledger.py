"""The accounts of a run: a record of every call, and the totals."""

import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce

from reasoner.models.estimates import Unanswered
from reasoner.models.messages import SAVED, Reply, Request, Role, Status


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
        # A request may be paid for many times before it gets a reply, and each time counts.
        repeatable = reply.status not in SAVED and not cached
        return cls(
            key=f"{key}.{uuid.uuid4().hex[:8]}" if repeatable else key,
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


class Ledger:
    """Collects a run's calls, and the requests that it had to leave unanswered."""

    def __init__(self, on_call: Callable[[Call, Spending], None] | None = None) -> None:
        self.spending = Spending()
        self.unanswered: dict[str, Unanswered] = {}
        self._calls: list[Call] = []
        self._in_flight: dict[object, Call] = {}
        self._on_call = on_call
        self._lock = threading.RLock()

    def record(self, call: Call) -> None:
        """Add a call to the accounts."""
        with self._lock:
            self._calls.append(call)
            self.spending = self.spending.plus(call)
            if self._on_call:
                self._on_call(call, self.spending)

    @contextmanager
    def in_flight(self, if_abandoned: Call) -> Iterator[Callable[[Call], None]]:
        """Hold a call open, and give the function that records it unless `abandon` already has."""
        ticket = object()

        def close(call: Call | None) -> None:
            with self._lock:
                if self._in_flight.pop(ticket, None) and call:
                    self.record(call)

        with self._lock:
            self._in_flight[ticket] = if_abandoned
        try:
            yield close
        finally:
            close(None)

    def abandon(self) -> None:
        """Record the calls in flight, whose replies no one will wait for."""
        with self._lock:
            while self._in_flight:
                self.record(self._in_flight.popitem()[1])

    def drain(self) -> list[Call]:
        """Return the calls recorded since the last time."""
        with self._lock:
            calls, self._calls = self._calls, []
        return calls
