"""Comparing ways of solving on the same tasks. Each row is a `solve` run, and resumes like one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from dsl.errors import ArcmineError
from mining.common.defaults import DEFAULT_DB
from mining.common.progress import SILENT, Labelled, Progress
from mining.corpora import CorpusError, open_corpus
from mining.corpora.corpus import CorpusLike
from mining.runs import Skipped
from mining.solving.searching import HintMode
from mining.solving.solve import SolveReport, solve
from mining.store import Store, StoreLike, open_store
from mining.store.rows.runs import CallRow
from reasoner.effort import Effort
from reasoner.ensemble import ABLATIONS, RECIPES, Recipe
from reasoner.models import Models
from reasoner.scoring import Percent, mean_score, paired_lift, task_score


@dataclass(frozen=True)
class Configuration:
    """One way of solving."""

    hints: HintMode
    recipe: Recipe | None = None
    """The model solvers to run, or `None` for the key-free search alone."""
    share: float = 1.0
    """The part of the effort that it gets."""


KEY_FREE = {
    "no-hints": Configuration(HintMode.NONE),
    "hints": Configuration(HintMode.RETRIEVED),
    "random-hints": Configuration(HintMode.RANDOM),
}
ONE_MECHANISM = {
    "grammar-only": Configuration(HintMode.GRAMMAR),
    "programs-only": Configuration(HintMode.PROGRAMS),
}
AT_HALF_EFFORT = {
    "hints-half-effort": Configuration(HintMode.RETRIEVED, share=0.5),
    "no-hints-half-effort": Configuration(HintMode.NONE, share=0.5),
}
WITH_MODELS = {
    name: Configuration(HintMode.RETRIEVED if recipe.retrieved_hints else HintMode.NONE, recipe)
    for name, recipe in RECIPES.items()
}
ROWS = KEY_FREE | ONE_MECHANISM | AT_HALF_EFFORT | WITH_MODELS


@dataclass(frozen=True)
class AblationRow:
    """How one configuration did."""

    name: str
    score: Percent
    lift: Percent | None
    """Points gained over the first row, task by task."""
    fitted: int
    """Tasks answered by a program that reproduces their training pairs."""
    misled: int
    """Those of them that scored nothing."""
    cpu_seconds: float
    """Of retrieval and search, per task."""
    calls: int
    cost: float
    """In US dollars. Like `calls`, what the row would take alone, though rows share replies."""
    withheld: int
    unfinished: int
    run_id: str


@dataclass(frozen=True)
class AblationReport:
    """Several configurations on one corpus."""

    tasks: int
    rows: tuple[AblationRow, ...]
    skipped: tuple[Skipped, ...] = ()
    stopped: str | None = None
    all_crashed: bool = False
    """Whether every task crashed in some row, whose score then means nothing."""


def ablate(
    corpus: CorpusLike,
    *,
    rows: Sequence[str] | None = None,
    db: StoreLike = DEFAULT_DB,
    hints_from: StoreLike | None = None,
    effort: Effort | str = Effort.NORMAL,
    models: Models | None = None,
    seed: int = 0,
    limit: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> AblationReport:
    """Solve a corpus in each of the named ways, and score them against the first.

    By default the rows are hints off, on and random; with `models`, those of the reasoner paper's
    Tables 2 and 3, and the full ensemble with and without each kind of hint.
    """
    chosen, tasks = _configurations(rows, models), open_corpus(corpus, limit)
    if not any(any(task.test_outputs) for task in tasks):
        raise CorpusError(f"{tasks.name}: has no test outputs to score against")
    reports = {
        name: solve(
            tasks,
            db=db,
            hints=configuration.hints,
            hints_from=hints_from,
            effort=effort,
            share=configuration.share,
            models=models if configuration.recipe else None,
            recipe=configuration.recipe,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            progress=Labelled(progress, name),
        )
        for name, configuration in chosen.items()
    }
    store, first = open_store(db), next(iter(reports.values()))
    return AblationReport(
        tasks=len(_scores(first)),
        rows=tuple(_row(name, report, first, store) for name, report in reports.items()),
        skipped=tuple(dict.fromkeys(one for report in reports.values() for one in report.skipped)),
        stopped=next((report.stopped for report in reports.values() if report.stopped), None),
        all_crashed=any(one.crashed == len(one.results) for one in reports.values()),
    )


def _configurations(
    names: Sequence[str] | None, models: Models | None
) -> Mapping[str, Configuration]:
    if not names:
        return {name: ROWS[name] for name in ABLATIONS} if models else KEY_FREE
    for name in names:
        if name not in ROWS:
            raise ArcmineError(f"there is no row {name!r}; choose from {', '.join(ROWS)}")
        if name in WITH_MODELS and not models:
            raise ArcmineError(f"the row {name!r} needs --model")
    return {name: ROWS[name] for name in names}


def _scores(report: SolveReport) -> list[float]:
    answers = {result.task.id: result.task.test_outputs for result in report.results}
    return [
        task_score(grids, answers[id])
        for id, grids in report.submission.items()
        if any(answers[id])
    ]


def _row(name: str, report: SolveReport, first: SolveReport, store: Store) -> AblationRow:
    ids = [result.task.id for result in report.results]
    calls = store.select(CallRow, "request", "full_cost", run_id=report.run_id, task_id=ids)
    prices = dict(calls)
    scored = (result for result in report.results if any(result.task.test_outputs))
    fits = [score for result, score in zip(scored, _scores(report), strict=True) if result.verified]
    return AblationRow(
        name=name,
        score=mean_score(_scores(report)),
        lift=None if report is first else paired_lift(_scores(report), _scores(first)),
        fitted=len(fits),
        misled=fits.count(0),
        cpu_seconds=fmean(result.cpu_seconds for result in report.results),
        calls=len(prices),
        cost=sum(price or 0.0 for price in prices.values()),
        withheld=report.withheld,
        unfinished=sum(not result.finished for result in report.results),
        run_id=report.run_id,
    )
