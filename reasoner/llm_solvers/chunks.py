"""Letting a model's program call the chunks that it was shown."""

import ast

from dsl.programs.scopes import free_names
from dsl.programs.syntax import parse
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
    unused = offered_chunks(hints)
    while called := [name for name in _undefined(parse(source)) if name in unused]:
        source = "\n\n\n".join([*(unused.pop(name).source.strip() for name in called), source])
    return source


def _undefined(tree: ast.Module) -> list[str]:
    return list(dict.fromkeys(name.id for name in free_names(tree)))
