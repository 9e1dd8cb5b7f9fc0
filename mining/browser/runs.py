"""The `solve` runs: their settings, their totals and what they cost."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from mining.browser.scores import Outcome, Scores
from mining.inspecting.status import spending_by
from mining.solving.score import ScoreReport
from mining.store import Store
from mining.store.rows.runs import CallRow, RunRow, RunTaskRow
from mining.store.rows.tasks import Parameter
from reasoner.ensemble.recipe import RECIPES
from reasoner.models import Spending, Status

MAX_RUNS = 20


@dataclass(frozen=True)
class FailedCalls:
    """Calls that ended alike, and gave no whole reply."""

    model: str
    status: Status
    detail: str
    count: int


@dataclass(frozen=True)
class Calls:
    """The model calls of a run, or of one of its tasks."""

    spending: Mapping[str, Spending]
    """By model."""
    failed: Sequence[FailedCalls]


@dataclass(frozen=True)
class RunSummary:
    """A run's totals, which cover even the results that the page has no room for."""

    id: str
    corpus: str
    status: str
    started: datetime
    settings: Sequence[Parameter]
    report: ScoreReport | None
    corpus_at_hand: bool
    outcomes: Mapping[Outcome, int]
    cpu_seconds: float
    calls: Calls


def latest_runs(store: Store) -> list[RunRow]:
    """Return the runs that the page shows, the newest first."""
    runs = store.read(RunRow, command="solve")
    return sorted(runs, key=lambda run: run.started, reverse=True)[:MAX_RUNS]


def summary_of(store: Store, run: RunRow, scores: Scores) -> RunSummary:
    """Return a run's totals."""
    outcomes = Counter(task.outcome for task in scores.tasks)
    return RunSummary(
        id=run.id,
        corpus=run.corpus,
        status=run.status,
        started=run.started,
        settings=[readable for one in run.settings for readable in _readable(one)],
        report=scores.report and replace(scores.report, per_task={}, skipped=()),
        corpus_at_hand=scores.corpus_at_hand,
        outcomes={outcome: outcomes[outcome] for outcome in Outcome if outcomes[outcome]},
        cpu_seconds=sum(one for (one,) in store.select(RunTaskRow, "cpu_seconds", run_id=run.id)),
        calls=calls_of(store.read(CallRow, run_id=run.id)),
    )


def calls_of(rows: Sequence[CallRow]) -> Calls:
    """Return the totals of some calls."""
    failed = Counter((row.model, row.status, row.detail) for row in rows if row.status != Status.OK)
    return Calls(
        spending_by("model", rows), [FailedCalls(*how, n) for how, n in failed.most_common()]
    )


def _readable(setting: Parameter) -> Iterator[Parameter]:
    """Yield a setting, or for a recipe, which is stored as its `repr`, its name and its fields."""
    if setting.name != "recipe" or not (own := _fields(setting.value)):
        yield replace(setting, name="search version") if setting.name == "search" else setting
        return
    names = (name for name, recipe in RECIPES.items() if _fields(repr(recipe)) == own)
    yield Parameter("recipe", next(names, "custom"))
    for title, value in (("recipe runs", "True"), ("recipe skips", "False")):
        yield Parameter(title, _listed(name for name in own if own[name] == value))
    amounts = (f"{name} {value}" for name, value in own.items() if value not in ("True", "False"))
    yield Parameter("recipe amounts", _listed(amounts))


def _fields(recipe: str) -> dict[str, str]:
    return dict(re.findall(r"(\w+)=(?:<[\w.]+: ')?(\w+)", recipe))


def _listed(words: Iterable[str]) -> str:
    return ", ".join(words).replace("_", " ") or "nothing"
