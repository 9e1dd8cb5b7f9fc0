"""Which tasks go into the page, so that its size is bounded however large the store."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from zlib import crc32

from mining.browser.errors import BrowserError
from mining.store import Store
from mining.store.rows.programs import TacticRow
from mining.store.rows.tasks import TaskRow

MAX_TACTICS = 60_000


@dataclass(frozen=True)
class Selection:
    """The tasks that the page has room for, in order of id, and what it leaves out."""

    in_full: tuple[str, ...]
    listed: tuple[str, ...]
    """The tasks whose tactics are on the map and in the list."""
    tactics: int
    tasks_left_out: int
    tactics_left_out: int


def select_tasks(
    store: Store, limit: int, wanted: Sequence[str] = (), examples: Iterable[str] = ()
) -> Selection:
    """Return the `wanted` tasks, then the `examples`, then a sample with the generated last."""
    if limit < 1:
        raise BrowserError(f"limit must be at least 1, not {limit}")
    stored = dict(store.select(TaskRow, "id", "parents"))
    generated = {id for id, parents in stored.items() if parents}
    asked = set(wanted)
    if unknown := asked - stored.keys():
        raise BrowserError(f"the task {min(unknown)!r} is not in the store")
    tactics = Counter(id for (id,) in store.select(TacticRow, "task_id"))
    exemplars = set(examples)

    def standing(id: str) -> tuple[object, ...]:
        # A digest, so that the sample does not favor the corpus whose ids sort first.
        lacks = (id not in asked, id not in exemplars, id in generated, id not in tactics)
        return *lacks, crc32(id.encode()), id

    in_full = sorted(stored, key=standing)[: max(limit, len(asked))]
    queue = sorted(tactics, key=standing)
    totals = accumulate(tactics[id] for id in queue)
    listed = [id for id, total in zip(queue, totals, strict=True) if total <= MAX_TACTICS]
    kept = sum(tactics[id] for id in listed)
    left_out = (len(stored) - len(in_full), tactics.total() - kept)
    return Selection(tuple(sorted(in_full)), tuple(sorted(listed)), kept, *left_out)
