"""What a failed attempt means: wait and try again, ask for less, or stop."""

import random
import re
import time
from contextlib import suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime

from reasoner.models.errors import CallFailed
from reasoner.models.messages import Request

FIRST_PAUSE = 0.5
LONGEST_PAUSE = 30.0
LONGEST_REST = 600.0
"""A server that asks for a longer wait than this is not tried again for that call."""

# Gemini and xAI answer a bad key with 400, and OpenAI an empty account with 429.
_BAD_KEY = re.compile(r"api key (not valid|expired)|API_KEY_INVALID|incorrect api key", re.I)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low", re.I)
_OPTIONAL_FIELDS = {
    "temperature": re.compile(r"temperature", re.I),
    "schema": re.compile(r"schema|response_format|text\.format|structured output", re.I),
}


def key_fault(failure: CallFailed) -> str | None:
    """Return what is wrong with the key, if the key is why the attempt failed."""
    if failure.status == 402 or _NO_CREDIT.search(str(failure)):
        return "has no credit left"
    if failure.status in (401, 403) or _BAD_KEY.search(str(failure)):
        return "was rejected"
    return None


def is_transient(failure: CallFailed) -> bool:
    """Return whether the same attempt might succeed later."""
    return failure.status is None or failure.status in (408, 409, 429) or failure.status >= 500


def unsupported_field(failure: CallFailed, request: Request) -> str | None:
    """Return the optional field of the request that the server objects to, if there is one."""
    if failure.status not in (400, 422):
        return None
    sent = (name for name in _OPTIONAL_FIELDS if getattr(request, name) is not None)
    return next((name for name in sent if _OPTIONAL_FIELDS[name].search(str(failure))), None)


def without(request: Request, fields: set[str]) -> Request:
    """Return the request less some of its optional fields."""
    return replace(
        request,
        temperature=None if "temperature" in fields else request.temperature,
        schema=None if "schema" in fields else request.schema,
    )


def backoff(attempt: int) -> float:
    """Return a pause that doubles with each attempt up to a cap, cut by up to half at random."""
    return min(FIRST_PAUSE * 2.0 ** min(attempt, 16), LONGEST_PAUSE) * random.uniform(0.5, 1.0)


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
