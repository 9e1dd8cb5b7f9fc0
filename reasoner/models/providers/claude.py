"""Anthropic's models, through the Messages API."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import anthropic

from reasoner.models.config import Settings
from reasoner.models.messages import Reply, Request, Status, Usage
from reasoner.models.providers.sdk_errors import translated_errors

_ENDINGS = {
    "max_tokens": Status.TRUNCATED,
    "model_context_window_exceeded": Status.TRUNCATED,
    "pause_turn": Status.TRUNCATED,
    "refusal": Status.REFUSED,
    "schema_enforcement_failed": Status.REFUSED,
}


@dataclass(frozen=True)
class Claude:
    """`anthropic:NAME`. The API takes no temperature, so none is sent."""

    settings: Settings

    def complete(self, request: Request, key: str) -> Reply:
        api = _client(self.settings.base_url, key).messages
        with translated_errors(anthropic):
            # The SDK allows a large `max_tokens` without streaming only if it is given a timeout.
            message = api.create(
                **self._body(request), extra_body=self.settings.extra, timeout=self.settings.timeout
            )
            return _read(message)

    def _body(self, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {
            "model": self.settings.name,
            "max_tokens": self.settings.max_tokens,
            "messages": [{"role": turn.role, "content": turn.text} for turn in request.turns],
        }
        if request.system:  # the part that tasks share, which Anthropic caches only if told to
            cached = {"type": "ephemeral"}
            body["system"] = [{"type": "text", "text": request.system, "cache_control": cached}]
        if self.settings.effort:
            body["thinking"] = {"type": "adaptive"}
            body["output_config"] = {"effort": self.settings.effort}
        if request.schema:
            shape = {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}
            body.setdefault("output_config", {})["format"] = shape
        return body


@lru_cache(maxsize=64)
def _client(base_url: str | None, key: str) -> anthropic.Anthropic:
    return anthropic.Anthropic(base_url=base_url, api_key=key, max_retries=0)


def _read(message: anthropic.types.Message) -> Reply:
    text = "".join(block.text for block in message.content if block.type == "text")
    counts = message.usage
    read, written = counts.cache_read_input_tokens or 0, counts.cache_creation_input_tokens or 0
    usage = Usage(counts.input_tokens + read + written, counts.output_tokens, read, written)
    if message.stop_reason in _ENDINGS:
        return Reply(text, _ENDINGS[message.stop_reason], usage=usage, detail=message.stop_reason)
    return Reply(text, usage=usage)
