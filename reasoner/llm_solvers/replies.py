"""Parsing JSON, tagged text and code out of whatever else a model wrote."""

import ast
import json
import re
import textwrap
from collections.abc import Iterator
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from dsl.errors import ArcmineError
from dsl.programs import ENTRY, ProgramError
from dsl.programs.scopes import bound_names
from reasoner.llm_solvers.chunks import with_definitions

Schema = TypeVar("Schema", bound=BaseModel)

_DEFINITIONS = (
    ast.FunctionDef,
    ast.ClassDef,
    ast.Assign,
    ast.AnnAssign,
    ast.Import,
    ast.ImportFrom,
)
_FENCE = re.compile(r"^[ \t]*```[^\n`]*\n(.*?)(?:```|\Z)", re.MULTILINE | re.DOTALL)


class UnusableReply(ArcmineError):
    """A reply does not hold what was asked for."""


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
    """Return the last fenced block that defines the entry function, or else the bare text.

    What it uses and only another block defines is put before it.
    """
    blocks = [textwrap.dedent(block).strip() for block in _FENCE.findall(text) or [text]]
    programs = [block for block in blocks if f"def {ENTRY}" in block]
    if not programs:
        raise UnusableReply(f"the reply does not define {ENTRY}")
    definitions = {name: source for block in blocks for name, source in _definitions(block)}
    try:
        return with_definitions(programs[-1], definitions) + "\n"
    except ProgramError:  # Running it will give the model the error.
        return programs[-1] + "\n"


def _definitions(block: str) -> Iterator[tuple[str, str]]:
    """Yield each function and constant that a block of code defines, with its source."""
    try:
        statements = ast.parse(block).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for statement in statements:
        if isinstance(statement, _DEFINITIONS):
            decorators = getattr(statement, "decorator_list", ())
            source = "".join(f"@{ast.unparse(one)}\n" for one in decorators)
            source += ast.get_source_segment(block, statement) or ""
            yield from ((name, source) for name in bound_names([statement]))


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
