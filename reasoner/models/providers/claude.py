"""Anthropic's models, through the Messages API."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

import anthropic

from reasoner.models.config import Settings
from reasoner.models.features import thinking_budget
from reasoner.models.messages import (
    Feature,
    Message,
    NativeTurn,
    Reply,
    Request,
    Status,
    ToolCall,
    Usage,
)
from reasoner.models.providers.sdk_errors import failure_in_body, translated_errors
from reasoner.models.providers.transport import deadline_hooks, unstreamed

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
        settings = self.settings
        api = _client(settings.base_url, key, settings.timeout).messages
        # The SDK allows a large `max_tokens` without streaming only if it is given a timeout.
        body = {**self._body(request), "extra_body": settings.extra, "timeout": settings.timeout}
        with translated_errors(anthropic):
            if Feature.STREAMING in request.unsupported:
                return _read(api.create(**body).to_dict(warnings=False))
            with api.create(**body, stream=True) as stream:
                events = (event.to_dict(warnings=False) for event in stream)
                return _read(unstreamed(stream.response) or _joined(events))

    def _body(self, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {
            "model": self.settings.name,
            "max_tokens": self.settings.max_tokens,
            "messages": list(_messages(request.turns)),
        }
        if request.tools:
            body["tools"] = [
                {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
                for tool in request.tools
            ]
        if request.tools and len(request.turns) > 1:  # a conversation that goes on, and may again
            body["cache_control"] = {"type": "ephemeral"}
        if request.system:  # the part that tasks share, which Anthropic caches only if told to
            cached = {"type": "ephemeral"}
            body["system"] = [{"type": "text", "text": request.system, "cache_control": cached}]
        if self.settings.effort and Feature.THINKING_LEVEL in request.unsupported:
            body["thinking"] = {"type": "enabled", "budget_tokens": thinking_budget(self.settings)}
        elif self.settings.effort:
            body["thinking"] = {"type": "adaptive"}
            body["output_config"] = {"effort": self.settings.effort}
        if request.schema:
            shape = {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}
            body.setdefault("output_config", {})["format"] = shape
        return body


@lru_cache(maxsize=64)
def _client(base_url: str | None, key: str, timeout: float) -> anthropic.Anthropic:
    http = anthropic.DefaultHttpxClient(event_hooks=deadline_hooks(timeout))
    return anthropic.Anthropic(base_url=base_url, api_key=key, max_retries=0, http_client=http)


def _messages(turns: Iterable[Message]) -> Iterator[dict[str, Any]]:
    for role, run in groupby(turns, lambda turn: turn.role):
        if role == "tool":
            results = [
                {"type": "tool_result", "tool_use_id": one.answers.id, "content": one.text}
                for one in run
                if one.answers
            ]
            yield {"role": "user", "content": results}
        else:
            for one in run:
                yield {
                    "role": role,
                    "content": json.loads(one.native.json) if one.native else one.text,
                }


def _joined(events: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """Return the message that a stream's events add up to."""
    message: dict[str, Any] = {}
    blocks: dict[int, dict[str, Any]] = {}
    for event in events:
        match event:
            case {"type": "message_start"}:
                message = event["message"]
            case {"type": "content_block_start", "index": index}:
                blocks[index] = event["content_block"]
            case {"type": "content_block_delta", "index": index, "delta": delta}:
                block = blocks.setdefault(index, {"type": "text"})
                for name in delta.keys() & {"text", "thinking", "signature", "partial_json"}:
                    block[name] = (block.get(name) or "") + delta[name]
            case {"type": "message_delta"}:
                message["stop_reason"] = event["delta"]["stop_reason"]
                message["usage"] |= {name: n for name, n in event["usage"].items() if n is not None}
    for block in blocks.values():
        with suppress(KeyError, ValueError):  # It is no tool call, or was cut off.
            block["input"] = json.loads(block.pop("partial_json"))
    return message | {"content": list(blocks.values())}


def _read(message: dict[str, Any]) -> Reply:
    if not (ending := message.get("stop_reason")):
        raise failure_in_body(message.get("error") or "the stream ended before the reply did")
    text = "".join(block["text"] for block in message["content"] if block["type"] == "text")
    counts = message["usage"]
    read = counts.get("cache_read_input_tokens") or 0
    written = counts.get("cache_creation_input_tokens") or 0
    usage = Usage(counts["input_tokens"] + read + written, counts["output_tokens"], read, written)
    status, model = _ENDINGS.get(ending, Status.OK), message.get("model") or ""
    detail = "" if status is Status.OK else ending
    blocks = [one for one in message["content"] if one["type"] != "text" or one["text"].strip()]
    uses = (block for block in blocks if block["type"] == "tool_use")
    calls = tuple(ToolCall.of(use["name"], use["input"], use["id"]) for use in uses)
    native = NativeTurn(json.dumps(blocks)) if calls else None
    return Reply(text, status, "", usage, detail, model, calls, native)
