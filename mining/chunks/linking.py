"""Letting a new program call stored chunks."""

import ast
from collections.abc import Iterable
from textwrap import indent

from dsl.programs import Program
from dsl.programs.scopes import free_names
from dsl.programs.syntax import parse
from mining.chunks.catalog import ChunkGroup, chunks
from mining.defaults import DEFAULT_DB
from mining.store import StoreLike


def link_chunks(source: str, *, db: StoreLike = DEFAULT_DB) -> Program:
    """Return the program that `source` makes once the chunks it calls are defined before it.

    It calls them by the names that `chunks` lists. An unknown name raises `ProgramError`.
    """
    return linked(source, chunks(db=db))


def linked(source: str, groups: Iterable[ChunkGroup]) -> Program:
    """Return the program with the definitions of those groups that it calls."""
    wanted = {name.id for name in free_names(parse(source))}
    definitions = [_definition(group) for group in groups if group.name in wanted]
    return Program("\n\n\n".join([*definitions, source]))


def _definition(group: ChunkGroup) -> str:
    """Return the chunk under its group's name, with any helpers kept out of other code's way."""
    source = group.source.strip()
    if group.name == group.defined_as and len(ast.parse(source).body) == 1:
        return source
    body = indent(f"{source}\n\nreturn {group.defined_as}", "    ")
    return f"def define_{group.name}():\n{body}\n\n\n{group.name} = define_{group.name}()"
