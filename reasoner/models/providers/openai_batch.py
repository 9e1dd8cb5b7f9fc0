"""OpenAI's batch API: half the price, and up to a day's wait."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import openai

from reasoner.models.config import Settings
from reasoner.models.errors import CallFailed
from reasoner.models.messages import Reply, Request, Status
from reasoner.models.providers.openai_chat import ChatCompletions
from reasoner.models.providers.openai_client import Json, client
from reasoner.models.providers.openai_responses import Responses

_ENDED = ("completed", "failed", "expired", "cancelled")
_NEVER_RUN = ("batch_expired", "batch_cancelled")
_RECENT_BATCHES = 500
_SMALLEST_QUEUE = 90_000


@dataclass(frozen=True)
class BatchResult:
    """How a batch ended."""

    replies: Mapping[str, Reply]
    """By key, less the requests that were never run."""
    queue_limit: int | None = None
    """The input tokens that the queue takes, if the batch was refused for passing them."""
    expired: bool = False
    """Whether its output has been deleted."""


class BatchApi:
    """The calls that submit and collect a batch. They raise the SDK's errors."""

    def __init__(self, settings: Settings, key: str) -> None:
        chat = settings.api == "chat"
        self._settings = settings
        self._once = client(settings.base_url, key, settings.timeout)
        self._client = self._once.with_options(max_retries=settings.retries)
        self._dialect = ChatCompletions(settings) if chat else Responses(settings)
        self._route: Literal["/v1/chat/completions", "/v1/responses"] = (
            "/v1/chat/completions" if chat else "/v1/responses"
        )

    def upload(self, requests: Mapping[str, Request]) -> str:
        """Return the id of a new file that holds the requests, each under its key."""
        lines = "\n".join(self._line(key, request) for key, request in requests.items())
        return self._client.files.create(file=("arcmine.jsonl", lines.encode()), purpose="batch").id

    def start(self, file_id: str) -> str:
        """Return the id of a new batch over a file. A retry could start it twice."""
        return self._once.batches.create(
            input_file_id=file_id, endpoint=self._route, completion_window="24h"
        ).id

    def result(self, batch_id: str | None, file_id: str, keys: Sequence[str]) -> BatchResult | None:
        """Return how a batch ended, or `None` while it is running."""
        if not (batch_id := batch_id or self._find(file_id)):
            self._client.files.retrieve(file_id)  # Raises if it is another project's.
            return BatchResult({})
        batch = self._client.batches.retrieve(batch_id)
        if batch.status not in _ENDED:
            return None
        if batch.status == "failed":
            errors = (batch.errors and batch.errors.data) or []
            detail = f"batch failed: {'; '.join(str(error.message) for error in errors)}"
            full = any(error.code == "token_limit_exceeded" for error in errors)
            failed = dict.fromkeys(keys, Reply("", Status.FAILED, detail=detail))
            return BatchResult(failed, queue_limit=_stated_limit(detail) if full else None)
        output, errors_file = map(self._content, (batch.output_file_id, batch.error_file_id))
        lines = f"{output or ''}\n{errors_file or ''}".split("\n")
        results = {one["custom_id"]: one for one in map(json.loads, filter(str.strip, lines))}
        replies = {
            key: self._reply(result)
            for key, result in results.items()
            if (result.get("error") or {}).get("code") not in _NEVER_RUN
        }
        if output is None:
            lost = Reply("", Status.RETRIED, detail="the batch's output expired")
            replies |= {key: lost for key in keys if key not in results}
        return BatchResult(replies, expired=output is None)

    def _find(self, file_id: str) -> str | None:
        recent = islice(self._client.batches.list(limit=100), _RECENT_BATCHES)
        return next((batch.id for batch in recent if batch.input_file_id == file_id), None)

    def _content(self, file_id: str | None) -> str | None:
        """Return a file's text, or `None` if it has been deleted, as happens after 30 days."""
        try:
            return self._client.files.content(file_id).text if file_id else ""
        except openai.NotFoundError:
            return None

    def _line(self, key: str, request: Request) -> str:
        body = {**self._dialect.body(request), **self._settings.extra}
        # Reasoning models refuse a temperature, and a batch allows no second try without it.
        if self._settings.temperature is None:
            body.pop("temperature", None)
        return json.dumps({"custom_id": key, "method": "POST", "url": self._route, "body": body})

    def _reply(self, result: Json) -> Reply:
        response = result.get("response") or {}
        if response.get("status_code") != 200:
            return Reply("", Status.FAILED, detail=str(result.get("error") or response.get("body")))
        try:
            return self._dialect.read(response["body"])
        except CallFailed as failure:
            return Reply("", Status.FAILED, detail=str(failure))


def _stated_limit(message: str) -> int:
    stated = re.search(r"Limit: (\d[\d,]*)", message)
    return int(stated[1].replace(",", "")) if stated else _SMALLEST_QUEUE
