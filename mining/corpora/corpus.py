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

from dsl.task import Task
from mining.common.textfiles import files_below, valid_unicode
from mining.corpora import bundled, files, hub
from mining.corpora.entries import BadTask, CorpusError, Entry, says_evaluation
from mining.corpora.parsing import check_entry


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

    @property
    def is_evaluation(self) -> bool:
        """Whether the last part of the name says `eval` or `evaluation`."""
        return says_evaluation(re.split(r"[/\\]", self.name)[-1])

    @property
    def has_evaluation(self) -> bool:
        """Whether it is an evaluation split, or holds one."""
        return self.is_evaluation or bool(self._evaluation_fingerprints)

    def holds_out(self, task: Task) -> bool:
        """Return whether one of its tasks belongs to an evaluation split."""
        return self.is_evaluation or task.fingerprint in self._evaluation_fingerprints

    @cached_property
    def _evaluation_fingerprints(self) -> set[str]:
        return {entry.fingerprint for entry in self.read_evaluation() if isinstance(entry, Task)}

    def name_from(self, folder: Path) -> str:
        """Return the name, with a path made relative to a folder so that both can move together."""
        with suppress(ValueError):  # On Windows, another drive.
            if Path(self.name).is_absolute():
                return Path(relpath(self.name, folder)).as_posix()
        return self.name

    def __iter__(self) -> Iterator[Task]:
        return islice(self._tasks(), self.limit)

    def require_tasks(self) -> None:
        """Raise `CorpusError` now, before any work starts, if there is no good task."""
        next(self._tasks())

    def _tasks(self) -> Iterator[Task]:
        self.bad = []
        fingerprints: dict[str, str] = {}
        for entry in self.read():
            if isinstance(entry, BadTask):
                self.bad.append(entry)
                continue
            if fingerprints.get(entry.id, entry.fingerprint) != entry.fingerprint:
                entry = told_apart(entry)
            if entry.id not in fingerprints:
                fingerprints[entry.id] = entry.fingerprint
                yield entry
        if not fingerprints:
            more = f" (and {len(self.bad) - 1} more bad tasks)" if len(self.bad) > 1 else ""
            nothing = f"{self.name}: holds no ARC task (an object with 'train' and 'test' pairs)"
            raise CorpusError(f"{self.bad[0]}{more}" if self.bad else nothing)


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
        return Corpus(spec, partial(bundled.read_split, spec), len(bundled.split_ids(spec)))
    if spec.startswith(hub.PREFIX) and spec.count(":") == 1:
        return _dataset(spec, spec.removeprefix(hub.PREFIX))
    path = Path(spec).expanduser()
    if not spec or not path.exists():
        return None
    if not (path.is_file() or path.is_dir()):
        raise CorpusError(f"{spec}: is a pipe or a device, and cannot be reread; save it to a file")
    name = valid_unicode(str(path.resolve()))
    if hub.is_local_dataset(path):
        return _dataset(name, str(path))
    if path.is_dir():
        size = len(files_below(path, files.SUFFIXES))
        evaluation = partial(files.read_evaluation, path)
        return Corpus(name, partial(files.read_folder, path), size, read_evaluation=evaluation)
    return Corpus(name, partial(files.read_file, path))


def _dataset(name: str, spec: str) -> Corpus:
    read = partial(hub.read_dataset, spec)
    return Corpus(name, read, read_evaluation=partial(read, only_evaluation=True))


def _pick(corpus: Corpus, id: str) -> Iterator[Entry]:
    if corpus.name in bundled.SPLITS and id in bundled.split_ids(corpus.name):
        return bundled.read_split(corpus.name, [id])
    if task := next((task for task in corpus if task.id == id), None):
        return iter([task])
    if bad := [entry for entry in corpus.bad if entry.id == id]:
        return iter(bad)
    raise CorpusError(f"{corpus.name} has no task {id!r}")
