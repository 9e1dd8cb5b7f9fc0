"""OpenAI's batch API: half the price, and up to a day's wait."""

import json
from collections.abc import Mapping, Sequence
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


class BatchApi:
    """The calls that submit and collect a batch. They raise the SDK's errors."""

    def __init__(self, settings: Settings, key: str) -> None:
        chat = settings.api == "chat"
        self._settings = settings
        self._client = client(settings.base_url, key, settings.timeout)
        self._dialect = ChatCompletions(settings) if chat else Responses(settings)
        self._route: Literal["/v1/chat/completions", "/v1/responses"] = (
            "/v1/chat/completions" if chat else "/v1/responses"
        )

    def upload(self, requests: Mapping[str, Request]) -> str:
        """Return the id of a new file that holds the requests, each under its key."""
        lines = "\n".join(self._line(key, request) for key, request in requests.items())
        return self._client.files.create(file=("arcmine.jsonl", lines.encode()), purpose="batch").id

    def start(self, file_id: str) -> str:
        """Return the id of a new batch over a file."""
        return self._client.batches.create(
            input_file_id=file_id, endpoint=self._route, completion_window="24h"
        ).id

    def find(self, file_id: str) -> str | None:
        """Return the id of the batch that was started over a file, if one was."""
        recent = islice(self._client.batches.list(limit=100), _RECENT_BATCHES)
        return next((batch.id for batch in recent if batch.input_file_id == file_id), None)

    def replies(self, batch_id: str, keys: Sequence[str]) -> dict[str, Reply] | None:
        """Return the replies by key, less those never run; `None` while the batch is running."""
        try:
            batch = self._client.batches.retrieve(batch_id)
            if batch.status not in _ENDED:
                return None
            files = filter(None, (batch.output_file_id, batch.error_file_id))
            text = "\n".join(self._client.files.content(file).text for file in files)
        except openai.NotFoundError:  # results are deleted after a time
            return {}
        if batch.status == "failed":
            reasons = [error.message for error in (batch.errors and batch.errors.data) or []]
            return dict.fromkeys(keys, Reply("", Status.FAILED, detail=f"batch failed: {reasons}"))
        results = [json.loads(line) for line in text.split("\n") if line.strip()]
        return {
            result["custom_id"]: self._reply(result)
            for result in results
            if (result.get("error") or {}).get("code") not in _NEVER_RUN
        }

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
