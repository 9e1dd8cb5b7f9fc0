"""Telling a new task from the evaluation tasks, and from those generated before it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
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
from mining.store.rows.tasks import TaskRow
from reasoner.files import cache_dir, write_atomically

EVALUATION_SPLITS = ("arc1/eval", "arc2/eval")


class Keys(NamedTuple):
    """A task is a copy if an earlier one has left any of the keys that it seeks."""

    sought: Sequence[int]
    left: Sequence[int]


def held_out_tasks(store: Store) -> CopyFinder:
    """Return the finder of ARC's evaluation tasks, and of those that the store holds out."""
    rows = store.select(TaskRow, "id", "fingerprint", "gives_hints", "evaluation_in")
    own = {id: version for id, version, gives_hints, holders in rows if holders or not gives_hints}
    return CopyFinder([*_evaluation_marks(), *stored_marks(store, own).values()])


def keys_of(kind: Kind, task: Task, behavior: str) -> Keys:
    """Return a task's keys, which find whatever a `CopyFinder` of the earlier tasks would.

    A variant has its parent's marks by design, so it need only differ in its cells.
    """
    if kind is Kind.VARIANTS:
        return Keys(*[[_key(task.fingerprint)]] * 2)
    pairs = [(pair.input, pair.output) for pair in task.pairs]
    forms = (_keys("exact", pairs, len(task.train)), _keys("reduced", reduced_pairs(task.train)))
    rule = [_key(behavior)] if behavior else []
    return Keys(*([*exact, *reduced, *rule] for exact, reduced in zip(*forms, strict=True)))


def _keys(form: str, pairs: Sequence[Example], train: int | None = None) -> Keys:
    """Seek one telling pair, or any two. A test input matches whatever its output."""
    sought: dict[tuple[str, int | None], float] = {}
    left: set[tuple[str, int | None]] = set()
    inputs = set()
    for at, (grid, output) in enumerate(pairs):
        mark, bits = mark_of(grid, output), information(grid)
        inputs.add(mark.input)
        left |= {("pair", mark.pair), ("input", mark.input)}
        if output and (train is None or at < train):
            sought["pair", mark.pair] = max(bits, information(output)) + AGREEMENT_BITS
        else:
            sought["input", mark.input] = bits
    telling = ((one,) for one, bits in sought.items() if bits >= TELLING_BITS or len(inputs) == 1)

    def with_twos(singles: Iterator[object], items: Sequence[object]) -> list[int]:
        return [_key(form, group) for group in (*singles, *combinations(items, 2))]

    return Keys(with_twos(telling, sorted(sought)), with_twos(zip(left), sorted(left)))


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
