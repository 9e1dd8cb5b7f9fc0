"""Google's models, through the Gemini API or Vertex AI."""

import os
import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

import httpx2
from google import genai
from google.auth.exceptions import GoogleAuthError
from google.genai import errors, types

from reasoner.models.config import Settings
from reasoner.models.errors import CallFailed, KeyProblem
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
from reasoner.models.providers.sdk_errors import malformed_reply
from reasoner.models.providers.transport import deadline_hooks, network_failure

_FILTERS = ("SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII")
_ENDINGS = {"MAX_TOKENS": Status.TRUNCATED} | dict.fromkeys(_FILTERS, Status.REFUSED)


class Gemini:
    """`gemini:NAME`, with an API key."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._clients: dict[str, genai.Client] = {}
        self._lock = threading.Lock()

    def complete(self, request: Request, key: str) -> Reply:
        contents: list[Any] = list(_contents(request.turns))
        try:
            response = self._client(key).models.generate_content(
                model=self.settings.name, contents=contents, config=self._config(request)
            )
        except errors.APIError as error:
            headers = getattr(error.response, "headers", None)
            raise CallFailed(str(error), error.code, headers) from None
        except httpx2.RequestError as error:
            raise network_failure(error) from None
        except GoogleAuthError:
            raise KeyProblem(
                f"{self.settings.model} needs Google credentials: set GOOGLE_API_KEY, "
                "or GOOGLE_APPLICATION_CREDENTIALS and GOOGLE_CLOUD_PROJECT"
            ) from None
        except ValueError as error:
            raise malformed_reply(error) from None
        return replace(_read(response), served_by=response.model_version or "")

    def _client(self, key: str) -> genai.Client:
        options = types.HttpOptions(
            base_url=self.settings.base_url,
            timeout=round(self.settings.timeout * 1000),
            client_args={"event_hooks": deadline_hooks(self.settings.timeout)},
            retry_options=types.HttpRetryOptions(attempts=1),
            extra_body=self.settings.extra or None,
        )
        with self._lock:  # a client closes when it is dropped, so none may replace another
            if key not in self._clients:
                self._clients[key] = self._sign_in(key, options)
            return self._clients[key]

    def _sign_in(self, key: str, options: types.HttpOptions) -> genai.Client:
        return genai.Client(vertexai=False, api_key=key, http_options=options)

    def _config(self, request: Request) -> types.GenerateContentConfig:
        config: dict[str, Any] = {
            "system_instruction": request.system or None,
            "max_output_tokens": self.settings.max_tokens,
            "temperature": request.temperature,
            "automatic_function_calling": {"disable": True},
        }
        if self.settings.effort and Feature.THINKING_LEVEL in request.unsupported:
            config["thinking_config"] = {"thinking_budget": thinking_budget(self.settings)}
        elif self.settings.effort:
            config["thinking_config"] = {"thinking_level": self.settings.effort.upper()}
        if request.tools:
            functions = [
                {
                    "name": one.name,
                    "description": one.description,
                    "parameters_json_schema": one.schema,
                }
                for one in request.tools
            ]
            config["tools"] = [{"function_declarations": functions}]
        if request.schema:
            config["response_mime_type"] = "application/json"
            config["response_json_schema"] = request.schema.model_json_schema()
        return types.GenerateContentConfig.model_validate(config)


class Vertex(Gemini):
    """`vertex:NAME`, with an API key or Google's application default credentials."""

    def _sign_in(self, key: str, options: types.HttpOptions) -> genai.Client:
        project = os.environ.get("GOOGLE_CLOUD_PROJECT")
        if key and not project:
            return genai.Client(vertexai=True, api_key=key, http_options=options)
        region = os.environ.get("GOOGLE_CLOUD_LOCATION", "global")
        try:
            return genai.Client(
                vertexai=True, project=project, location=region, http_options=options
            )
        except ValueError:
            raise KeyProblem(f"{self.settings.model} needs GOOGLE_CLOUD_PROJECT") from None


def _contents(turns: Iterable[Message]) -> Iterator[types.Content]:
    for role, run in groupby(turns, lambda turn: turn.role):
        if role == "tool":
            results = [_result(one.answers, one.text) for one in run if one.answers]
            yield types.Content(role="user", parts=results)
            continue
        for turn in run:
            if turn.native:
                yield types.Content.model_validate_json(turn.native.json)
            else:
                speaker = "user" if role == "user" else "model"
                yield types.Content(role=speaker, parts=[types.Part(text=turn.text)])


def _result(call: ToolCall, text: str) -> types.Part:
    result = types.FunctionResponse(id=call.id or None, name=call.name, response={"output": text})
    return types.Part(function_response=result)


def _read(response: types.GenerateContentResponse) -> Reply:
    counts = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
    usage = Usage(
        counts.prompt_token_count or 0,
        (counts.candidates_token_count or 0) + (counts.thoughts_token_count or 0),
        counts.cached_content_token_count or 0,
    )
    if not response.candidates:
        blocked = response.prompt_feedback and response.prompt_feedback.block_reason
        if blocked:
            return Reply("", Status.REFUSED, usage=usage, detail=blocked.name)
        return Reply("", usage=usage)
    candidate = response.candidates[0]
    content = candidate.content or types.Content()
    parts = content.parts or []
    text = "".join(part.text or "" for part in parts if not part.thought)
    ending = candidate.finish_reason
    if ending is None or ending is types.FinishReason.STOP:
        uses = filter(None, (part.function_call for part in parts))
        calls = tuple(ToolCall.of(use.name or "", use.args, use.id) for use in uses)
        native = NativeTurn(content.model_dump_json(exclude_none=True)) if calls else None
        return Reply(text, usage=usage, calls=calls, native=native)
    return Reply(text, _ENDINGS.get(ending.name, Status.FAILED), usage=usage, detail=ending.name)
