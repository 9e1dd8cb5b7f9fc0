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
from mining.store.rows.tasks import DetectionRow, StageRow, TaskRow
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
    # Patterns that are detected late rewrite a profile. They count as added detections instead.
    ProfileRow: "len(features)",
    DetectionRow: "task_id, origin, position, call, fingerprint",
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
    digest: int
    """The sum of the hashes of the rows seen."""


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
        digest = 0 if is_small else _digest(store)
        last = None if is_small or refit else _mark(store, stage, conditions)
        added = _added(store, last, counts, digest) if last else None
    if added == []:
        return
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


def _mark(store: Store, stage: str, conditions: Callable[[], object]) -> _Mark | None:
    """Return a stage's mark, if it was left under the same conditions."""
    for row in store.read(StageRow, task_id=WHOLE_STORE, stage=stage):
        with suppress(ValueError):  # Another version wrote it.
            mark = _MARK.validate_json(row.fingerprint)
            return mark if mark.conditions == _conditions(store, conditions) else None
    return None


def _conditions(store: Store, own: Callable[[], object]) -> str:
    with store.snapshot():
        held_out = store.select(TaskRow, "id", gives_hints=False)
        return fingerprint(own(), store.read(ExclusionRow), held_out, [*_INPUTS.values()])


def _digest(store: Store) -> int:
    sums = (f"SELECT sum(hash({columns})) FROM {row.table}" for row, columns in _INPUTS.items())
    return sum(part or 0 for (part,) in store.sql(" UNION ALL ".join(sums)))


def _added(store: Store, mark: _Mark, counts: Counts, digest: int) -> list[str] | None:
    """Return the ids of the tasks with rows beyond a mark, or `None` if it is time for a fit."""
    if counts == mark.seen:
        return [] if digest == mark.digest else None
    tasks = mark.fitted[TaskRow.table]
    # A store that was built without patterns has no detections to grow by a share of.
    bases = mark.fitted | {DetectionRow.table: max(tasks, mark.fitted[DetectionRow.table])}
    is_slight = (
        mark.seen[name] <= counts[name] <= mark.fitted[name] + GROWTH * bases[name]
        for name in counts
    )
    if tasks < LARGE or not all(is_slight):
        return None
    ends = (
        f"(SELECT {'id' if row is TaskRow else 'task_id'}, hash({columns}) FROM {row.table} "
        f"ORDER BY rowid DESC LIMIT {counts[row.table] - mark.seen[row.table]})"
        for row, columns in _INPUTS.items()
    )
    new = store.sql(" UNION ALL ".join(ends))
    is_intact = digest - sum(part for _, part in new) == mark.digest
    return sorted({id for id, _ in new}) if is_intact else None
