"""Rows for abstractions. `docs/abstractions.md` describes their columns."""

from dataclasses import dataclass
from typing import Literal

from mining.store.table import Row


@dataclass(frozen=True)
class AbstractionRow(Row, table="abstractions", key=("name",)):
    """A function that shortens the programs of several tasks."""

    name: str
    signature: str
    docstring: str
    source: str
    length: int
    origin: str
    fingerprint: str
    """That of all the programs that were mined."""


@dataclass(frozen=True)
class AbstractionUseRow(Row, table="abstraction_uses", key=("abstraction", "position")):
    """A task's program, rewritten to call an abstraction."""

    abstraction: str
    task_id: str
    program_id: str
    task_fingerprint: str
    position: int
    saved: int
    example: str
    program: str
    origin: str
    fingerprint: str


@dataclass(frozen=True)
class ProductionRow(Row, table="productions", key=("call", "abstraction", "program_id")):
    """An entry for the search's grammar, as one program used it."""

    call: str
    type: str
    tint: Literal["own", "given", ""]
    abstraction: str
    """Empty for a single call of the DSL."""
    task_id: str
    program_id: str
    task_fingerprint: str
    origin: str
    fingerprint: str
