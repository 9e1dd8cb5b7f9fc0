"""Admitting tasks to a store that may already hold them, or others under the same ids."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dsl.task import Task
from mining.corpora.corpus import told_apart
from mining.store import Change, Drop, Store
from mining.store.rows.tasks import DetectionRow, SceneRow, SearchRow, StageRow, TaskRow

OUTDATED_BY_AN_EDIT = (StageRow, SceneRow, DetectionRow, SearchRow)
"""Programs and commentaries are not among these: they are checked again. The stages must go even
though they carry fingerprints, or undoing the edit would find them finished and their results gone.
"""


@dataclass(frozen=True)
class Admission:
    """A task as the store will know it, and the change that puts it there, if any is needed."""

    task: Task
    change: Change


def admit(
    store: Store, tasks: Sequence[Task], corpus: str, held_out: Callable[[Task], bool]
) -> list[Admission]:
    """Return how each task enters the store. Those `held_out` give no hints, unless they did.

    Under an id that is taken, a task from the same corpus is an edit and replaces the stored one.
    From another corpus it is either the same puzzle, which is stored once, or a different task,
    which gets a suffix on its id.
    """
    ids = [id for task in tasks for id in (task.id, told_apart(task).id)]
    stored = {row.id: row for row in store.read(TaskRow, id=ids)}

    def admission(task: Task) -> Admission:
        old, gives_hints = stored.get(task.id), not held_out(task)
        if old is None:
            row = TaskRow.of(task, corpus, gives_hints)
        elif old.corpus == corpus:
            row = TaskRow.of(task, corpus, gives_hints or old.gives_hints)
        elif _same_puzzle(task, old.task):
            fuller = max(old.task, task, key=lambda version: len(version.pairs))
            row = TaskRow.of(fuller, old.corpus, gives_hints or old.gives_hints)
        else:
            return admission(told_apart(task))
        return Admission(row.task, _replacement(old, row))

    return [admission(task) for task in tasks]


def _replacement(old: TaskRow | None, new: TaskRow) -> Change:
    if old is None or old.fingerprint == new.fingerprint:
        return Change() if new == old else Change((new,))
    outdated = (Drop(table, {"task_id": new.id}) for table in OUTDATED_BY_AN_EDIT)
    return Change((new,), tuple(outdated))


def _same_puzzle(a: Task, b: Task) -> bool:
    """Return whether two tasks differ only in the order of pairs, or in answers that one lacks."""
    fewer, more = sorted((set(a.pairs), set(b.pairs)), key=len)
    return Counter(a.puzzle.inputs) == Counter(b.puzzle.inputs) and fewer <= more
