"""The bundled library: a four-part commentary for each ARC-AGI-1 training task."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from dsl.task import Task
from dsl.types import Grid
from mining.corpora import load_corpus

__all__ = ["CORPUS", "library_folder", "library_text"]

CORPUS = "arc1/train"


@cache
def library_folder() -> Path:
    """Return the folder of `<task id>.md` files: inside a wheel, or at the top of a checkout."""
    here = Path(__file__).parent
    packaged = here / "data" / "arc1-train"
    return packaged if packaged.is_dir() else here.parents[1] / "datasets" / "arc1-train"


def library_text(task: Task) -> str | None:
    """Return the library's Markdown for `task`, whatever its id and the order of its pairs."""
    for covered in _tasks_by_inputs().get(_inputs(task), ()):
        path = library_folder() / f"{covered.id}.md"
        if set(task.pairs) <= set(covered.pairs) and path.is_file():
            return path.read_text(encoding="utf-8")
    return None


@cache
def _tasks_by_inputs() -> Mapping[frozenset[Grid], list[Task]]:
    index = defaultdict(list)
    for task in load_corpus(CORPUS):
        index[_inputs(task)].append(task)
    return index


def _inputs(task: Task) -> frozenset[Grid]:
    return frozenset(task.puzzle.inputs)
