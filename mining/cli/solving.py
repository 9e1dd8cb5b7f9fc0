"""The commands that answer tasks and judge the answers: `solve`, `score` and `ablate`."""

import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mining.cli import models as m
from mining.cli import options as o
from mining.cli.exits import conclude
from mining.cli.terminal import Bars, print_json, print_skipped, print_table, say
from mining.common.defaults import DEFAULT_DB
from reasoner.effort import Effort

if TYPE_CHECKING:
    from mining.solving.ablate import AblationReport
    from mining.solving.results import TaskResult
    from mining.solving.solve import SolveReport

app = typer.Typer()

ALL_CRASHED = "every task crashed; the same command tries them again"

HintsFrom = Annotated[
    Path | None,
    typer.Option("--hints-from", metavar="FILE", help="Take hints from this store, unchanged."),
]


@app.command()
@o.grouped
def solve(
    corpus: o.CorpusArgument,
    out: Annotated[
        Path, typer.Option("--out", metavar="FILE", help="The submission, in Kaggle's format.")
    ] = Path("submission.json"),
    db: o.Db = Path(DEFAULT_DB),
    hints: Annotated[bool, typer.Option(help="Retrieve hints from the store.")] = True,
    hints_from: HintsFrom = None,
    effort: o.EffortOption = Effort.NORMAL,
    time_limit: Annotated[
        float | None,
        typer.Option(min=0, metavar="SECONDS", help="Wall-clock time for all tasks together."),
    ] = None,
    workers: o.Workers = None,
    scheduler: o.Scheduler = None,
    limit: o.Limit = None,
    seed: o.Seed = None,
    as_json: o.Json = False,
    *,
    asking: m.ModelOptions,
    recipe: m.RecipeName = None,
    samples: m.Samples = None,
) -> None:
    """Make two attempts at every test input, and write them as a submission."""
    started = time.monotonic()
    from mining import solve
    from reasoner.ensemble import Recipe, recipe_named

    chosen = recipe_named(recipe) if recipe else Recipe()
    bars = Bars()
    with asking.opened(bars) as models:
        m.require_models(models, recipe=recipe, samples=samples)
        if time_limit is not None:  # Loading the library and the models took some of it.
            time_limit = max(time_limit - (time.monotonic() - started), 0)
        report = solve(
            corpus,
            None if asking.dry_run else out,
            db=db,
            hints=hints,
            hints_from=hints_from,
            effort=effort,
            models=models,
            recipe=replace(chosen, samples=samples or chosen.samples),
            time_limit=time_limit,
            seed=seed or 0,
            limit=limit,
            workers=workers,
            scheduler=scheduler,
            progress=bars,
        )
    print_skipped(report.skipped, report.stopped)
    if as_json:
        print_json(_solve_json(report) | m.models_json(models))
    else:
        _print_solve(report, None if asking.dry_run else out)
    conclude(models, failure=ALL_CRASHED if report.crashed == len(report.results) else None)


@app.command()
def score(
    file: Annotated[Path, typer.Argument(help="Kaggle's JSON or CSV, or a folder of attempts.")],
    corpus: o.CorpusArgument,
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A submission to measure the lift over.")
    ] = None,
    limit: o.Limit = None,
    as_json: o.Json = False,
    # Unused, but scripts pass it to every command.
    db: Annotated[Path | None, typer.Option(hidden=True)] = None,
) -> None:
    """Give a submission its official pass@2 score."""
    import mining

    report = mining.score(file, corpus, against=against, limit=limit)
    print_skipped(report.skipped)
    if as_json:
        print_json(report)
        return
    low, high = report.interval
    say(f"{report.score:.2f}% (95% interval {low:.1f} to {high:.1f}) on {report.corpus}", "bold")
    say(f"{report.solved} of {report.tasks} tasks fully solved; {report.missing} not submitted.")
    if report.lift_interval:
        low, high = report.lift_interval
        lift = f"{report.lift:+.2f} points (95% interval {low:+.1f} to {high:+.1f})"
        say(f"Lift: {lift} over {against}, which scores {report.baseline:.2f}%.", "bold")
    version = f"{report.version}, " if report.version else ""
    say(f"Data: {version}{report.test_outputs} test outputs, fingerprint {report.fingerprint}.")


@app.command()
@o.grouped
def ablate(
    corpus: o.CorpusArgument,
    rows: Annotated[
        list[str] | None,
        typer.Option("--row", metavar="NAME", help="Run just this row; repeatable."),
    ] = None,
    db: o.Db = Path(DEFAULT_DB),
    hints_from: HintsFrom = None,
    effort: o.EffortOption = Effort.NORMAL,
    workers: o.Workers = None,
    scheduler: o.Scheduler = None,
    limit: o.Limit = None,
    seed: o.Seed = None,
    as_json: o.Json = False,
    *,
    asking: m.ModelOptions,
) -> None:
    """Compare hints on, off and random; with a model, the rows of the reasoner paper's tables."""
    import mining

    bars = Bars()
    with asking.opened(bars) as models:
        report = mining.ablate(
            corpus,
            rows=rows,
            db=db,
            hints_from=hints_from,
            effort=effort,
            models=models,
            seed=seed or 0,
            limit=limit,
            workers=workers,
            scheduler=scheduler,
            progress=bars,
        )
    print_skipped(report.skipped, report.stopped)
    if as_json:
        print_json(vars(report) | m.models_json(models))
    else:
        _print_ablation(report)
    conclude(models, failure=ALL_CRASHED if report.all_crashed else None)


def _print_ablation(report: "AblationReport") -> None:
    print_table(
        ("row", "score (95%)", "lift (95%)", "CPU s", "calls", "cost", "withheld"),
        [
            (
                row.name + "*" * bool(row.unfinished),
                row.score,
                row.lift or "",
                round(row.cpu_seconds, 2),
                row.calls,
                f"${row.cost:.2f}",
                row.withheld,
            )
            for row in report.rows
        ],
    )
    say(f"\n{report.tasks} tasks. Lift is paired, over the first row; CPU seconds are per task.")
    if any(row.unfinished for row in report.rows):
        say("* Some tasks are unfinished, and count with their best answers so far.")


def _solve_json(report: "SolveReport") -> dict[str, object]:
    return {
        "run_id": report.run_id,
        "tasks": len(report.results),
        "verified": sum(result.verified for result in report.results),
        "trusted": sum(result.convincing for result in report.results),
        "unfinished": sum(not result.finished for result in report.results),
        "hint_sources": report.hint_sources,
        "withheld": report.withheld,
        "skipped": report.skipped,
        "stopped": report.stopped,
        "attempts": {
            result.task.id: [
                [vars(one) | {"program": one.program and one.program.source} for one in attempts]
                for attempts in result.attempts
            ]
            for result in report.results
        },
    }


def _print_solve(report: "SolveReport", written: Path | None) -> None:
    if len(report.results) == 1:
        _print_result(report.results[0])
    verified, tasks = sum(result.verified for result in report.results), len(report.results)
    say(f"{verified} of {tasks} tasks answered by a program that fits the training pairs.", "bold")
    if trusted := sum(result.convincing for result in report.results):
        say(f"Trusted, as unlikely to fit by chance: {trusted}.")
    if report.hint_sources:
        withheld = f"{report.withheld} withheld as copies of the task being solved"
        say(f"Hints were drawn from {report.hint_sources} stored tasks; {withheld}.")
    if unfinished := sum(not result.finished for result in report.results):
        say(f"Unfinished: {unfinished} of {tasks}. The same command takes them up again.")
    if written:
        say(f"Wrote {written}.")


def _print_result(result: "TaskResult") -> None:
    from mining.cli.pictures import print_code, print_grids

    for test, attempts in enumerate(result.attempts):
        grids = [(f"attempt {number}", one.grid) for number, one in enumerate(attempts, 1)]
        print_grids([(f"test {test + 1}", result.task.test_inputs[test]), *grids])
        for number, attempt in enumerate(attempts, 1):
            standing = "fits every training pair" if attempt.verified else "unverified"
            standing += f", confidence {attempt.confidence:.0%}" * bool(attempt.confidence)
            hints = f"; from the hints of {', '.join(attempt.hints)}" if attempt.hints else ""
            say(f"\nAttempt {number}: solver {attempt.solver}, {standing}{hints}", "bold")
            if attempt.program:
                print_code(attempt.program.source)
        say()
    say(f"Pattern hints: {', '.join(result.patterns) or 'none'}")
    say("Retrieved hints:" if result.hints else "Retrieved hints: none")
    for hint in result.hints:
        say(f"  {hint.source}: {'; '.join(hint.reasons)}")
    say()
