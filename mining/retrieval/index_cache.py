"""Keeping what retrieval has read from a store in the user's cache, for as long as it holds.

Reading takes about a second for every few thousand sources. The result loads in far less.
"""

import hashlib
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from mining.common import mapped_pickles
from mining.common.fingerprints import fingerprint
from mining.store import Row, Store
from mining.store.digests import digest
from mining.store.rows.abstractions import AbstractionRow, AbstractionUseRow
from mining.store.rows.clusters import ClusterRow, ExclusionRow, TacticClusterRow, ThemeRow
from mining.store.rows.programs import CommentaryRow, ProgramRow, TacticRow
from mining.store.rows.retrieval import AncestorRow, DerivationRow, ProfileRow
from mining.store.rows.tasks import TaskRow
from reasoner.files import cache_dir

Index = TypeVar("Index")

INPUTS: Mapping[type[Row], tuple[str, ...]] = {
    TaskRow: ("train", "test"),
    ProfileRow: ("features", "marks", "reduced_marks", "traits", "example"),
    ProgramRow: ("source",),
    CommentaryRow: ("blocks", "refactored_code"),
    ClusterRow: ("task_ids",),
    AbstractionUseRow: (),
    AbstractionRow: (),
    AncestorRow: (),
    DerivationRow: (),
    ExclusionRow: (),
    TacticClusterRow: (),
    TacticRow: (),
    ThemeRow: (),
}
"""The tables that an index is read from, each with the large columns that it does not read, or
that the row's fingerprint stands for."""

FEWEST_TASKS = 200
"""A smaller store is read as quickly as its index would be loaded."""
SLOW_TASKS = 5_000
STORES_KEPT = 8

log = logging.getLogger(__name__)


def cached_index(store: Store, read: Callable[[Store], Index]) -> Index:
    """Return what `read` makes of the store's `INPUTS`. Call it inside a snapshot."""
    if (tasks := store.counts(TaskRow)[TaskRow.table]) < FEWEST_TASKS:
        return read(store)
    path = cache_dir() / "indexes" / f"{fingerprint(str(store.path.resolve()))}.pickle"
    key = fingerprint(_code_digest(), digest(store, INPUTS))
    with suppress(Exception):  # It may be missing or stale, and a damaged pickle raises anything.
        return cast(Index, mapped_pickles.load(path, key))
    if tasks >= SLOW_TASKS:
        log.info("Indexing %s tasks for hints. The index is kept until they change.", f"{tasks:,}")
    index = read(store)
    with suppress(OSError):
        mapped_pickles.dump(path, key, index)
        newest_first = sorted(path.parent.glob("*.pickle"), key=lambda one: -one.stat().st_mtime)
        for old in newest_first[STORES_KEPT:]:
            old.unlink()
    return index


@cache
def _code_digest() -> str:
    """Return the digest of the code that makes an index, and defines its classes."""
    mining = Path(__file__).parents[1]
    folders = (mining / name for name in ("retrieval", "clusters", "common", "store/rows"))
    files = sorted(path for folder in folders for path in folder.rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
