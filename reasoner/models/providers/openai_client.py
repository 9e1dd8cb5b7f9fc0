"""What the providers built on OpenAI's SDK have in common."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import openai
from pydantic import BaseModel

Json = Mapping[str, Any]


@lru_cache(maxsize=64)
def client(base_url: str | None, key: str, timeout: float) -> openai.OpenAI:
    """Return a client that tries each call once. The SDK wants a key, needed or not."""
    return openai.OpenAI(base_url=base_url, api_key=key or "none", timeout=timeout, max_retries=0)


def strict_schema(schema: type[BaseModel]) -> Json:
    """Return a schema's name and its JSON in the strict form that OpenAI enforces."""
    function = openai.pydantic_function_tool(schema)["function"]
    return {"name": function["name"], "schema": function["parameters"], "strict": True}


def present(**fields: object) -> dict[str, Any]:
    """Return the fields that are not `None`."""
    return {name: value for name, value in fields.items() if value is not None}
