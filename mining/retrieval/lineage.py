"""Which tasks' programs owe something to which other tasks' hints."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from dsl.task import Puzzle
from mining.retrieval.profiles import Profiles
from mining.store import Store
from mining.store.rows.programs import ProgramRow
from mining.store.rows.tasks import TaskRow


@dataclass(frozen=True, eq=False)
class Lineage:
    """The debts between a store's tasks, including those that no longer give hints."""

    heirs: Mapping[str, tuple[str, ...]]
    """For a task: those with a program that its hints led to."""
    retired: Profiles
    """The stored tasks that have heirs but are no longer sources."""

    @classmethod
    def read(cls, store: Store | None, sources: Collection[str]) -> Self:
        """Return the lineage in a store, given the ids of its sources."""
        heirs = defaultdict(set)
        for task_id, hints in store.select(ProgramRow, "task_id", "hints") if store else ():
            for ancestor in hints:
                heirs[ancestor].add(task_id)
        ids = sorted(heirs.keys() - set(sources))
        retired = dict(store.select(TaskRow, "id", "fingerprint", id=ids)) if store else {}
        ordered = {id: tuple(sorted(heirs[id])) for id in sorted(heirs)}
        return cls(ordered, Profiles.read(store, retired))

    def tainted(self, puzzle: Puzzle, copies: Iterable[str]) -> set[str]:
        """Return the sources that are copies of a puzzle, and all tasks that descend from one."""
        retired = (self.retired.ids[at] for at in self.retired.copies.copies_of(puzzle))
        found = {*copies, *retired}
        pending = list(found)
        while pending:
            heirs = set(self.heirs.get(pending.pop(), ())) - found
            found |= heirs
            pending += heirs
        return found
