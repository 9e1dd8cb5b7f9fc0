"""Classifying a failed attempt: wait and retry, ask for less, or stop."""

import random
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

from reasoner.models.errors import CallFailed
from reasoner.models.messages import Feature, Request

FIRST_PAUSE = 0.5
LONGEST_PAUSE = 30.0
LONGEST_REST = 600.0
"""A server that asks for a longer wait than this is not tried again for that call."""
_RATE_LIMIT_PAUSES = 10
"""A rate limit lasts up to a minute, so the waits after one are this many times as long."""

# Gemini and xAI answer a bad key with 400, and an empty account comes as 400, 402, 403 or 429.
_BAD_KEY = re.compile(r"api key (not valid|expired)|API_KEY_INVALID|incorrect api key", re.I)
_NO_CREDIT = re.compile(
    r"insufficient_quota|billing_hard_limit|credit balance is too low|specified.* usage limits"
    r"|spend(ing)?[ _]limit|all available credits|have any credits",
    re.I,
)
_FLAGGED = re.compile(r"flagged|moderation|content_filter|content_policy", re.I)
_NO_TOOLS = re.compile(r"\btools?(\b|_)|function.?call", re.I)
_OBJECTIONS = {
    Feature.TEMPERATURE: re.compile(r"temperature", re.I),
    Feature.MAX_TOKENS_FIELD: re.compile(r"use \W*max_completion_tokens", re.I),
    Feature.CACHE_BREAKPOINT: re.compile(r"prompt_cache_", re.I),
    Feature.THINKING_LEVEL: re.compile(r"adaptive|support the effort|thinking.?level", re.I),
    Feature.SCHEMA: re.compile(r"schema|response_format|text\.format|structured output", re.I),
    Feature.STREAMING: re.compile(r"\bstream", re.I),
}


def is_flagged(failure: CallFailed) -> bool:
    """Return whether a content filter turned down this one prompt."""
    return failure.status in (400, 403) and bool(_FLAGGED.search(str(failure)))


def key_fault(failure: CallFailed) -> str | None:
    """Return what is wrong with the key, if the key is why the attempt failed."""
    if is_flagged(failure):
        return None
    if failure.status == 402 or _NO_CREDIT.search(str(failure)):
        return "has no credit left"
    if failure.status in (401, 403) or _BAD_KEY.search(str(failure)):
        return "was rejected"
    return None


def is_transient(failure: CallFailed) -> bool:
    """Return whether the same attempt might succeed later."""
    return failure.status is None or failure.status in (408, 409, 429) or failure.status >= 500


def rejected_feature(failure: CallFailed, sent: Request) -> Feature | None:
    """Return the optional part of the request that the server objects to, if there is one."""
    if failure.billed or is_flagged(failure):
        return None
    # OpenRouter turns tools down with 404, and llama.cpp with 500.
    if sent.tools and failure.status in (400, 404, 422, 500) and _NO_TOOLS.search(str(failure)):
        return Feature.TOOLS
    if failure.status not in (400, 422):
        return None
    unset = {Feature.TEMPERATURE: sent.temperature is None, Feature.SCHEMA: sent.schema is None}
    used = (one for one in _OBJECTIONS if one not in sent.unsupported and not unset.get(one))
    return next((one for one in used if _OBJECTIONS[one].search(str(failure))), None)


def backoff(attempt: int) -> float:
    """Return a pause that doubles with each attempt up to a cap, cut by up to half at random."""
    return min(FIRST_PAUSE * 2.0 ** min(attempt, 16), LONGEST_PAUSE) * random.uniform(0.5, 1.0)


def key_rest(failure: CallFailed, attempt: int) -> float:
    """Return the seconds for which no thread should use the key."""
    if (asked := retry_after(failure)) or failure.status != 429:
        return asked
    return min(_RATE_LIMIT_PAUSES * FIRST_PAUSE * 2.0 ** min(attempt, 16), 60.0)


def retry_after(failure: CallFailed) -> float:
    """Return the seconds that the server asked to be left alone: zero if it did not say."""
    stated = failure.headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0.0, float(failure.headers.get("retry-after-ms", "")) / 1000)
    with suppress(ValueError):
        return max(0.0, float(stated))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(stated).timestamp() - time.time())
    in_body = re.search(r"retryDelay\W+(\d+(?:\.\d+)?)s", str(failure))  # where Gemini says it
    return float(in_body[1]) if in_body else 0.0
