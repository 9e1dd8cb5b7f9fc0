"""Finding what was asked for among whatever else a model wrote. Grids are in `grid_replies`."""

import json
import re
import textwrap
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from dsl.errors import ArcmineError
from dsl.programs import ENTRY

Schema = TypeVar("Schema", bound=BaseModel)

_FENCE = re.compile(r"^[ \t]*```[^\n`]*\n(.*?)(?:```|\Z)", re.MULTILINE | re.DOTALL)


class UnusableReply(ArcmineError):
    """A reply does not hold what was asked for."""


def without_thinking(text: str) -> str:
    """Return the text less the drafts that open reasoning models put before `</think>`."""
    return text.rpartition("</think>")[2]


def read_json(schema: type[Schema], text: str) -> Schema:
    """Return the last JSON object in the text that fits the schema."""
    reason = "the reply holds no JSON object"
    for found in reversed(_json_objects(text)):
        try:
            return schema.model_validate_json(json.dumps(found))  # which refuses broken Unicode
        except ValidationError as error:
            fault = error.errors()[0]
            reason = f"the JSON is wrong at {'.'.join(map(str, fault['loc']))}: {fault['msg']}"
    raise UnusableReply(reason)


def read_tagged(tag: str, text: str) -> str:
    """Return what the last `<tag>` holds, or the whole text if there is no such tag."""
    inside = text.rpartition(f"<{tag}>")[2].partition(f"</{tag}>")[0].strip()
    if not inside:
        raise UnusableReply(f"the reply holds no {tag}")
    return inside


def read_code(text: str) -> str:
    """Return the last fenced block that defines the entry function, or else the bare text."""
    blocks = [block for block in _FENCE.findall(text) or [text] if f"def {ENTRY}" in block]
    if not blocks:
        raise UnusableReply(f"the reply does not define {ENTRY}")
    return textwrap.dedent(blocks[-1]).strip() + "\n"


def _json_objects(text: str) -> list[object]:
    decoder, found, end = json.JSONDecoder(strict=False), [], 0
    for opening in re.finditer(r'\{\s*"', text):
        if opening.start() >= end:
            try:
                value, end = decoder.raw_decode(text, opening.start())
            except (ValueError, RecursionError):
                continue
            found.append(value)
    return found
