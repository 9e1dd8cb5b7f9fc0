"""Admitting tasks to a store that may already hold them, or others under the same ids."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from dsl.task import Task
from mining.corpora.corpus import told_apart
from mining.store import Change, Drop, Store
from mining.store.rows.tasks import DetectionRow, SceneRow, SearchRow, StageRow, TaskRow

Item = TypeVar("Item")

BATCH = 200
"""Tasks read, and looked up in the store, at a time."""

OUTDATED_BY_AN_EDIT = (StageRow, SceneRow, DetectionRow, SearchRow)
"""Programs are not among these: they are verified again. The stages must go even though they carry
fingerprints, or undoing the edit would find its stages finished and their results gone."""

ADOPTION = "adoption"
"""The stage whose mark also tells retrieval that a task's program may owe something to hints."""


@dataclass(frozen=True)
class Admission:
    """A task as the store will know it, and the change that puts it there, if any is needed."""

    task: Task
    change: Change


def batches(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    """Yield lists of up to `size` items."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def admit(store: Store, tasks: Sequence[Task], corpus: str, gives_hints: bool) -> list[Admission]:
    """Return how each task enters the store.

    Under an id that is taken, a task from the same corpus is an edit and replaces the stored one.
    From another corpus it is either the same puzzle, which is stored once, or a different task,
    which gets a suffix on its id.
    """
    ids = [id for task in tasks for id in (task.id, told_apart(task).id)]
    stored = {row.id: row for row in store.read(TaskRow, id=ids)}

    def admission(task: Task) -> Admission:
        old = stored.get(task.id)
        if old is None:
            row = TaskRow.of(task, corpus, gives_hints)
        elif old.corpus == corpus:
            row = TaskRow.of(task, corpus, gives_hints or old.gives_hints)
        elif _same_puzzle(task, old.task):
            fuller = max(old.task, task, key=lambda version: len(version.pairs))
            row = TaskRow.of(fuller, old.corpus, gives_hints or old.gives_hints)
        else:
            return admission(told_apart(task))
        return Admission(row.task, _replacement(store, old, row))

    return [admission(task) for task in tasks]


def _replacement(store: Store, old: TaskRow | None, new: TaskRow) -> Change:
    if old is None or old.fingerprint == new.fingerprint:
        return Change() if new == old else Change((new,))
    # An adopted program may outlive the edit, so its mark stays, though no longer as finished.
    adopted = store.read(StageRow, task_id=new.id, stage=ADOPTION)
    return Change(
        (new, *(replace(mark, fingerprint="") for mark in adopted)),
        tuple(Drop(table, {"task_id": new.id}) for table in OUTDATED_BY_AN_EDIT),
    )


def _same_puzzle(a: Task, b: Task) -> bool:
    """Return whether two tasks differ only in the order of pairs, or in answers that one lacks."""
    fewer, more = sorted((set(a.pairs), set(b.pairs)), key=len)
    return Counter(a.puzzle.inputs) == Counter(b.puzzle.inputs) and fewer <= more
