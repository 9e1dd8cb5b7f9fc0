"""OpenAI's own models, through the Responses API."""

import json
from collections.abc import Iterable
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


@dataclass(frozen=True)
class Responses:
    """`openai:NAME`. `body` and `read` also serve the batch API."""

    settings: Settings

    def complete(self, request: Request, key: str) -> Reply:
        api = client(self.settings.base_url, key, self.settings.timeout).responses
        body = {**self.body(request), "extra_body": self.settings.extra}
        with translated_errors(openai):
            if Feature.STREAMING in request.unsupported:
                return self.read(api.create(**body).to_dict(warnings=False))
            with api.create(**body, stream=True) as stream:
                events = (event.to_dict(warnings=False) for event in stream)
                return self.read(unstreamed(stream.response) or _final_response(events))

    def body(self, request: Request) -> dict[str, Any]:
        """Return the request as the API takes it."""
        settings, schema = self.settings, request.schema
        tools = [{"type": "function", **function(tool), "strict": True} for tool in request.tools]
        return present(
            model=settings.name,
            **conversation(request, "input", "input_text", _result),
            tools=tools or None,
            max_output_tokens=settings.max_tokens,
            temperature=request.temperature,
            reasoning={"effort": settings.effort} if settings.effort else None,
            text={"format": {"type": "json_schema", **strict_schema(schema)}} if schema else None,
            store=False,
        )

    @staticmethod
    def read(response: Json) -> Reply:
        """Return the reply in the API's response, or raise if that reports an error."""
        ending = response.get("status") or "completed"
        if response.get("error") or ending not in ("completed", "incomplete"):
            raise failure_in_body(response.get("error") or f"the response is {ending}")
        messages = [item for item in response["output"] if item["type"] == "message"]
        parts = [part for message in messages for part in message["content"]]
        text = "".join(part["text"] for part in parts if part["type"] == "output_text")
        refusals = [part["refusal"] for part in parts if part["type"] == "refusal"]
        counts = response.get("usage") or {}
        cached = cache_counts(counts.get("input_tokens_details"))
        usage = Usage(counts.get("input_tokens") or 0, counts.get("output_tokens") or 0, *cached)
        reason = (response.get("incomplete_details") or {}).get("reason") or ""
        status = Status.TRUNCATED if ending == "incomplete" else Status.OK
        if refusals or reason == "content_filter":
            status, reason = Status.REFUSED, " ".join(refusals) or reason
        uses = (item for item in response["output"] if item["type"] == "function_call")
        calls = tuple(ToolCall.of(use["name"], use["arguments"], use["call_id"]) for use in uses)
        items = [present(**item) for item in response["output"]]
        native = NativeTurn(json.dumps(items)) if calls else None
        return Reply(text, status, "", usage, reason, response.get("model") or "", calls, native)


def _result(call_id: str, text: str) -> Json:
    return {"type": "function_call_output", "call_id": call_id, "output": text}


def _final_response(events: Iterable[Json]) -> Json:
    """Return the whole response, which a stream's last event repeats."""
    for event in events:
        if event["type"] == "error":
            raise failure_in_body(event)
        if event["type"] in ("response.completed", "response.incomplete", "response.failed"):
            response: Json = event["response"]
            return response
    raise failure_in_body("the stream ended before the reply did")
