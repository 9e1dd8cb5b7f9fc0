"""One task of a run: its attempts, and the hints and abstractions behind them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from dsl.task import Pair
from dsl.vocabulary import functions
from mining.browser.catalog import DIGITS
from mining.browser.runs import Calls, calls_of
from mining.common.sequences import grouped
from mining.store import Store
from mining.store.rows.programs import SupersededRow
from mining.store.rows.retrieval import AncestorRow
from mining.store.rows.runs import CallRow, RunTaskRow, SolutionRow
from mining.store.rows.tasks import TaskRow
from mining.store.summaries import UsedAbstraction


@dataclass(frozen=True)
class ShownHint:
    """A task that gave a hint."""

    source: str
    digest: str | None
    """Of its grids, if it is known which task its id stood for."""
    score: float | None
    reasons: Sequence[str]


@dataclass(frozen=True)
class ShownAttempt:
    """An attempt, and the stored abstractions that have a part in its program."""

    row: SolutionRow
    called: Sequence[str]
    shared: Sequence[str]
    """Those of a task that led to it, whose every DSL function its program calls too."""


@dataclass(frozen=True)
class Result:
    """One task of a run, in full."""

    task: RunTaskRow
    attempts: Sequence[ShownAttempt]
    hints: Sequence[ShownHint]
    calls: Calls


def result_examples(store: Store, run_id: str, ids: Sequence[str]) -> Iterator[tuple[str, Pair]]:
    """Yield the id of each task of a run, with the pair that stands for it in lists."""
    rows = store.select(RunTaskRow, "task_id", "train", run_id=run_id, task_id=ids)
    return ((id, Pair(**train[0])) for id, train in rows)


def full_results(
    store: Store, run_id: str, ids: Sequence[str], abstractions: Sequence[UsedAbstraction]
) -> Iterator[tuple[str, Result]]:
    """Yield the id of each task of a run, with its result."""
    with store.snapshot():
        tasks = store.read(RunTaskRow, run_id=run_id, task_id=ids)
        rows = store.read(SolutionRow, run_id=run_id, task_id=ids)
        calls = grouped("task_id", store.read(CallRow, run_id=run_id, task_id=ids))
        offered = {hint.source for task in tasks for hint in task.hints}
        known = _fingerprints(store, run_id, offered.union(*(row.hints for row in rows)))
    attempts = grouped("task_id", rows)
    for task in tasks:
        own = attempts[task.task_id]
        shown = [_with_abstractions(row, abstractions) for row in own]
        hints = _hints(task, own, known)
        yield task.task_id, Result(task, shown, hints, calls_of(calls[task.task_id]))


def _hints(
    task: RunTaskRow, attempts: Sequence[SolutionRow], known: Mapping[str, str]
) -> list[ShownHint]:
    recorded = {hint.source: hint for hint in task.hints}

    def shown(source: str) -> ShownHint:
        hint = recorded.get(source)
        fingerprint = (hint and hint.fingerprint) or known.get(source)
        why = (hint.score, hint.reasons) if hint else (None, ())
        return ShownHint(source, fingerprint and fingerprint[:DIGITS], *why)

    used = (source for attempt in attempts for source in attempt.hints)
    return [shown(source) for source in dict.fromkeys((*used, *recorded))]


def _fingerprints(store: Store, run_id: str, ids: set[str]) -> dict[str, str]:
    """Return the fingerprints of those ids that have only ever stood for one task here."""
    found = defaultdict(set)
    for id, fingerprint in (
        *store.select(TaskRow, "id", "fingerprint", id=ids),
        *store.select(SupersededRow, "task_id", "fingerprint", task_id=ids),
        *store.select(AncestorRow, "hint", "fingerprint", hint=ids),
        *store.select(RunTaskRow, "task_id", "fingerprint", run_id=run_id, task_id=ids),
    ):
        found[id].add(fingerprint)
    return {id: meanings.pop() for id, meanings in found.items() if len(meanings) == 1}


def _with_abstractions(row: SolutionRow, stored: Sequence[UsedAbstraction]) -> ShownAttempt:
    names = _called_in(row.program or "")
    called = [one.name for one in stored if one.name in names]
    shared = [
        one.name
        for one in (stored if row.hints else ())
        if one.name not in names
        and not set(row.hints).isdisjoint(one.task_ids)
        and names >= (_called_in(one.source) & functions().keys() or {one.name})
    ]
    return ShownAttempt(row, called, shared)


def _called_in(code: str) -> set[str]:
    return set(re.findall(r"(\w+)\(", code))
