"""The searches of tasks that wait on models, kept on disk so that a rerun does not repeat them."""

import pickle
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from dsl.task import Task
from mining.solving.searching import Searched
from reasoner.files import cache_dir, write_atomically


@dataclass(frozen=True)
class SearchCache:
    """One run's searches, under `searches/` in the cache folder. Losing one only costs time."""

    run_id: str
    keeps_leads: bool
    """Whether a later search will want the leads, which are most of a search's size."""

    def get(self, task: Task) -> Searched | None:
        """Return a task's search, unless it is missing, damaged or from another version."""
        with suppress(Exception):  # Which is all that `pickle` promises of what it raises.
            searched: Searched = pickle.loads(self._path(task).read_bytes())
            return searched
        return None

    def put(self, task: Task, searched: Searched) -> None:
        """Keep a search that had its full allowance, and that leaves work for the models."""
        if searched.found.timed_out or searched.found.trusted:
            return
        hints = searched.hints if self.keeps_leads else replace(searched.hints, leads=())
        with suppress(OSError):
            write_atomically(self._path(task), pickle.dumps(replace(searched, hints=hints)))

    def discard(self, task: Task) -> None:
        """Forget the search of a task that is finished."""
        with suppress(OSError):
            self._path(task).unlink()

    def _path(self, task: Task) -> Path:
        return cache_dir() / "searches" / f"{self.run_id}-{task.fingerprint}.pickle"
