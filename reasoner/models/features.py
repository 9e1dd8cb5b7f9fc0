"""The optional parts of a request, and which models are known by name to reject them."""

import re

from reasoner.models.config import Settings
from reasoner.models.errors import CallFailed
from reasoner.models.messages import Feature

LONG_REPLY_TOKENS = 64_000
"""The default `max_tokens` of the reasoning models that are known to allow so many."""

_REASONING_GPT = re.compile(r"gpt-([5-9]|\d{2}(?!-turbo))|o\d")
_LONG_REPLIES = re.compile(
    rf"(?!.*chat)({_REASONING_GPT.pattern}|claude-(?![23]|opus-4-([01]|20))"
    r"|gemini-(2\.5|[3-9])|grok-[4-9])"
)
_CACHE_BREAKPOINTS = re.compile(r"gpt-(5\.[6-9]|[6-9])")
_THINKING_BY_BUDGET = re.compile(r"claude-(3|\w+-4-([015]\b|20))|gemini-2")
_LOOPS_WHEN_COLD = re.compile(r"gemini-[3-9]")
_OPENAI_HOSTS = re.compile(r"(.+\.)?(api\.openai\.com|azure\.com)")
_THINKING_TOKENS = {"minimal": 1024, "low": 4096, "medium": 12_288} | dict.fromkeys(
    ("high", "xhigh", "max"), 24_576
)


def allows_long_replies(settings: Settings) -> bool:
    """Return whether the model is known to allow `LONG_REPLY_TOKENS`."""
    return bool(_LONG_REPLIES.match(_bare_name(settings)))


def reasons_past_limit(settings: Settings) -> bool:
    """Return whether the model's billed reasoning does not count towards `max_tokens`."""
    return settings.provider == "xai" or _bare_name(settings).startswith("grok")


def known_unsupported(settings: Settings) -> frozenset[Feature]:
    """Return the features to leave out from the first request on. A batch gets no second try."""
    name = _bare_name(settings)
    from_openai = settings.provider == "azure" or bool(_OPENAI_HOSTS.fullmatch(settings.host))
    takes_breakpoints = from_openai or settings.api == "responses"
    unsupported = {
        Feature.TEMPERATURE: settings.temperature is None and _LOOPS_WHEN_COLD.match(name),
        Feature.TOOLS: not settings.tool_calling,
        Feature.CACHE_BREAKPOINT: not (takes_breakpoints and _CACHE_BREAKPOINTS.match(name)),
        Feature.THINKING_LEVEL: _THINKING_BY_BUDGET.match(name),
        Feature.MAX_TOKENS_FIELD: from_openai
        or settings.provider in ("groq", "xai")
        or _REASONING_GPT.match(name),
    }
    return frozenset(feature for feature, known in unsupported.items() if known)


def thinking_budget(settings: Settings) -> int:
    """Return `effort` in tokens, for a model that takes no level. Some are left for the answer."""
    if (tokens := _THINKING_TOKENS.get((settings.effort or "").lower())) is None:
        raise CallFailed(f"effort should be one of {', '.join(_THINKING_TOKENS)}", 400)
    return max(min(tokens, settings.max_tokens * 3 // 4), _THINKING_TOKENS["minimal"])


def _bare_name(settings: Settings) -> str:
    """Return the model's name without the maker that gateways put before it."""
    return settings.name.rpartition("/")[2].lower()
