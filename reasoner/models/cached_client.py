"""Answering one request: from the reply cache, else from a batch or a call within the budget."""

import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from reasoner.models.batches import Batches
from reasoner.models.budget import Budget
from reasoner.models.cache import ReplyCache, reply_key
from reasoner.models.checks import ReplyKeys, checked, save, saved_reply
from reasoner.models.endpoint import Endpoint
from reasoner.models.errors import AwaitingReplies, ModelUnavailable
from reasoner.models.ledger import Call, Ledger
from reasoner.models.messages import Reply, Request, Role, Status
from reasoner.models.prices import BATCH_RATE
from reasoner.models.threads import CancelToken


class CachedClient:
    """Gets replies for a run, and records each one in its ledger."""

    def __init__(
        self,
        cache: ReplyCache,
        ledger: Ledger,
        budget: Budget,
        cancel_token: CancelToken,
        batches: Batches | None,
        dry_run: bool,
    ) -> None:
        self.cache, self.ledger, self.budget = cache, ledger, budget
        self.cancel_token, self.batches, self.dry_run = cancel_token, batches, dry_run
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
            self.cancel_token.stop(error)
            raise

    def _has_answered(self, endpoint: Endpoint, request: Request) -> bool:
        saved = saved_reply(self.cache, endpoint.tuned(request), endpoint.settings)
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
            self.ledger.unanswered.pop(key, None)
            try:
                reply = self._free_reply(request, endpoint, batches)
                if reply is None:
                    return self._buy(request, endpoint, batches)
            except AwaitingReplies as waiting:
                rate = BATCH_RATE if batches and batches.accepting else 1.0
                self.ledger.unanswered[key] = endpoint.unanswered(
                    request, rate, waiting.prompt_file
                )
                raise
        self.ledger.record(Call.of(key, request, reply, endpoint.cost(reply), cached=True))
        return reply

    def _free_reply(
        self, request: Request, endpoint: Endpoint, batches: Batches | None
    ) -> Reply | None:
        """Return the reply in the cache, in a batch that has ended, or in a folder."""
        if batches and not self.dry_run:
            batches.collect()
        if saved := saved_reply(self.cache, request, endpoint.settings):
            return saved
        if endpoint.spec.stores_replies and not self.dry_run:
            outcome = endpoint.attempt(request, endpoint.next_key())
            return checked(outcome.reply, request, endpoint.settings)
        return batches.failure(request) if batches else None

    def _buy(self, request: Request, endpoint: Endpoint, batches: Batches | None) -> Reply:
        if self.dry_run or (batches and batches.holds(request)):
            raise AwaitingReplies
        if batches and batches.accepting:
            bound = self.budget.reserve(partial(endpoint.cost_bound, request, BATCH_RATE))
            self.budget.settle(bound, bound.dollars)
            batches.add(request)
            raise AwaitingReplies
        with endpoint.slots:
            retries = 0
            while not (reply := self._attempt(request, endpoint, retries)):
                retries += 1
        if reply.status is Status.FAILED:
            endpoint.check_available()
        return reply

    def _attempt(self, request: Request, endpoint: Endpoint, retries: int) -> Reply | None:
        """Make one attempt within the budget, and book it. Return `None` if another is due."""
        keys, api_key = ReplyKeys.of(request, endpoint.settings), endpoint.next_key(retries)
        bound = self.budget.reserve(partial(endpoint.cost_bound, request))
        worst = bound.dollars if endpoint.is_priced else None
        lost = Reply("", Status.FAILED, endpoint.name, detail="abandoned in flight")
        spent, counts, started = 0.0, False, time.monotonic()
        try:
            with self.ledger.in_flight(Call.of(keys.complete, request, lost, worst)) as book:
                self.cancel_token.check()
                outcome = endpoint.attempt(request, api_key, retries)
                counts = outcome.billed or not outcome.retry
                if not counts:
                    return None
                reply = checked(outcome.reply, request, endpoint.settings)
                # A server that reports no usage has not thereby made the call free.
                unreported = (worst if not reply.ok else None) if outcome.billed else 0.0
                cost = endpoint.cost(reply) if reply.usage.input_tokens else unreported
                spent = bound.dollars if cost is None else cost
                booked = replace(reply, status=Status.RETRIED) if outcome.retry else reply
                seconds = time.monotonic() - started
                book(Call.of(keys.complete, request, booked, cost, seconds=seconds))
            save(self.cache, keys, outcome.reply, reply.status)
        finally:
            self.budget.settle(bound, spent, counts=counts)
        return None if outcome.retry else reply
