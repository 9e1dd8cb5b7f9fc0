"""Any server that speaks OpenAI's Chat Completions: xAI, Groq, Together, vLLM, Ollama and more."""

from dataclasses import dataclass
from typing import Any

import openai

from reasoner.models.config import Settings
from reasoner.models.messages import Reply, Request, Status, Usage
from reasoner.models.providers.openai_client import Json, client, present, strict_schema
from reasoner.models.providers.sdk_errors import translated_errors

_ENDINGS = {"length": Status.TRUNCATED, "content_filter": Status.REFUSED}


@dataclass(frozen=True)
class ChatCompletions:
    """`xai:`, `groq:`, `together:`, and `openai:` at another address."""

    settings: Settings

    def complete(self, request: Request, key: str) -> Reply:
        api = self.client(key).chat.completions
        with translated_errors(openai):
            response = api.create(**self.body(request), extra_body=self.settings.extra)
            return self.read(response.to_dict(warnings=False))

    def client(self, key: str) -> openai.OpenAI:
        """Return the SDK's client for a key."""
        return client(self.settings.base_url, key, self.settings.timeout)

    def body(self, request: Request) -> dict[str, Any]:
        """Return the request as the API takes it."""
        settings, schema = self.settings, request.schema
        # Hosted reasoning models need the newer name for the limit; other servers may ignore it.
        newer = settings.provider in ("azure", "groq", "xai")
        shape = {"type": "json_schema", "json_schema": strict_schema(schema)} if schema else None
        return present(
            model=settings.name,
            messages=[{"role": turn.role, "content": turn.text} for turn in request.messages],
            max_completion_tokens=settings.max_tokens if newer else None,
            max_tokens=None if newer else settings.max_tokens,
            temperature=request.temperature,
            reasoning_effort=settings.effort,
            response_format=shape,
        )

    @staticmethod
    def read(response: Json) -> Reply:
        """Return the reply in the API's response."""
        usage = _usage(response.get("usage") or {})
        if not response["choices"]:
            return Reply("", usage=usage)
        choice = response["choices"][0]
        text, refusal = choice["message"].get("content") or "", choice["message"].get("refusal")
        if not isinstance(text, str):
            text = "".join(part.get("text", "") for part in text)
        if refusal:
            return Reply(text, Status.REFUSED, usage=usage, detail=refusal)
        ending = choice.get("finish_reason")
        if ending in _ENDINGS:
            return Reply(text, _ENDINGS[ending], usage=usage, detail=ending)
        return Reply(text, usage=usage)


def _usage(counts: Json) -> Usage:
    read = counts.get("prompt_tokens") or 0
    # xAI bills thinking, but leaves it out of `completion_tokens`.
    written = max(counts.get("completion_tokens") or 0, (counts.get("total_tokens") or 0) - read)
    cached = (counts.get("prompt_tokens_details") or {}).get("cached_tokens") or 0
    return Usage(read, written, cached)
