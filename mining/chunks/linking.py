"""Letting a new program call stored chunks and abstractions."""

import ast
from textwrap import indent

from dsl.programs import Program
from dsl.programs.environment import predefined
from dsl.programs.scopes import free_names
from dsl.programs.syntax import parse
from mining.abstracting import abstractions
from mining.chunks.catalog import merged_chunks
from mining.common.defaults import DEFAULT_DB
from mining.store import StoreLike, open_store
from mining.store.rows.programs import ChunkRow
from reasoner.hints import Chunk


def link_chunks(source: str, *, db: StoreLike = DEFAULT_DB) -> Program:
    """Return the program that `source` makes once the functions it calls are defined before it.

    It may call chunks by any name or alias that `merged_chunks` lists, and whatever `abstractions`
    lists. A name that is none of these, nor in the DSL, raises `ProgramError`.
    """
    store = open_store(db)
    wanted = {name.id for name in free_names(parse(source))} - predefined().keys()
    # An alias keeps its own code, which may take its parameters in another order.
    found = {row.name: Chunk(row.name, row.source) for row in store.read(ChunkRow, name=wanted)}
    found |= {
        group.name: Chunk(group.defined_as, group.source) for group in merged_chunks(db=store)
    }
    if wanted - found.keys():
        found |= {one.name: Chunk(one.name, one.source) for one in abstractions(db=store)}
    definitions = [_definition(name, found[name]) for name in sorted(wanted & found.keys())]
    return Program("\n\n\n".join([*definitions, source]))


def _definition(name: str, chunk: Chunk) -> str:
    """Return the chunk under a name, with any helpers kept out of other code's way."""
    source = chunk.source.strip()
    if name == chunk.name and len(ast.parse(source).body) == 1:
        return source
    body = indent(f"{source}\n\nreturn {chunk.name}", "    ")
    return f"def define_{name}():\n{body}\n\n\n{name} = define_{name}()"
