"""Provenance: which tasks were generated from which others, or solved with their hints."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from dsl.task import Puzzle
from mining.common.fingerprints import fingerprint
from mining.corpora.entries import Parentage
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
    """For a task: those generated from it, and those with a program that its hints led to."""
    absent: Sequence[str]
    """The ids with heirs that stand for tasks which are not sources: an id may stand for many."""
    absent_copies: CopyFinder
    parents: Mapping[str, Sequence[str]]
    """For a generated task: those that it was made from."""

    @classmethod
    def read(cls, store: Store | None, sources: Collection[str]) -> Self:
        """Return the lineage in a store, given the ids of its sources."""
        if store is None:
            return cls({}, (), CopyFinder([]), {})
        heirs = _heirs(store)
        rows = _as_ancestors(store, heirs.keys() - set(sources))
        rows += store.read(AncestorRow, hint=heirs)
        marks = [Marks(row.marks, row.reduced_marks) for row in rows]
        return cls(heirs, [row.hint for row in rows], CopyFinder(marks), parents_of(store))

    def tainted(self, puzzle: Puzzle, copies: Iterable[str]) -> set[str]:
        """Return the sources that are copies of a puzzle, and all tasks that descend from one."""
        positions = self.absent_copies.copies_of(puzzle) if self.absent else ()
        absent = (self.absent[at] for at in positions)
        heirs = (heir for id in absent for heir in self.heirs[id])
        return self.family(copies) | _with_descendants(self.heirs, heirs)

    def family(self, ids: Iterable[str]) -> set[str]:
        """Return some tasks, those they were generated from, and all that descend from any."""
        roots = (root for id in ids for root in (id, *self.parents.get(id, ())))
        return _with_descendants(self.heirs, roots)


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


def parents_of(store: Store) -> dict[str, list[str]]:
    """Return the parents of each generated task."""
    return {id: parents for id, parents in store.select(TaskRow, "id", "parents") if parents}


def parents_as_ancestors(parentage: Parentage) -> tuple[AncestorRow, ...]:
    """Return the rows by which a generated task's parents are known, be they stored or not."""
    rows = []
    for id, text in zip(parentage.parents, parentage.marks, strict=False):
        with suppress(ValueError):  # The parent is then known by its id alone.
            marks = Marks.from_text(text)
            rows.append(AncestorRow(id, fingerprint(text), marks.exact, marks.reduced))
    return tuple(rows)


def _heirs(store: Store) -> dict[str, tuple[str, ...]]:
    heirs = defaultdict(set)
    debts = (*store.select(ProgramRow, "task_id", "hints"), *parents_of(store).items())
    for task_id, ancestors in debts:
        for ancestor in ancestors:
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
