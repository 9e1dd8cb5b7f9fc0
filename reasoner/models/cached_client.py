"""The way of one request: a saved reply if there is one, else a call that the budget allows."""

import threading
import time
from collections.abc import Sequence
from weakref import WeakValueDictionary

from reasoner.models.batches import Batches
from reasoner.models.cache import ReplyCache, reply_key
from reasoner.models.endpoint import Endpoint
from reasoner.models.errors import AwaitingReplies, ModelUnavailable
from reasoner.models.ledger import Allowance, Call, Ledger
from reasoner.models.messages import Reply, Request, Role, Status
from reasoner.models.prices import BATCH_RATE
from reasoner.models.threads import CancelToken


class CachedClient:
    """Gets replies for a run, and records each one in its ledger."""

    def __init__(
        self,
        cache: ReplyCache,
        ledger: Ledger,
        allowance: Allowance,
        halt: CancelToken,
        batches: Batches | None,
        dry_run: bool,
    ) -> None:
        self.cache, self.ledger, self.allowance = cache, ledger, allowance
        self.halt, self.batches, self.dry_run = halt, batches, dry_run
        self._turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._lock = threading.Lock()

    def answer(self, request: Request, chain: Sequence[Endpoint]) -> Reply:
        """Return the first usable reply of a chain of models, or else the last one's."""
        # A fallback's saved reply stands, even once the first model is back up.
        saved = [endpoint for endpoint in chain if self._has_answered(endpoint, request)]
        *others, last = saved[:1] or chain
        for endpoint in others:
            try:
                if (reply := self._reply(request, endpoint)).ok:
                    return reply
            except ModelUnavailable:
                continue
        try:
            return self._reply(request, last)
        except ModelUnavailable as error:
            self.halt.give(error)
            raise

    def _has_answered(self, endpoint: Endpoint, request: Request) -> bool:
        saved = self.cache.get(reply_key(endpoint.tuned(request), endpoint.settings))
        return saved is not None and saved.ok

    def _reply(self, request: Request, endpoint: Endpoint) -> Reply:
        request = endpoint.tuned(request)
        key = reply_key(request, endpoint.settings)
        batches = self.batches if request.role is Role.COMMENTARY else None
        if batches and batches.endpoint is not endpoint:
            batches = None
        with self._lock:
            turn = self._turns.setdefault(key, threading.Semaphore())
        with turn:  # of two equal requests at once, the second finds the first one's reply
            if batches and not self.dry_run:
                batches.collect()
            reply = self.cache.get(key) or (batches.failures.get(key) if batches else None)
            try:
                if reply is None and endpoint.spec.stores_replies and not self.dry_run:
                    reply = endpoint.complete(request)
                if reply is None:
                    return self._buy(key, request, endpoint, batches)
            except AwaitingReplies:
                rate = BATCH_RATE if batches and batches.accepting else 1.0
                self.ledger.unanswered[key] = endpoint.estimate(request, rate)
                raise
        self.ledger.record(Call.of(key, request, reply, endpoint.price(reply.usage), cached=True))
        return reply

    def _buy(
        self, key: str, request: Request, endpoint: Endpoint, batches: Batches | None
    ) -> Reply:
        if self.dry_run or (batches and batches.holds(key)):
            raise AwaitingReplies
        most = endpoint.greatest_cost(request)
        if batches and batches.accepting:
            self.allowance.reserve(most * BATCH_RATE)
            self.allowance.settle(most * BATCH_RATE, most * BATCH_RATE)
            batches.add(key, request)
            raise AwaitingReplies
        with endpoint.slots:
            self.halt.pause()
            endpoint.check_available()
            self.allowance.reserve(most)
            started = time.monotonic()
            cost: float | None = 0.0
            try:
                reply = endpoint.complete(request)
                if reply.status is not Status.FAILED:
                    self.cache.put(key, reply)
                    # A server that reports no usage has not thereby made the call free.
                    cost = endpoint.price(reply.usage) if reply.usage.input_tokens else None
            finally:
                self.allowance.settle(most, most if cost is None else cost)
        self.ledger.record(Call.of(key, request, reply, cost, seconds=time.monotonic() - started))
        return reply
