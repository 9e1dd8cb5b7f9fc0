"""Adding tasks to a store that may already hold them, or others under the same ids."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from dsl.task import Task
from mining.corpora import Corpus
from mining.corpora.corpus import told_apart
from mining.ingest.superseding import supersede_outdated, superseded_detections
from mining.library import source_name
from mining.retrieval.lineage import parents_as_ancestors
from mining.retrieval.marks import marks_of
from mining.store import Change, Drop, Store
from mining.store.rows.retrieval import AncestorRow, ProfileRow
from mining.store.rows.tasks import DetectionRow, SceneRow, SearchRow, StageRow, TaskRow, cases_of

OUTDATED_BY_AN_EDIT = (StageRow, SceneRow, DetectionRow, SearchRow, ProfileRow)
"""The stages must go even though they carry fingerprints, or undoing the edit would find them
finished and their results gone."""

IDS_NAMED = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Admission:
    """A task as the store will know it, and the change that puts it there, if any is needed."""

    task: Task
    change: Change
    edited: bool
    """Whether it replaces another version of itself."""


def admit(
    store: Store, tasks: Sequence[Task], corpus: Corpus, hints_from_eval: bool = False
) -> list[Admission]:
    """Return how each of some tasks of a corpus enters the store.

    Under an id that is taken, a task from the same corpus is an edit and replaces the stored one.
    From another corpus it is either the same puzzle, which is stored once, or a different task,
    which gets a suffix on its id. A task that any corpus has held out gives no hints, unless
    `hints_from_eval`.
    """
    folder = store.path.resolve().parent
    with store.snapshot():
        stored = _rows_under(store, tasks)

        def row_of(given: Task) -> TaskRow:
            name = source_name(corpus, given, folder)
            task, old = _resolve(given, name, stored)
            holders = set(old.evaluation_in if old else ()) - {name}
            holders |= {name} if corpus.holds_out(given) else set()
            row = TaskRow.of(
                task, old.corpus if old else name, hints_from_eval or not holders, holders
            )
            made = corpus.parentages.get(given.fingerprint) or old
            return replace(row, parents=made.parents, license=made.license) if made else row

        rows = list(map(row_of, tasks))
        outdated = supersede_outdated(store, {row.id: row.fingerprint for row in rows})

        def admission(given: Task, row: TaskRow) -> Admission:
            task = given if (given.id, given.fingerprint) == (row.id, row.fingerprint) else row.task
            old, change = stored.get(row.id), outdated[row.id]
            if row != old and (made := corpus.parentages.get(row.fingerprint)):
                change += Change(parents_as_ancestors(made))
            if old and old.fingerprint != row.fingerprint:
                return Admission(task, change + _retire(store, old) + Change((row,)), True)
            return Admission(task, change + Change(() if row == old else (row,)), False)

        return list(map(admission, tasks, rows))


def stored_id(store: Store, task: Task) -> str:
    """Return the id that a task has in the store, or would get there."""
    return _resolve(task, "", _rows_under(store, [task]))[0].id


def removal(store: Store, ids: Sequence[str]) -> Change:
    """Return the change that takes tasks out of the store. Their work is kept as superseded."""
    with store.snapshot():
        outdated = supersede_outdated(store, dict.fromkeys(ids))
        changes = [
            outdated[row.id] + _retire(store, row) + Change(drops=(Drop(TaskRow, {"id": row.id}),))
            for row in store.read(TaskRow, id=ids)
        ]
    return sum(changes, Change())


def report_edits(ids: Sequence[str]) -> None:
    """Tell the user which tasks were edited, and what becomes of the work done on them."""
    if ids:
        log.warning(
            "Changed since they were stored: %s. Their programs and commentary are superseded: "
            "`build` restores what still holds, and the rest if the change is undone.",
            some_of(ids),
        )


def some_of(ids: Sequence[str]) -> str:
    """Return the first few of some ids, for a message."""
    more = f" and {len(ids) - IDS_NAMED} more" if len(ids) > IDS_NAMED else ""
    return ", ".join(ids[:IDS_NAMED]) + more


def _rows_under(store: Store, tasks: Sequence[Task]) -> dict[str, TaskRow]:
    """Return the stored rows that have the tasks' ids, reading only the grids that differ."""
    ids = [id for task in tasks for id in (task.id, told_apart(task).id)]
    versions = {task.fingerprint: task for task in tasks}
    columns = [name for name in TaskRow.columns() if name not in ("train", "test")]
    rows, others = {}, []
    for values in store.select(TaskRow, *columns, id=ids):
        fields: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in zip(columns, values, strict=True)
        }
        if task := versions.get(fields["fingerprint"]):
            rows[fields["id"]] = TaskRow(train=task.train, test=cases_of(task), **fields)
        else:
            others.append(fields["id"])
    return rows | {row.id: row for row in store.read(TaskRow, id=others)}


def _resolve(task: Task, corpus: str, stored: Mapping[str, TaskRow]) -> tuple[Task, TaskRow | None]:
    """Return a task as it is to be stored, and the row that it replaces."""
    old = stored.get(task.id)
    if old is None or old.corpus == corpus:
        return task, old
    if _same_puzzle(task, old.task):
        return max(old.task, task, key=lambda version: len(version.pairs)), old
    return _resolve(told_apart(task), corpus, stored)


def _retire(store: Store, old: TaskRow) -> Change:
    """Drop what was derived from one version of a task. Debts to it can still be followed."""
    marks = marks_of(old.task)
    ancestor = AncestorRow(old.id, old.fingerprint, marks.exact, marks.reduced)
    drops = tuple(Drop(table, {"task_id": old.id}) for table in OUTDATED_BY_AN_EDIT)
    return Change((ancestor,), drops) + superseded_detections(store, old.id, old.fingerprint)


def _same_puzzle(a: Task, b: Task) -> bool:
    """Return whether two tasks differ only in the order of pairs, or in answers that one lacks."""
    fewer, more = sorted((set(a.pairs), set(b.pairs)), key=len)
    return Counter(a.puzzle.inputs) == Counter(b.puzzle.inputs) and fewer <= more
