"""The bundled library: a four-part commentary for each ARC-AGI training task that it covers."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path

from dsl.task import Task
from dsl.types import Grid
from mining.common.defaults import DEFAULT_CORPUS
from mining.corpora import Corpus, open_corpus
from mining.corpora.bundled import split_ids
from mining.corpora.corpus import CorpusLike

__all__ = [
    "SPLITS",
    "library_files",
    "library_folder",
    "library_text",
    "open_source",
    "source_name",
]

SPLITS = tuple(DEFAULT_CORPUS.split("+"))
"""The splits that the library covers, which together are the default corpus."""


@cache
def library_folder(split: str) -> Path:
    """Return a split's folder of `<task id>.md` files: in a wheel, or at the top of a checkout."""
    here = Path(__file__).parent
    root = here / "data" if (here / "data").is_dir() else here.parents[1] / "datasets"
    return root / split.replace("/", "-")


@cache
def library_files() -> Mapping[str, Path]:
    """Return the file of each task, by its id."""
    return {id: library_folder(split) / f"{id}.md" for id, split in _splits_by_id().items()}


def library_text(task: Task) -> str | None:
    """Return the library's Markdown for `task`, whatever its id and the order of its pairs."""
    for covered in _tasks_by_inputs().get(_inputs(task), ()):
        path = library_files()[covered.id]
        if set(task.pairs) <= set(covered.pairs) and path.is_file():
            return path.read_text(encoding="utf-8")
    return None


def open_source(corpus: CorpusLike = DEFAULT_CORPUS, limit: int | None = None) -> Corpus:
    """Return what `open_corpus` does or, for the default corpus, all the library's tasks."""
    if corpus == DEFAULT_CORPUS:
        splits = list(map(open_corpus, SPLITS))
        corpus = replace(
            splits[0],
            name=DEFAULT_CORPUS,
            read=lambda: chain.from_iterable(split.read() for split in splits),
            version=None,
            size=len(_splits_by_id()),
        )
    return open_corpus(corpus, limit)


def source_name(corpus: Corpus, task: Task, folder: Path) -> str:
    """Return the name of a task's corpus in a store in `folder`: for the default one, its split."""
    return _splits_by_id()[task.id] if corpus.name == DEFAULT_CORPUS else corpus.name_from(folder)


@cache
def _splits_by_id() -> Mapping[str, str]:
    return {id: split for split in SPLITS for id in split_ids(split)}


@cache
def _tasks_by_inputs() -> Mapping[frozenset[Grid], list[Task]]:
    index = defaultdict(list)
    for task in open_source():
        index[_inputs(task)].append(task)
    return index


def _inputs(task: Task) -> frozenset[Grid]:
    return frozenset(task.puzzle.inputs)
