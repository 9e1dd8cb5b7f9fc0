"""Provenance: which tasks' programs were found with the hints of which other tasks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from dsl.task import Puzzle
from mining.retrieval.decontamination import CopyFinder
from mining.retrieval.marks import Marks
from mining.retrieval.profiles import stored_marks
from mining.store import Change, Store
from mining.store.rows.programs import ProgramRow
from mining.store.rows.retrieval import AncestorRow
from mining.store.rows.tasks import TaskRow


@dataclass(frozen=True, eq=False)
class Lineage:
    """The debts of a store's programs, also to tasks that are not among its sources."""

    heirs: Mapping[str, tuple[str, ...]]
    """For a task: those with a program that its hints led to."""
    absent: Sequence[str]
    """The ids with heirs that stand for tasks which are not sources: an id may stand for many."""
    absent_copies: CopyFinder

    @classmethod
    def read(cls, store: Store | None, sources: Collection[str]) -> Self:
        """Return the lineage in a store, given the ids of its sources."""
        if store is None:
            return cls({}, (), CopyFinder([]))
        heirs = _heirs(store)
        rows = _as_ancestors(store, heirs.keys() - set(sources))
        rows += store.read(AncestorRow, hint=heirs)
        marks = [Marks(row.marks, row.reduced_marks) for row in rows]
        return cls(heirs, [row.hint for row in rows], CopyFinder(marks))

    def tainted(self, puzzle: Puzzle, copies: Iterable[str]) -> set[str]:
        """Return the sources that are copies of a puzzle, and all tasks that descend from one."""
        absent = (self.absent[at] for at in self.absent_copies.copies_of(puzzle))
        heirs = (heir for id in absent for heir in self.heirs[id])
        return self.descendants({*copies, *heirs})

    def descendants(self, ids: Iterable[str]) -> set[str]:
        """Return some tasks, and all that descend from one."""
        return _with_descendants(self.heirs, ids)


def ancestry(store: Store) -> Change:
    """Return the rows that let another store follow the debts that this one's hints cause there."""
    with store.snapshot():
        heirs = _heirs(store)
        solved = {id for (id,) in store.select(ProgramRow, "task_id")}
        known = _as_ancestors(store, solved | heirs.keys())
        absent = store.read(AncestorRow, hint=heirs)
    inherited = (
        replace(row, hint=heir)
        for row in known + absent
        for heir in sorted(_with_descendants(heirs, heirs.get(row.hint, ())))
    )
    return Change((*known, *inherited))


def _heirs(store: Store) -> dict[str, tuple[str, ...]]:
    heirs = defaultdict(set)
    for task_id, hints in store.select(ProgramRow, "task_id", "hints"):
        for ancestor in hints:
            heirs[ancestor].add(task_id)
    return {id: tuple(sorted(heirs[id])) for id in sorted(heirs)}


def _as_ancestors(store: Store, ids: Collection[str]) -> list[AncestorRow]:
    tasks = dict(store.select(TaskRow, "id", "fingerprint", id=ids))
    return [
        AncestorRow(id, tasks[id], marks.exact, marks.reduced)
        for id, marks in stored_marks(store, tasks).items()
    ]


def _with_descendants(heirs: Mapping[str, Sequence[str]], ids: Iterable[str]) -> set[str]:
    found = set(ids)
    pending = list(found)
    while pending:
        new = set(heirs.get(pending.pop(), ())) - found
        found |= new
        pending += new
    return found
