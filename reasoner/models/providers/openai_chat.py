"""Any server that speaks OpenAI's Chat Completions: xAI, Groq, Together, vLLM, Ollama and more."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import openai

from reasoner.models.config import Settings
from reasoner.models.messages import Feature, NativeTurn, Reply, Request, Status, ToolCall, Usage
from reasoner.models.providers.openai_client import (
    Json,
    cache_counts,
    client,
    conversation,
    function,
    present,
    strict_schema,
)
from reasoner.models.providers.sdk_errors import failure_in_body, translated_errors
from reasoner.models.providers.transport import unstreamed

_ENDINGS = {
    "length": Status.TRUNCATED,
    "model_length": Status.TRUNCATED,
    "repetition": Status.TRUNCATED,
    "content_filter": Status.REFUSED,
}
_BROKEN_OFF = ("error", "abort", "cancelled", "insufficient_system_resource")


@dataclass(frozen=True)
class ChatCompletions:
    """`xai:`, `groq:`, `together:`, and `openai:` at another address."""

    settings: Settings

    def complete(self, request: Request, key: str) -> Reply:
        api = self.client(key).chat.completions
        body = {**self.body(request), "extra_body": self.settings.extra}
        with translated_errors(openai):
            if Feature.STREAMING in request.unsupported:
                return self.read(api.create(**body).to_dict(warnings=False))
            with api.create(**body, stream=True, stream_options={"include_usage": True}) as stream:
                chunks = (chunk.to_dict(warnings=False) for chunk in stream)
                return self.read(unstreamed(stream.response) or _joined(chunks))

    def client(self, key: str) -> openai.OpenAI:
        """Return the SDK's client for a key."""
        return client(self.settings.base_url, key, self.settings.timeout)

    def body(self, request: Request) -> dict[str, Any]:
        """Return the request as the API takes it."""
        settings, schema = self.settings, request.schema
        # Hosted reasoning models need the newer name for the limit; other servers may ignore it.
        newer = Feature.MAX_TOKENS_FIELD in request.unsupported
        shape = {"type": "json_schema", "json_schema": strict_schema(schema)} if schema else None
        return present(
            model=settings.name,
            **conversation(request, "messages", "text", _result),
            tools=[{"type": "function", "function": function(one)} for one in request.tools]
            or None,
            max_completion_tokens=settings.max_tokens if newer else None,
            max_tokens=None if newer else settings.max_tokens,
            temperature=request.temperature,
            reasoning_effort=settings.effort,
            response_format=shape,
        )

    @staticmethod
    def read(response: Json) -> Reply:
        """Return the reply in the API's response, or raise if that reports an error."""
        if response.get("error") or not response.get("choices"):
            raise failure_in_body(response.get("error") or "no choices")
        choice = response["choices"][0]
        ending = choice.get("finish_reason")
        if choice.get("error") or ending in _BROKEN_OFF:
            raise failure_in_body(choice.get("error") or f"finish_reason {ending}")
        text, refusal = _text(choice["message"]), choice["message"].get("refusal")
        status = Status.REFUSED if refusal else _ENDINGS.get(ending, Status.OK)
        detail = "" if status is Status.OK else refusal or ending
        usage, model = _usage(response.get("usage") or {}), response.get("model") or ""
        return Reply(text, status, "", usage, detail, model, *_calls(choice["message"]))


def _result(call_id: str, text: str) -> Json:
    return {"role": "tool", "tool_call_id": call_id, "content": text}


def _calls(message: Json) -> tuple[tuple[ToolCall, ...], NativeTurn | None]:
    """Return a message's tool calls, and if it has any, the message as it is to be sent back."""
    listed = enumerate(message.get("tool_calls") or ())
    uses = [{**use, "type": "function", "id": use.get("id") or f"call_{n}"} for n, use in listed]
    calls = tuple(
        ToolCall.of(use["function"]["name"], use["function"]["arguments"], use["id"])
        for use in uses
    )
    # Servers that give their reasoning in this field refuse a later turn without it.
    reasoning = message.get("reasoning_content") or None
    turn = present(
        role="assistant", content=_text(message), tool_calls=uses, reasoning_content=reasoning
    )
    return calls, NativeTurn(json.dumps([turn])) if calls else None


def _joined(chunks: Iterable[Json]) -> Json:
    """Return the response that a stream's chunks add up to."""
    response: dict[str, Any] = {}
    choice: dict[str, Any] = {}
    deltas = []
    for chunk in chunks:
        response |= {name: chunk[name] for name in ("model", "usage") if chunk.get(name)}
        for part in chunk.get("choices") or []:
            if not part.get("index"):
                deltas.append(part.get("delta") or {})
                choice |= {
                    name: part[name] for name in ("finish_reason", "error") if part.get(name)
                }
    if not choice:
        raise failure_in_body("the stream ended before the reply did")
    message: dict[str, Any] = {
        name: "".join(delta.get(name) or "" for delta in deltas)
        for name in ("refusal", "reasoning_content")
    }
    message |= {"content": "".join(map(_text, deltas)), "tool_calls": _joined_calls(deltas)}
    return response | {"choices": [choice | {"message": message}]}


def _joined_calls(deltas: Sequence[Json]) -> list[Json]:
    calls: dict[object, dict[str, Any]] = {}
    for piece in (piece for delta in deltas for piece in delta.get("tool_calls") or ()):
        whole = {"function": {"name": "", "arguments": ""}}
        call = calls.setdefault(piece.get("index", piece.get("id")), whole)
        call |= {name: piece[name] for name in piece.keys() - {"index", "function"} if piece[name]}
        part = piece.get("function") or {}
        call["function"]["name"] = part.get("name") or call["function"]["name"]
        call["function"]["arguments"] += part.get("arguments") or ""
    return list(calls.values())


def _text(message: Json) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)


def _usage(counts: Json) -> Usage:
    read = counts.get("prompt_tokens") or 0
    # xAI bills thinking, but leaves it out of `completion_tokens`.
    written = max(counts.get("completion_tokens") or 0, (counts.get("total_tokens") or 0) - read)
    return Usage(read, written, *cache_counts(counts.get("prompt_tokens_details")))
