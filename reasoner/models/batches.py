"""Requests gathered into batches, which outlive the run that submitted them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from reasoner.files import write_atomically
from reasoner.models.cache import ReplyCache
from reasoner.models.endpoint import Endpoint
from reasoner.models.errors import CallFailed, ConfigError, ModelUnavailable
from reasoner.models.ledger import Call, Ledger
from reasoner.models.messages import Reply, Request, Role, Status
from reasoner.models.prices import BATCH_RATE
from reasoner.models.providers.sdk_errors import translated_errors

if TYPE_CHECKING:
    from reasoner.models.providers.openai_batch import BatchApi

MOST_REQUESTS = 1000
"""Per batch. Commentary prompts are long, and the API takes files of up to 200 MB."""


class Receipt(BaseModel):
    """What it takes to collect a batch later."""

    model: str
    base_url: str | None
    file_id: str
    batch_id: str | None = None
    labels: dict[str, tuple[str, str]]
    """The task and purpose of each request, by the key of its reply."""


class Batches:
    """The batches of one model, each with a receipt on disk until it is collected."""

    def __init__(
        self, endpoint: Endpoint, cache: ReplyCache, ledger: Ledger, *, accepting: bool
    ) -> None:
        self.endpoint, self.accepting = endpoint, accepting
        self.failures: dict[str, Reply] = {}
        """Requests that a batch turned down. Being unsaved, they go again in a later run."""
        self._cache, self._ledger = cache, ledger
        self._folder = cache.folder.parent / "batches"
        self._key, _ = endpoint.keys.take()  # always the first: a batch belongs to one account
        self._queued: dict[str, Request] = {}
        self._running: set[str] = set()
        self._collected = False
        self._lock = threading.Lock()

    def holds(self, key: str) -> bool:
        """Return whether a request is already queued or submitted."""
        return key in self._queued or key in self._running

    def add(self, key: str, request: Request) -> None:
        """Queue a request for `submit`."""
        self._queued[key] = request

    def submit(self) -> tuple[str, ...]:
        """Send the queued requests, and return the ids of the batches made."""
        ids = []
        while requests := dict(list(self._queued.items())[:MOST_REQUESTS]):
            with self._api() as api:
                receipt = Receipt(
                    model=self.endpoint.name,
                    base_url=self._address(),
                    file_id=api.upload(requests),
                    labels={key: (asked.task, asked.purpose) for key, asked in requests.items()},
                )
                # Kept before the batch exists, so that a crash in between cannot orphan it.
                self._keep(receipt)
                receipt.batch_id = api.start(receipt.file_id)
                self._keep(receipt)
            ids.append(receipt.batch_id)
            self._running.update(requests)
            self._queued = {key: self._queued[key] for key in self._queued if key not in requests}
        return tuple(ids)

    def collect(self) -> None:
        """Save the replies of every batch that has ended. Only a run's first call looks."""
        with self._lock:
            if not self._collected:
                for receipt in self._receipts():
                    self._collect(receipt)
                self._collected = True

    def _collect(self, receipt: Receipt) -> None:
        with self._api() as api:
            batch_id = receipt.batch_id or api.find(receipt.file_id)
            replies = api.replies(batch_id, tuple(receipt.labels)) if batch_id else {}
        if replies is None:
            self._running.update(receipt.labels)
            return
        for key in receipt.labels.keys() & replies.keys():
            reply = self.endpoint.tidied(replies[key])
            if reply.status is Status.FAILED:
                self.failures[key] = reply
                continue
            self._cache.put(key, reply)
            price = self.endpoint.price(reply.usage)
            request = Request(Role.COMMENTARY, (), *receipt.labels[key])
            self._ledger.record(Call.of(key, request, reply, price and price * BATCH_RATE))
        self._path(receipt).unlink(missing_ok=True)

    def _receipts(self) -> Iterator[Receipt]:
        for path in sorted(self._folder.glob("*.json")):
            try:
                receipt = Receipt.model_validate_json(path.read_bytes())
            except ValidationError:
                raise ConfigError(f"{path} is damaged: delete it to give up its batch") from None
            if (receipt.model, receipt.base_url) == (self.endpoint.name, self._address()):
                yield receipt

    def _address(self) -> str | None:
        url = self.endpoint.settings.base_url
        return url and url.rpartition("@")[2]  # less any user name and password

    def _keep(self, receipt: Receipt) -> None:
        write_atomically(self._path(receipt), receipt.model_dump_json())

    def _path(self, receipt: Receipt) -> Path:
        return self._folder / f"{min(receipt.labels)}.json"

    @contextmanager
    def _api(self) -> Iterator["BatchApi"]:
        import openai

        from reasoner.models.providers.openai_batch import BatchApi

        try:
            with translated_errors(openai):
                yield BatchApi(self.endpoint.settings, self._key.secret)
        except CallFailed as failure:
            self.endpoint.check_not_rejected(failure, self._key)
            detail = self.endpoint.tidied(Reply("", detail=str(failure))).detail
            raise ModelUnavailable(f"the batch API failed: {detail}") from None
