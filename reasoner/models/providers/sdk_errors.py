"""The errors of OpenAI's and Anthropic's SDKs, which go by the same names, as `CallFailed`."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from reasoner.models.errors import CallFailed


@contextmanager
def translated_errors(sdk: ModuleType) -> Iterator[None]:
    """Turn the SDK's errors, and replies that are not the API's JSON, into `CallFailed`."""
    try:
        yield
    except sdk.APIStatusError as error:
        raise CallFailed(str(error), error.status_code, error.response.headers) from None
    except sdk.APITimeoutError as error:
        raise CallFailed(str(error), 408) from None
    except sdk.APIConnectionError as error:
        raise CallFailed(f"{error} {error.__cause__ or ''}") from None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise CallFailed(f"the server's reply is malformed: {error!r}", 502) from None
