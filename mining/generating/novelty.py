"""Telling a new task from the evaluation tasks, and from those generated before it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from itertools import combinations
from typing import NamedTuple

from dsl.task import Task
from mining.common.fingerprints import fingerprint
from mining.corpora import open_corpus
from mining.corpora.bundled import version_of
from mining.generating.drafts import Kind
from mining.retrieval.decontamination import AGREEMENT_BITS, CopyFinder
from mining.retrieval.marks import (
    TELLING_BITS,
    Example,
    Marks,
    information,
    mark_of,
    marks_of,
    reduced_pairs,
)
from mining.retrieval.profiles import PROFILE_VERSION, stored_marks
from mining.store import Store
from mining.store.rows.retrieval import Mark
from mining.store.rows.tasks import TaskRow
from reasoner.files import cache_dir, write_atomically

EVALUATION_SPLITS = ("arc1/eval", "arc2/eval")

_Part = tuple[str, int | None]


class Keys(NamedTuple):
    """A task is a copy if an earlier one has left any of the keys that it seeks."""

    sought: Sequence[int]
    left: Sequence[int]
    marks: Sequence[int] = ()
    """What later attempts are told, for them to steer clear of this task."""


def held_out_tasks(store: Store) -> CopyFinder:
    """Return the finder of ARC's evaluation tasks, and of those that the store holds out."""
    rows = store.select(TaskRow, "id", "fingerprint", "gives_hints", "evaluation_in")
    own = {id: version for id, version, gives_hints, holders in rows if holders or not gives_hints}
    return CopyFinder([*_evaluation_marks(), *stored_marks(store, own).values()])


def keys_of(kind: Kind, task: Task, behavior: str) -> Keys:
    """Return a task's keys, which find what a `CopyFinder` of the earlier tasks would.

    A variant has its parent's marks by design, so it need only differ in its cells.
    """
    if kind is Kind.VARIANTS:
        return Keys(own := [_key(task.fingerprint)], own)
    exact, reduced = _forms(task)
    first, second = _keys("exact", exact, len(task.train)), _keys("reduced", reduced, len(reduced))
    rule = [rule_mark(behavior)] if behavior else []
    sought, left = [*first.sought, *second.sought, *rule], [*first.left, *second.left, *rule]
    return Keys(sought, left, [*pair_marks(task), *rule])


def pair_marks(task: Task) -> list[int]:
    """Return the marks of a task's inputs, and of its training pairs in reduced form."""
    exact, reduced = (form.values() for form in _forms(task))
    return [*(one.input for one in exact), *(one.pair for one in reduced if one.pair)]


def rule_mark(behavior: str) -> int:
    """Return the mark of a new rule."""
    return _key(behavior)


def is_among(task: Task, finder: CopyFinder) -> bool:
    """Return whether a task is a copy of any that a finder knows."""
    marks = Marks(*(tuple(form.values()) for form in _forms(task)))
    return finder.has_any_input(marks) and bool(finder.copies_of(task.puzzle))


@lru_cache(maxsize=16)
def _forms(task: Task) -> list[dict[Example, Mark]]:
    """Return the mark of each pair as it is, and of each training pair in reduced form."""
    exact: list[Example] = [(pair.input, pair.output) for pair in task.pairs]
    return [{one: mark_of(*one) for one in form} for form in (exact, reduced_pairs(task.train))]


def _keys(form: str, marks: Mapping[Example, Mark], train: int) -> Keys:
    """Seek one telling pair, or any two. A test input matches whatever its output."""
    bits: dict[_Part, float] = {}
    for at, ((grid, output), mark) in enumerate(marks.items()):
        if output and at < train:
            bits["pair", mark.pair] = max(map(information, (grid, output))) + AGREEMENT_BITS
        else:
            bits["input", mark.input] = information(grid)
    is_whole = len({mark.input for mark in marks.values()}) == 1
    telling = [part for part in bits if bits[part] >= TELLING_BITS or is_whole]
    left = {part for one in marks.values() for part in (("pair", one.pair), ("input", one.input))}

    def keys(singles: Iterable[_Part], parts: Iterable[_Part]) -> list[int]:
        return [_key(form, group) for group in (*zip(singles), *combinations(sorted(parts), 2))]

    return Keys(keys(telling, bits), keys(left, left))


def _key(*parts: object) -> int:
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest(), signed=True)


def _evaluation_marks() -> list[Marks]:
    """Return the digests of ARC's evaluation tasks, from the cache if they are there."""
    version = fingerprint(PROFILE_VERSION, *map(version_of, EVALUATION_SPLITS))
    path = cache_dir() / f"evaluation-marks-{version}.txt"
    with suppress(OSError, ValueError):
        if cached := list(map(Marks.from_text, path.read_text("ascii").splitlines())):
            return cached
    marks = [marks_of(task) for split in EVALUATION_SPLITS for task in open_corpus(split)]
    with suppress(OSError):
        write_atomically(path, "\n".join(one.as_text() for one in marks))
    return marks
