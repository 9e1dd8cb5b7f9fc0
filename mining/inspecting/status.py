"""`status`: what a store holds, what was run on it, and what that cost."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from mining.common.defaults import DEFAULT_DB
from mining.common.sequences import grouped
from mining.store import FORMAT_VERSION, StoreLike, open_store
from mining.store.rows.programs import CommentaryRow, ProgramRow, RejectionRow
from mining.store.rows.runs import CallRow, RunRow
from mining.store.rows.tasks import TaskRow
from reasoner.models import Spending


@dataclass(frozen=True)
class StoreStatus:
    """A summary of a store."""

    format_version: int
    counts: dict[str, int]
    """Rows, by table."""
    corpora: dict[str, int]
    """Tasks, by the corpus that they came from."""
    solved: int
    """Tasks with a verified program."""
    programs: dict[str, int]
    """Programs, by origin."""
    commentaries: dict[str, int]
    """Commentaries, by origin."""
    rejections: dict[str, int]
    """Rejections, by stage."""
    runs: tuple[RunRow, ...]
    """Oldest first."""
    spending: Spending
    spending_by_model: dict[str, Spending]
    spending_by_run: dict[str, Spending]


def status(db: StoreLike = DEFAULT_DB) -> StoreStatus:
    """Return a summary of the store at `db`."""
    store = open_store(db)
    with store.snapshot():
        calls = store.read(CallRow)
        return StoreStatus(
            format_version=FORMAT_VERSION,
            counts=store.counts(),
            corpora=_tally(store.select(TaskRow, "corpus")),
            solved=len(set(store.select(ProgramRow, "task_id"))),
            programs=_tally(store.select(ProgramRow, "origin")),
            commentaries=_tally(store.select(CommentaryRow, "origin")),
            rejections=_tally(store.select(RejectionRow, "stage")),
            runs=tuple(sorted(store.read(RunRow), key=lambda run: run.started)),
            spending=Spending.of(row.call for row in calls),
            spending_by_model=spending_by("model", calls),
            spending_by_run=spending_by("run_id", calls),
        )


def spending_by(column: str, calls: Iterable[CallRow]) -> dict[str, Spending]:
    """Return the totals of some calls, for each value of one of their columns."""
    groups = grouped(column, calls)
    names = sorted(map(str, groups))
    return {name: Spending.of(row.call for row in groups[name]) for name in names}


def _tally(values: list[tuple[str, ...]]) -> dict[str, int]:
    return dict(Counter(value for (value,) in values).most_common())
