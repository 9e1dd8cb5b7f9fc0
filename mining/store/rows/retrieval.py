"""Rows for retrieval, for the groups of chunks and for the learned grammar."""

from dataclasses import dataclass

from dsl.task import Pair
from mining.store.table import Row


@dataclass(frozen=True)
class Mark:
    """Digests of one pair that turning, mirroring and recoloring leave unchanged."""

    input: int
    pair: int | None
    """`None` where the output is unknown."""


@dataclass(frozen=True)
class ProfileRow(Row, table="profiles", key=("task_id",)):
    """What a task is like, and how to recognize a copy of it."""

    task_id: str
    features: tuple[int, ...]
    """Degrees from 0 to 255, in the order of `mining.retrieval.FEATURE_NAMES`."""
    marks: tuple[Mark, ...]
    """Digests of each input, and of each pair whose output is known."""
    example: Pair
    """The smallest training pair that changes something."""
    origin: str
    fingerprint: str
    reduced_marks: tuple[Mark, ...] = ()
    """Those of the training pairs without plain margins, at their smallest scale."""
    traits: tuple[str, ...] = ()
    """The names of the features that mostly hold."""


@dataclass(frozen=True)
class AncestorRow(Row, table="ancestors", key=("hint", "fingerprint")):
    """A task that is not in this store, but that a program owes if its `hints` name `hint`."""

    hint: str
    fingerprint: str
    marks: tuple[Mark, ...]
    reduced_marks: tuple[Mark, ...]


@dataclass(frozen=True)
class HintWeightRow(Row, table="hint_weights", key=("without_fold", "kind", "signal")):
    """One learned weight of the model that says how likely a kind of hint is to be relevant."""

    without_fold: int
    """The fold of tasks that had no part in it, or 0 if all had."""
    kind: str
    signal: str
    weight: float
    fingerprint: str
    """That of the sources and clusters that it was fitted to."""


@dataclass(frozen=True)
class ChunkGroupRow(Row, table="chunk_groups", key=("chunk_id",)):
    """A chunk, and the group of those that behave like it."""

    chunk_id: str
    task_id: str
    group_id: str
    """The id of the chunk that stands for the group."""
    parameter_types: tuple[str, ...]
    """Those of its first traced call. Empty if it had none on plain data."""
    result_type: str
    call: str | None
    """That call, written on `I`, if it takes a grid and constants and gives a grid."""
    origin: str
    fingerprint: str
    """That of all the chunks in the store when they were grouped."""


@dataclass(frozen=True)
class DerivationRow(Row, table="derivations", key=("program_id",)):
    """The productions of the search's grammar with which a program can be retraced."""

    program_id: str
    task_id: str
    productions: tuple[str, ...]
    origin: str
    fingerprint: str
