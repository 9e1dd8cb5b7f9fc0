"""OpenAI's own models, through the Responses API."""

from dataclasses import dataclass
from typing import Any

import openai

from reasoner.models.config import Settings
from reasoner.models.errors import CallFailed
from reasoner.models.messages import Reply, Request, Status, Usage
from reasoner.models.providers.openai_client import Json, client, present, strict_schema
from reasoner.models.providers.sdk_errors import translated_errors


@dataclass(frozen=True)
class Responses:
    """`openai:NAME`. `body` and `read` also serve the batch API."""

    settings: Settings

    def complete(self, request: Request, key: str) -> Reply:
        api = client(self.settings.base_url, key, self.settings.timeout).responses
        with translated_errors(openai):
            response = api.create(**self.body(request), extra_body=self.settings.extra)
            return self.read(response.to_dict(warnings=False))

    def body(self, request: Request) -> dict[str, Any]:
        """Return the request as the API takes it."""
        settings, schema = self.settings, request.schema
        return present(
            model=settings.name,
            input=[{"role": turn.role, "content": turn.text} for turn in request.messages],
            max_output_tokens=settings.max_tokens,
            temperature=request.temperature,
            reasoning={"effort": settings.effort} if settings.effort else None,
            text={"format": {"type": "json_schema", **strict_schema(schema)}} if schema else None,
            store=False,
        )

    @staticmethod
    def read(response: Json) -> Reply:
        """Return the reply in the API's response."""
        if response.get("status") in ("failed", "cancelled"):
            raise CallFailed(f"the response {response['status']}: {response.get('error')}", 500)
        messages = [item for item in response["output"] if item["type"] == "message"]
        parts = [part for message in messages for part in message["content"]]
        text = "".join(part["text"] for part in parts if part["type"] == "output_text")
        refusals = [part["refusal"] for part in parts if part["type"] == "refusal"]
        counts = response.get("usage") or {}
        cached = (counts.get("input_tokens_details") or {}).get("cached_tokens") or 0
        usage = Usage(counts.get("input_tokens") or 0, counts.get("output_tokens") or 0, cached)
        reason = (response.get("incomplete_details") or {}).get("reason") or ""
        if refusals or reason == "content_filter":
            return Reply(text, Status.REFUSED, usage=usage, detail=" ".join(refusals) or reason)
        status = Status.TRUNCATED if response.get("status") == "incomplete" else Status.OK
        return Reply(text, status, usage=usage, detail=reason)
