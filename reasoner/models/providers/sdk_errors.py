"""The errors of OpenAI's and Anthropic's SDKs, which go by the same names, as `CallFailed`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from reasoner.models.errors import CallFailed


@contextmanager
def translated_errors(sdk: ModuleType) -> Iterator[None]:
    """Turn the SDK's errors, and replies that are not the API's JSON, into `CallFailed`."""
    import httpx2

    from reasoner.models.providers.transport import network_failure

    try:
        yield
    except sdk.APIConnectionError as error:
        raise network_failure(error.__cause__ or error) from None
    except httpx2.RequestError as error:
        raise network_failure(error) from None
    except sdk.APIError as error:
        if (status := getattr(error, "status_code", 200)) == 200:
            raise failure_in_body(error.body) from None
        # The exception's own text leaves out the error's code, and sometimes its message too.
        raise CallFailed(
            f"HTTP {status}: {_text(error.body)}", status, error.response.headers
        ) from None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise malformed_reply(error) from None


def failure_in_body(error: object) -> CallFailed:
    """Return the failure that a server reported after it had answered 200 and begun work."""
    code = error.get("code") if isinstance(error, dict) else None
    status = code if isinstance(code, int) and code >= 400 else 502
    # A gateway relays its provider's refusal of the request so too, and that costs nothing.
    return CallFailed(f"the server reported: {_text(error)}", status, billed=status >= 500)


def malformed_reply(error: Exception) -> CallFailed:
    """Return the failure for a response that could not be read."""
    return CallFailed(f"the server's reply is malformed: {error!r}", 502, billed=True)


def _text(body: object) -> str:
    return body if isinstance(body, str) else json.dumps(body, ensure_ascii=False, default=str)
