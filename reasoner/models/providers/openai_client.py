"""What the providers built on OpenAI's SDK have in common."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import openai
from pydantic import BaseModel

from reasoner.models.errors import CallFailed

Json = Mapping[str, Any]


@lru_cache(maxsize=64)
def client(base_url: str | None, key: str, timeout: float) -> openai.OpenAI:
    """Return a client that tries each call once. The SDK wants a key, needed or not."""
    return openai.OpenAI(base_url=base_url, api_key=key or "none", timeout=timeout, max_retries=0)


@contextmanager
def translated_errors() -> Iterator[None]:
    """Turn the SDK's errors, and replies that are not the API's JSON, into `CallFailed`."""
    try:
        yield
    except openai.APIStatusError as error:
        raise CallFailed(str(error), error.status_code, error.response.headers) from None
    except openai.APITimeoutError as error:
        raise CallFailed(str(error), 408) from None
    except openai.APIConnectionError as error:
        raise CallFailed(f"{error} {error.__cause__ or ''}") from None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise CallFailed(f"the server's reply is malformed: {error!r}", 502) from None


def strict_schema(schema: type[BaseModel]) -> Json:
    """Return a schema's name and its JSON in the strict form that OpenAI enforces."""
    function = openai.pydantic_function_tool(schema)["function"]
    return {"name": function["name"], "schema": function["parameters"], "strict": True}


def present(**fields: object) -> dict[str, Any]:
    """Return the fields that are not `None`."""
    return {name: value for name, value in fields.items() if value is not None}
