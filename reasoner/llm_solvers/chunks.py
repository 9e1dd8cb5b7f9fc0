"""Linking a model's program with the chunks that it was shown, and with its own helpers."""

import ast
from collections.abc import Mapping

from dsl.programs.scopes import free_names
from dsl.programs.syntax import parse_python
from reasoner.hints import Chunk, Hints


def offered_chunks(hints: Hints) -> dict[str, Chunk]:
    """Return the hints' chunks by name. Of two with one name, the better hint's is offered."""
    chunks: dict[str, Chunk] = {}
    for hint in hints.items:
        for chunk in hint.chunks:
            chunks.setdefault(chunk.name, chunk)
    return chunks


def with_chunks(source: str, hints: Hints) -> str:
    """Return the source after the definitions of the chunks it calls, or raise `ProgramError`."""
    sources = {name: chunk.source.strip() for name, chunk in offered_chunks(hints).items()}
    return with_definitions(source, sources)


def with_definitions(source: str, definitions: Mapping[str, str]) -> str:
    """Return the source after those definitions that it needs, or raise `ProgramError`."""
    unused = dict(definitions)
    while called := [name for name in _undefined(parse_python(source)) if name in unused]:
        source = "\n\n\n".join([*dict.fromkeys(map(unused.pop, called)), source])
    return source


def _undefined(tree: ast.Module) -> list[str]:
    return list(dict.fromkeys(name.id for name in free_names(tree)))
