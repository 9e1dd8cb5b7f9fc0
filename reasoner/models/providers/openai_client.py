"""What the providers built on OpenAI's SDK have in common."""

import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import openai
from pydantic import BaseModel

from reasoner.models.messages import Feature, Request, Tool
from reasoner.models.providers.transport import deadline_hooks

Json = Mapping[str, Any]


@lru_cache(maxsize=64)
def client(base_url: str | None, key: str, timeout: float) -> openai.OpenAI:
    """Return a client that tries each call once. The SDK wants a key, needed or not."""
    return openai.OpenAI(base_url=base_url, api_key=key or "none", **client_options(timeout))


def client_options(timeout: float) -> dict[str, Any]:
    """Return the options of a client that tries each call once, for at most `timeout` seconds."""
    http = openai.DefaultHttpxClient(event_hooks=deadline_hooks(timeout))
    return {"timeout": timeout, "max_retries": 0, "http_client": http}


def conversation(
    request: Request, field: str, text_type: str, result: Callable[[str, str], Json]
) -> dict[str, Any]:
    """Return the messages under `field`, with the system prompt marked for caching if need be.

    `result` makes the message for a tool call's id and its result.
    """
    messages: list[Json] = []
    for one in request.messages:
        if one.native:
            messages += json.loads(one.native.json)
        elif one.answers:
            messages.append(result(one.answers.id, one.text))
        else:
            messages.append({"role": one.role, "content": one.text})
    if Feature.CACHE_BREAKPOINT in request.unsupported or messages[0]["role"] != "system":
        return {field: messages}
    explicit = {"mode": "explicit"}
    part = {"type": text_type, "text": messages[0]["content"], "prompt_cache_breakpoint": explicit}
    shared = {"role": "system", "content": [part]}
    # Explicit mode keeps the rest, which no other task shares, from being written at a surcharge.
    # That pays only in a conversation that goes on, and may again.
    goes_on = request.tools and len(request.turns) > 1
    options = {"mode": "implicit"} if goes_on else explicit
    return {field: [shared, *messages[1:]], "prompt_cache_options": options}


def function(tool: Tool) -> Json:
    """Return a tool as both APIs describe a function."""
    return {"name": tool.name, "description": tool.description, "parameters": tool.schema}


def cache_counts(details: Json | None) -> tuple[int, int]:
    """Return how many input tokens were read from the prompt cache, and how many written to it."""
    counts = details or {}
    return counts.get("cached_tokens") or 0, counts.get("cache_write_tokens") or 0


def strict_schema(schema: type[BaseModel]) -> Json:
    """Return a schema's name and its JSON in the strict form that OpenAI enforces."""
    strict = openai.pydantic_function_tool(schema)["function"]
    return {"name": strict["name"], "schema": strict["parameters"], "strict": True}


def present(**fields: object) -> dict[str, Any]:
    """Return the fields that are not `None`."""
    return {name: value for name, value in fields.items() if value is not None}
