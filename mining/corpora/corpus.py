"""A corpus as a stream of tasks, whichever form it takes."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from os import PathLike, fspath
from os.path import relpath
from pathlib import Path
from typing import TypeAlias

from dsl.task import Pair, Task
from mining.common.fingerprints import puzzle_fingerprint
from mining.common.textfiles import valid_unicode
from mining.corpora import bundled, files, hub
from mining.corpora.entries import BadTask, CorpusError, Entry, GoodTask, Parentage
from mining.corpora.parsing import check_entry, parse_pair
from mining.corpora.records import NO_TASK
from mining.corpora.splits import says_evaluation

MIN_EVALUATION_READ = 500
"""Under a limit, the evaluation tasks still read to find their copies: a whole ARC split."""


@dataclass
class Corpus:
    """Tasks, read afresh and one at a time whenever the corpus is iterated.

    A bad task does not stop the rest: after an iteration, `bad` lists what was passed over. A
    corpus without one good task is an error.
    """

    name: str
    read: Callable[[], Iterator[Entry]] = field(repr=False)
    size: int | None = None
    """About how many tasks there are, where that is known without reading them."""
    limit: int | None = None
    only: str | None = None
    """The id of the one task that `CORPUS:ID` picks."""
    bad: list[BadTask] = field(default_factory=list)
    read_evaluation: Callable[[], Iterable[Entry]] = field(default=tuple, repr=False)
    """Reads just those of its subfolders, files or splits that are named as evaluation splits."""
    version: str | None = None
    """Which copy of the data it is, where that is known."""
    parentages: dict[str, Parentage] = field(default_factory=dict, repr=False)
    """Those of the generated tasks that it has yielded, by fingerprint."""
    _read_as_held_out: set[str] = field(default_factory=set, repr=False)

    @property
    def is_evaluation(self) -> bool:
        """Whether the last part of the name says `eval` or `evaluation`."""
        return says_evaluation(re.split(r"[/\\]", self.name)[-1])

    @property
    def has_evaluation(self) -> bool:
        """Whether it is an evaluation split, or holds one."""
        return self.is_evaluation or bool(self._evaluation_puzzles)

    def holds_out(self, task: Task) -> bool:
        """Return whether a task that it has yielded is in an evaluation split, or a copy is."""
        if self.is_evaluation:
            return True
        puzzle = puzzle_fingerprint(task.puzzle)
        return puzzle in self._read_as_held_out or puzzle in self._evaluation_puzzles

    @cached_property
    def _evaluation_puzzles(self) -> set[str]:
        entries = islice(
            self.read_evaluation(), self.limit and max(self.limit, MIN_EVALUATION_READ)
        )
        good = (entry for entry in entries if isinstance(entry, GoodTask))
        return {puzzle_fingerprint(entry.task.puzzle) for entry in good if entry.held_out}

    def name_from(self, folder: Path) -> str:
        """Return the name, with a path made relative to a folder so that both can move together."""
        with suppress(ValueError):  # On Windows, another drive.
            if Path(self.name).is_absolute():
                return Path(relpath(self.name, folder)).as_posix()
        return self.name

    def __iter__(self) -> Iterator[Task]:
        return (entry.task for entry in islice(self.good_entries(), self.limit))

    def with_extra_pairs(self) -> Iterator[tuple[Task, tuple[Pair, ...]]]:
        """Yield each task with the further examples of its rule that its record holds."""
        for entry in islice(self.good_entries(), self.limit):
            pairs = []
            for number, pair in enumerate(entry.extra_pairs, 1):
                try:
                    pairs.append(parse_pair(pair, f"extra pair {number}"))
                except CorpusError as error:
                    self.bad.append(BadTask(entry.task.id, entry.place, str(error)))
            yield entry.task, tuple(pairs)

    def require_tasks(self) -> None:
        """Raise `CorpusError` now, before any work starts, if there is no good task."""
        next(self.good_entries())

    def good_entries(self) -> Iterator[GoodTask]:
        """Yield each task once, whatever the limit, and under an id that no other has."""
        self.bad = []
        copies: dict[str, tuple[str, str]] = {}
        """By id, the fingerprints of a task with its test outputs and without."""
        for entry in self.read():
            if isinstance(entry, BadTask):
                self.bad.append(entry)
                continue
            task, puzzle = entry.task, puzzle_fingerprint(entry.task.puzzle)
            if entry.held_out:
                self._read_as_held_out.add(puzzle)
            if entry.parentage:
                self.parentages[task.fingerprint] = entry.parentage
            if task.id in copies and task.fingerprint not in copies[task.id]:
                task = told_apart(task)
            if task.id not in copies:
                copies[task.id] = (task.fingerprint, puzzle)
                yield entry if task is entry.task else replace(entry, task=task)
        if not copies:
            # A task with a fault says more than a file that is about something else.
            bad = sorted(self.bad, key=lambda one: one.reason.startswith(NO_TASK))
            more = f" (and {len(bad) - 1} more skipped)" if len(bad) > 1 else ""
            raise CorpusError(f"{bad[0]}{more}" if bad else f"{self.name}: {NO_TASK}")


CorpusLike: TypeAlias = str | PathLike[str] | Corpus | Task | list[Task] | tuple[Task, ...]
TaskLike: TypeAlias = str | PathLike[str] | Task


def told_apart(task: Task) -> Task:
    """Return a task under an id of its own, for when another task already has its id."""
    return replace(task, id=f"{task.id}~{task.fingerprint[:6]}")


def open_corpus(spec: CorpusLike, limit: int | None = None) -> Corpus:
    """Return the corpus that a bundled name, a path, `hf:NAME`, `CORPUS:ID` or some tasks give."""
    corpus = _open(spec)
    if limit is None:
        return corpus
    if limit < 1:
        raise CorpusError(f"the limit should be at least 1, not {limit}")
    return replace(corpus, limit=limit, size=min(limit, corpus.size or limit))


def load_corpus(spec: CorpusLike, limit: int | None = None) -> list[Task]:
    """Return the good tasks of a corpus, all at once."""
    return list(open_corpus(spec, limit))


def load_task(spec: TaskLike) -> Task:
    """Return the task that a task file or `CORPUS:ID` names."""
    task, *others = open_corpus(spec, limit=2)
    if others:
        raise CorpusError(f"{spec} holds several tasks: name one, as in {spec}:{task.id}")
    return task


def _open(spec: CorpusLike) -> Corpus:
    if isinstance(spec, Corpus):
        return spec
    if isinstance(spec, Task | list | tuple):
        tasks = [spec] if isinstance(spec, Task) else spec
        return Corpus("python", partial(_checked, tasks), len(tasks))
    text = fspath(spec)
    if corpus := _whole(text):
        return corpus
    name = text
    while name := name.rpartition(":")[0]:  # Either part may hold a colon.
        if corpus := _whole(name):
            id = text[len(name) + 1 :]
            return replace(corpus, read=partial(_pick, corpus, id), size=1, only=id)
    names = ", ".join(bundled.SPLITS)
    raise CorpusError(f"{text}: no such file or folder, nor one of {names} or hf:NAME")


def _checked(tasks: Iterable[Task]) -> Iterator[Entry]:
    return (check_entry(task, f"task {task.id}") for task in tasks)


def _whole(spec: str) -> Corpus | None:
    if spec in bundled.SPLITS:
        size, version = len(bundled.split_ids(spec)), bundled.version_of(spec)
        return Corpus(spec, partial(bundled.read_split, spec), size, version=version)
    if spec.startswith(hub.PREFIX) and spec.count(":") == 1:
        read = partial(hub.read_dataset, spec.removeprefix(hub.PREFIX))
        return Corpus(spec, read, read_evaluation=partial(read, only_evaluation=True))
    path = Path(spec).expanduser()
    if not spec or not path.exists():
        return None
    if not (path.is_file() or path.is_dir()):
        raise CorpusError(f"{spec}: is a pipe or a device, and cannot be reread; save it to a file")
    name, read = valid_unicode(str(path.resolve())), partial(files.read_path, path)
    evaluation = partial(read, only_evaluation=True)
    return Corpus(name, read, files.count_tasks(path), read_evaluation=evaluation)


def _pick(corpus: Corpus, id: str) -> Iterator[Entry]:
    if corpus.name in bundled.SPLITS and id in bundled.split_ids(corpus.name):
        return bundled.read_split(corpus.name, [id])
    if found := next((entry for entry in corpus.good_entries() if entry.task.id == id), None):
        return iter([found])
    if bad := [entry for entry in corpus.bad if entry.id == id]:
        return iter(bad)
    raise CorpusError(f"{corpus.name} has no task {id!r}")
