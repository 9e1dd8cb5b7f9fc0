"""The providers: one method each, registered here and imported only when called."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Protocol
from urllib.parse import urlsplit

from reasoner.models.config import Settings
from reasoner.models.errors import ConfigError
from reasoner.models.features import LONG_REPLY_TOKENS, allows_long_replies
from reasoner.models.messages import Reply, Request


class Provider(Protocol):
    """A way to reach a model. Retries, keys, saved replies and costs are not its concern."""

    def complete(self, request: Request, key: str) -> Reply:
        """Return the reply to one attempt, or raise `CallFailed`. Called from many threads."""


@dataclass(frozen=True)
class ProviderSpec:
    """What is known of a provider without importing it."""

    connect: Callable[[Settings], Provider]
    key_variables: tuple[str, ...] = ()
    needs_key: bool = False
    price_list: str | None = None
    """Its id in genai-prices. Without one, calls are free."""
    url: str | None = None
    url_variable: str | None = None
    stores_replies: bool = False
    """Whether it only reads replies kept elsewhere, so that they are neither bought nor copied."""
    calls_tools: bool = False
    """Whether it takes `Request.tools`. If not, they reach it as text."""


def _lazy(name: str) -> Callable[[Settings], Provider]:
    def connect(settings: Settings) -> Provider:
        provider: Provider = resolve_name(f"{__name__}.{name}")(settings)
        return provider

    return connect


def _hosted(name: str, prefix: str, price_list: str, url: str) -> ProviderSpec:
    keys = (f"{prefix}_API_KEY",)
    variable = f"{prefix}_BASE_URL"
    return ProviderSpec(_lazy(name), keys, True, price_list, url, variable, calls_tools=True)


_CHAT = "openai_chat:ChatCompletions"

PROVIDERS: Mapping[str, ProviderSpec] = {
    "openai": _hosted(
        "openai_responses:Responses", "OPENAI", "openai", "https://api.openai.com/v1"
    ),
    "anthropic": _hosted("claude:Claude", "ANTHROPIC", "anthropic", "https://api.anthropic.com"),
    "xai": _hosted(_CHAT, "XAI", "x-ai", "https://api.x.ai/v1"),
    "groq": _hosted(_CHAT, "GROQ", "groq", "https://api.groq.com/openai/v1"),
    "together": _hosted(_CHAT, "TOGETHER", "together", "https://api.together.xyz/v1"),
    "azure": ProviderSpec(
        _lazy("azure:Azure"),
        ("AZURE_OPENAI_API_KEY",),
        needs_key=True,
        price_list="azure",
        url_variable="AZURE_OPENAI_ENDPOINT",
        calls_tools=True,
    ),
    "gemini": ProviderSpec(
        _lazy("gemini:Gemini"),
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        needs_key=True,
        price_list="google",
        url_variable="GOOGLE_GEMINI_BASE_URL",
        calls_tools=True,
    ),
    "vertex": ProviderSpec(
        _lazy("gemini:Vertex"),
        ("GOOGLE_API_KEY",),
        price_list="google",
        url_variable="GOOGLE_VERTEX_BASE_URL",
        calls_tools=True,
    ),
    "hf": ProviderSpec(_lazy("huggingface:LocalModel")),
    "folder": ProviderSpec(_lazy("folder:Folder"), stores_replies=True),
}


def resolve(
    settings: Settings, providers: Mapping[str, ProviderSpec]
) -> tuple[ProviderSpec, Settings]:
    """Return the provider that the settings name, and the settings with defaults filled in."""
    name = settings.provider
    through_vertex = os.environ.get("GOOGLE_GENAI_USE_VERTEXAI", "").lower() in ("1", "true")
    if name == "gemini" and through_vertex:
        name = "vertex"
    if name not in providers:
        raise ConfigError(f"unknown provider {name!r}: choose from {', '.join(sorted(providers))}")
    spec = providers[name]
    url = settings.base_url or os.environ.get(spec.url_variable or "") or spec.url
    if name == "azure" and not url:
        raise ConfigError(f"{settings.model} needs an address: set {spec.url_variable}")
    api = settings.api
    if name == "openai":
        # Other servers may need no key, and only their Chat Completions can be relied on.
        official = f".{urlsplit(url or '').hostname}".endswith(".api.openai.com")
        api = api or ("responses" if official else "chat")
        connect = _lazy(_CHAT) if api == "chat" else spec.connect
        spec = replace(spec, connect=connect, needs_key=official)
    filled: dict[str, object] = {"base_url": url, "api": api}
    if "max_tokens" not in settings.model_fields_set and allows_long_replies(settings):
        filled["max_tokens"] = LONG_REPLY_TOKENS
    return spec, settings.model_copy(update=filled)
