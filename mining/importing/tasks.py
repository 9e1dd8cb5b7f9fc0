"""Finding the task that an item names, and putting it in the store."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from dsl.task import Task
from mining.common.defaults import DEFAULT_CORPUS
from mining.common.textfiles import valid_unicode
from mining.corpora import Corpus, load_task, open_corpus
from mining.corpora.bundled import split_ids
from mining.corpora.entries import GoodTask
from mining.importing.items import Item
from mining.importing.records import extra_pairs_in
from mining.ingest.admission import admit, report_edits
from mining.runs import Run
from mining.store import Change, Store
from mining.store.rows.imports import ExtraPairsRow
from mining.store.rows.tasks import TaskRow

_OFFICIAL = ("arc1/eval", "arc2/eval", "arc1/train", "arc2/train-new")
"""Between them, every bundled task. One that two of them have is held out."""

_GOLF_ID = re.compile(r"task(\d{3})")


@dataclass(frozen=True)
class Located:
    """A task, and the corpus through which it enters the store."""

    entry: GoodTask
    corpus: Corpus


class TaskIndex:
    """The tasks of an import's corpus. The default one stands for any stored or bundled task."""

    def __init__(self, corpus: Corpus, store: Store | None) -> None:
        self.corpus = corpus
        self.entries = {one.task.id: one for one in islice(corpus.good_entries(), corpus.limit)}
        self._is_default = corpus.name == DEFAULT_CORPUS
        self._store = store if self._is_default else None
        self._bad = {bad.id: bad for bad in corpus.bad}

    def __contains__(self, id: object) -> bool:
        id = self._unaliased(str(id))
        elsewhere = self._is_default and (id in self._stored_ids or id in _official_splits())
        return id in self.entries or id in self._bad or elsewhere

    def locate(self, name: str) -> Located | None:
        """Return the corpus's or the bundled task of this name, unless it cannot be read."""
        if (id := self._unaliased(name)) in self.entries:
            return Located(self.entries[id], self.corpus)
        if self._is_default and (split := _official_splits().get(id)):
            return Located(GoodTask(load_task(f"{split}:{id}"), split), open_corpus(split))
        return None

    def stored(self, names: Iterable[str]) -> dict[str, Task]:
        """Return by name those of some tasks that the store had when the import began."""
        ids = self._stored_ids.intersection(names)
        return (
            {row.id: row.task for row in self._store.read(TaskRow, id=ids)} if self._store else {}
        )

    def why_not(self, ids: tuple[str, ...]) -> str:
        """Return why none of some ids names a task."""
        unreadable = (f"its task cannot be read: {self._bad[id]}" for id in ids if id in self._bad)
        return next(unreadable, f"{self.corpus.name} has no task {ids[0]!r}")

    @cached_property
    def _stored_ids(self) -> set[str]:
        return {id for (id,) in self._store.select(TaskRow, "id")} if self._store else set()

    def _unaliased(self, id: str) -> str:
        """Return the id that a name stands for: code golf numbers the tasks of `arc1/train`."""
        if id not in self.entries and (golf := _GOLF_ID.fullmatch(id)):
            return _golf_ids().get(int(golf[1]), id)
        return id


class Admitter:
    """Puts the tasks that items name into the store, each once."""

    def __init__(self, run: Run, index: TaskIndex, path: Path) -> None:
        self.index, self._run = index, run
        self._own_corpus = Corpus(valid_unicode(str(path.resolve())), lambda: iter(()))
        self._named: dict[str, Task] = {}
        self.held_out = set[str]()
        """The admitted tasks that give no hints."""
        self.has_superseded = False
        """Whether an edited task has taken rows out of the store. The caller clears it."""

    def tasks_of(self, items: Sequence[Item]) -> list[Task | None]:
        """Return each item's task as the store knows it, or None if it has none."""
        names = [next((id for id in item.ids if id in self.index), "") for item in items]
        new = {name: self.index.locate(name) for name in set(names) - self._named.keys() if name}
        located = {name: one for name, one in sorted(new.items()) if one}
        self._named |= zip(located, self._admit(list(located.values())), strict=True)
        known = self.index.stored(new.keys() - located.keys()) | self._named
        spelled = {
            at: Located(entry, official_corpus(entry.task) or self._own_corpus)
            for at, (item, name) in enumerate(zip(items, names, strict=True))
            if name not in known and (entry := item.own_task)
        }
        own = dict(zip(spelled, self._admit(list(spelled.values())), strict=True))
        tasks = [known.get(name) or own.get(at) for at, name in enumerate(names)]
        ids = {task.id for task in tasks if task}
        held_out = self._run.store.select(TaskRow, "id", id=ids, gives_hints=False)
        self.held_out.update(id for (id,) in held_out)
        return tasks

    def _admit(self, located: list[Located]) -> list[Task]:
        tasks = [one.entry.task for one in located]
        corpora = {one.corpus.name: one.corpus for one in located}
        for name, corpus in corpora.items():
            places = [at for at, one in enumerate(located) if one.corpus.name == name]
            entries = (located[at].entry for at in places)
            corpus.parentages |= {e.task.fingerprint: e.parentage for e in entries if e.parentage}
            admissions = admit(self._run.store, [tasks[at] for at in places], corpus)
            report_edits(sorted({one.task.id for one in admissions if one.edited}))
            self.has_superseded |= any(one.change.drops for one in admissions)
            for at, admission in zip(places, admissions, strict=True):
                task = tasks[at] = admission.task
                self._run.write(admission.change)
                if pairs := extra_pairs_in(located[at].entry.extra_pairs):
                    row = ExtraPairsRow(task.id, self._run.id, task.fingerprint, pairs)
                    self._run.write(Change((row,)))
        return tasks


def official_corpus(task: Task) -> Corpus | None:
    """Return the bundled split that has this very task, so that a held-out one stays held out."""
    split = _official_splits().get(task.id) if re.fullmatch(r"[0-9a-f]{8}", task.id) else None
    is_same = split and set(load_task(f"{split}:{task.id}").train) & set(task.train)
    return open_corpus(split) if split and is_same else None


@cache
def _official_splits() -> dict[str, str]:
    return {id: split for split in _OFFICIAL[::-1] for id in split_ids(split)}


@cache
def _golf_ids() -> dict[int, str]:
    return dict(enumerate(split_ids("arc1/train"), 1))
