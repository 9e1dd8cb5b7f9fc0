"""Rows for abstractions and their uses."""

from dataclasses import dataclass

from mining.store.table import Row


@dataclass(frozen=True)
class AbstractionRow(Row, table="abstractions", key=("name",)):
    """A function that shortens the programs of several tasks."""

    name: str
    signature: str
    docstring: str
    source: str
    length: int
    """Its operations."""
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
    """The best example comes first."""
    saved: int
    """The operations by which the program got shorter."""
    example: str
    program: str
    origin: str
    fingerprint: str
