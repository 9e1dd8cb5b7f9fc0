"""Deciding when something that is fitted to the whole store, such as its clusters, is fitted anew.

A fit leaves a mark in `stages`, with the number and a digest of the rows that it saw in each table.
New rows go to a table's end, so SQL alone can tell whether rows were only added since, and which.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from pydantic import TypeAdapter

from mining.common.fingerprints import fingerprint
from mining.store.connections import GRACE
from mining.store.errors import StoreError
from mining.store.rows.clusters import ExclusionRow
from mining.store.rows.programs import ChunkRow, CommentaryRow, ProgramRow, TacticRow
from mining.store.rows.retrieval import ProfileRow
from mining.store.rows.tasks import StageRow, TaskRow
from mining.store.store import Store
from mining.store.table import Change, Row

SMALL = 200
"""With fewer tasks, a fit can see for itself whether it is current, and leaves no mark."""
LARGE = 2_000
"""With fewer tasks, any change is worth a new fit."""
GROWTH = 0.1
"""A large store is fitted anew once a table has grown by this share."""

WHOLE_STORE = ""
"""The `task_id` of the marks."""

_INPUTS: Mapping[type[Row], str] = {
    TaskRow: "id, fingerprint, gives_hints",
    ProfileRow: "task_id, fingerprint, features",
    ProgramRow: "id, fingerprint, import_id, generalization",
    CommentaryRow: "id, fingerprint, import_id, flags",
    TacticRow: "id, fingerprint",
    ChunkRow: "id, fingerprint",
}
"""The tables that fits depend on, and the columns that tell the versions of a row apart."""

Counts = dict[str, int]


@dataclass(frozen=True)
class _Mark:
    conditions: str
    fitted: Counts
    """The rows that the last whole fit saw."""
    seen: Counts
    """With those that it was since extended to."""
    digest: str
    """Of the rows seen."""


_MARK = TypeAdapter(_Mark)


def keep_fitted(
    store: Store,
    stage: str,
    conditions: Callable[[], object],
    fit: Callable[[], None],
    extend: Callable[[list[str]], None] = lambda task_ids: None,
    *,
    refit: bool = False,
) -> None:
    """Call `fit`, unless nothing has changed or a large store has only grown a little.

    In that last case, `extend` gets the ids of the tasks that have new rows. A change to a row,
    to what is kept out of hints, or to the stage's own `conditions` always calls for a fit.
    """
    with store.snapshot():
        counts = store.counts(*_INPUTS)
        is_small = counts[TaskRow.table] < SMALL
        digest = "" if is_small else _digest(store, counts)
        last = None if is_small or refit else _valid_mark(store, stage, conditions)
        if last and last.seen == counts:
            return
        added = _added(store, last.seen) if last and _is_slight(last.fitted, counts) else None
    if last and added:
        extend(added)
    else:
        fit()
    if not is_small:
        fitted = last.fitted if last and added else counts
        mark = _Mark(_conditions(store, conditions), fitted, counts, digest)
        row = StageRow(WHOLE_STORE, stage, _MARK.dump_json(mark).decode())
        with suppress(StoreError):  # It only saves time, and the store may be read-only.
            store.apply(Change((row,)), wait=GRACE)


def _valid_mark(store: Store, stage: str, conditions: Callable[[], object]) -> _Mark | None:
    """Return a stage's mark, if all that it records still holds."""
    for row in store.read(StageRow, task_id=WHOLE_STORE, stage=stage):
        mark, now = _MARK.validate_json(row.fingerprint), _conditions(store, conditions)
        if mark.conditions == now and mark.digest == _digest(store, mark.seen):
            return mark
    return None


def _conditions(store: Store, own: Callable[[], object]) -> str:
    with store.snapshot():
        held_out = store.select(TaskRow, "id", gives_hints=False)
        return fingerprint(own(), store.read(ExclusionRow), held_out, list(_INPUTS.values()))


def _is_slight(before: Counts, after: Counts) -> bool:
    grown = (after[table] > (1 + GROWTH) * before[table] for table in after)
    return before[TaskRow.table] >= LARGE and not any(grown)


def _digest(store: Store, counts: Counts) -> str:
    """Return the digest of so many of the first rows of each table, whatever their order."""
    sums = (
        f"(SELECT sum(digest) FROM (SELECT hash({columns}) AS digest FROM {table.table} "
        f"ORDER BY rowid LIMIT {counts[table.table]}))"
        for table, columns in _INPUTS.items()
    )
    return fingerprint(store.sql(f"SELECT {', '.join(sums)}"))


def _added(store: Store, seen: Counts) -> list[str]:
    """Return the ids of the tasks that have rows beyond those seen."""
    queries = [
        f"(SELECT {'id' if table is TaskRow else 'task_id'} FROM {table.table} "
        f"ORDER BY rowid OFFSET {seen[table.table]})"
        for table in _INPUTS
    ]
    return sorted(id for (id,) in store.sql(" UNION ".join(queries)))
