"""Requests gathered into batches, which outlive the run that submitted them."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from reasoner.models.cache import ReplyCache, reply_key
from reasoner.models.checks import ReplyKeys, save
from reasoner.models.cleaning import cleaned
from reasoner.models.endpoint import Endpoint
from reasoner.models.errors import CallFailed, KeyProblem, ModelUnavailable
from reasoner.models.failures import is_transient
from reasoner.models.ledger import Call, Ledger
from reasoner.models.messages import SAVED, Reply, Request, Role, Status
from reasoner.models.prices import BATCH_RATE, likely_input_tokens
from reasoner.models.providers.sdk_errors import translated_errors
from reasoner.models.receipts import Receipt, Receipts

if TYPE_CHECKING:
    from reasoner.models.providers.openai_batch import BatchApi, BatchResult

MOST_REQUESTS = 1000
"""Per batch. Commentary prompts are long, and the API takes files of up to 200 MB."""

log = logging.getLogger(__name__)


class Batches:
    """The batches of one model, each with a receipt on disk until it is collected."""

    def __init__(
        self, endpoint: Endpoint, cache: ReplyCache, ledger: Ledger, *, accepting: bool
    ) -> None:
        self.endpoint, self.accepting = endpoint, accepting
        self._cache, self._ledger = cache, ledger
        url = endpoint.settings.base_url
        address = url and url.rpartition("@")[2]  # less any user name and password
        self._receipts = Receipts(cache.folder.parent / "batches", endpoint.name, address)
        self._key, _ = endpoint.keys.take()  # always the first: a batch belongs to one account
        self._queued: dict[str, Request] = {}
        self._running: list[Receipt] = []
        self._hidden: list[Receipt] = []
        """Batches that this key cannot see."""
        self._failures: dict[str, Reply] = {}
        self._collected = False
        self._lock = threading.Lock()

    def holds(self, request: Request) -> bool:
        """Return whether a request is already queued or submitted."""
        keys = set(vars(ReplyKeys.of(request, self.endpoint.settings)).values())
        for receipt in self._hidden:
            if keys & receipt.labels.keys():
                raise KeyProblem(
                    f"{self._key.label} cannot see batch {receipt.batch_id or receipt.file_id}: "
                    "use a key of the project that submitted it, "
                    f"or delete {self._receipts.path(receipt)} to buy its replies again"
                )
        submitted = any(keys & receipt.labels.keys() for receipt in self._running)
        return submitted or bool(keys & self._queued.keys())

    def failure(self, request: Request) -> Reply | None:
        """Return what a batch gave in place of a reply. Being unsaved, it lasts only this run."""
        return self._failures.get(reply_key(request, self.endpoint.settings))

    def add(self, request: Request) -> None:
        """Queue a request for `submit`."""
        self._queued[reply_key(request, self.endpoint.settings)] = request

    def submit(self) -> tuple[str, ...]:
        """Send as many queued requests as the API has room for, and return the batches' ids."""
        ids = []
        while requests := self._next_batch():
            ids.append(self._start(requests))
            self._queued = {key: self._queued[key] for key in self._queued if key not in requests}
        if self._queued:
            log.warning("The batch queue is full: %d requests await a rerun.", len(self._queued))
        elif ids:  # The limit may have been raised by the time of the next job.
            self._receipts.set_queue_limit(None)
        return tuple(ids)

    def collect(self) -> None:
        """Save the replies of every batch that has ended. Only a run's first call looks."""
        with self._lock:
            if not self._collected:
                for receipt in self._receipts:
                    self._collect(receipt)
                self._collected = True

    def _next_batch(self) -> dict[str, Request]:
        room = self._receipts.queue_limit() - sum(receipt.tokens for receipt in self._running)
        requests: dict[str, Request] = {}
        for key, request in list(self._queued.items())[:MOST_REQUESTS]:
            room -= likely_input_tokens(request)
            if room < 0 and (requests or self._running):
                break
            requests[key] = request
        return requests

    def _start(self, requests: dict[str, Request]) -> str:
        settings = self.endpoint.settings
        with self._api() as api:
            receipt = Receipt(
                model=self._receipts.model,
                base_url=self._receipts.base_url,
                file_id=api.upload({k: self.endpoint.adapted(one) for k, one in requests.items()}),
                labels={key: (one.task, one.purpose) for key, one in requests.items()},
                keys_at_limit={
                    key: ReplyKeys.of(one, settings).at_limit for key, one in requests.items()
                },
                tokens=sum(map(likely_input_tokens, requests.values())),
                tokens_ahead=sum(running.tokens for running in self._running),
            )
            # Kept before the batch exists, so that a crash in between cannot orphan it.
            self._receipts.keep(receipt)
            receipt.batch_id = api.start(receipt.file_id)
            self._receipts.keep(receipt)
        self._running.append(receipt)
        return receipt.batch_id

    def _collect(self, receipt: Receipt) -> None:
        import openai

        with self._api() as api:
            try:
                with translated_errors(openai):
                    result = api.result(receipt.batch_id, receipt.file_id, tuple(receipt.labels))
            except CallFailed as failure:
                if failure.status == 404:
                    self._hidden.append(receipt)
                    return
                if not is_transient(failure):
                    raise
                log.warning("Cannot check on batch %s just now.", receipt.batch_id)
                result = None
        if result is None:
            self._running.append(receipt)
            return
        self._keep_replies(receipt, result)
        self._receipts.path(receipt).unlink(missing_ok=True)

    def _keep_replies(self, receipt: Receipt, result: "BatchResult") -> None:
        if result.queue_limit and (len(receipt.labels) > 1 or receipt.tokens_ahead):
            # The requests go again, fewer at a time. Our count is rough, so always well fewer.
            refused = receipt.tokens + receipt.tokens_ahead or result.queue_limit
            limit = min(0.9 * result.queue_limit, 0.7 * refused, self._receipts.queue_limit())
            self._receipts.set_queue_limit(int(limit))
            return
        if result.expired:
            log.warning("The replies of batch %s have expired.", receipt.batch_id)
        for key in receipt.labels.keys() & result.replies.keys():
            raw = self.endpoint.sanitized(result.replies[key])
            reply, request = cleaned(raw), Request(Role.COMMENTARY, (), *receipt.labels[key])
            save(
                self._cache, ReplyKeys(key, receipt.keys_at_limit.get(key, key)), raw, reply.status
            )
            if reply.status not in (*SAVED, Status.RETRIED):
                self._failures[key] = reply
            if reply.status is not Status.FAILED:
                cost = self.endpoint.cost(reply) if reply.usage.input_tokens else None
                self._ledger.record(Call.of(key, request, reply, cost and cost * BATCH_RATE))

    @contextmanager
    def _api(self) -> Iterator["BatchApi"]:
        import openai

        from reasoner.models.providers.openai_batch import BatchApi

        try:
            with translated_errors(openai):
                yield BatchApi(self.endpoint.settings, self._key.secret)
        except CallFailed as failure:
            self.endpoint.check_not_rejected(failure, self._key)
            detail = self.endpoint.sanitized(Reply("", detail=str(failure))).detail
            raise ModelUnavailable(f"the batch API failed: {detail}") from None
