"""The commands that fill a store: `build`, `learn` and `import`."""

import shlex
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mining.cli import models as m
from mining.cli import options as o
from mining.cli.exits import conclude
from mining.cli.terminal import Bars, print_json, print_skipped, print_table, say
from mining.common.defaults import DEFAULT_CORPUS, DEFAULT_DB, DEFAULT_REPAIRS
from reasoner.effort import Effort

if TYPE_CHECKING:
    from mining.building.build import BuildReport
    from mining.importing.importer import ImportReport

app = typer.Typer()

REJECTIONS_SHOWN = 30
FILES_NAMED = 8
PRODUCTIONS_SHOWN = 15


@app.command()
@o.grouped
def build(
    corpus: o.CorpusArgument = DEFAULT_CORPUS,
    db: o.Db = Path(DEFAULT_DB),
    effort: o.EffortOption = Effort.NORMAL,
    search: Annotated[bool, typer.Option(help="Search the tasks that have no program.")] = True,
    library: Annotated[bool, typer.Option(help="Use the bundled solutions.")] = True,
    patterns: Annotated[bool, typer.Option(help="Detect the patterns in each task.")] = True,
    clusters: Annotated[bool, typer.Option(help="Embed and cluster the tactics.")] = True,
    hints_from_eval: Annotated[
        bool, typer.Option("--hints-from-eval", help="Let an evaluation split give hints.")
    ] = False,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove stored tasks that have left the corpus.")
    ] = False,
    refit: Annotated[
        bool, typer.Option("--refit", help="Cluster and mine anew, however little was added.")
    ] = False,
    embedding_model: o.EmbeddingModel = None,
    workers: o.Workers = None,
    scheduler: o.Scheduler = None,
    limit: o.Limit = None,
    seed: o.Seed = None,
    as_json: o.Json = False,
    *,
    asking: m.ModelOptions,
    recomment: m.Recomment = False,
    repairs: m.Repairs = DEFAULT_REPAIRS,
    batch: m.Batch = False,
) -> None:
    """Mine a corpus into the store: scenes, patterns, programs, commentary and clusters."""
    import mining

    bars = Bars()
    with asking.opened(bars, batch=batch) as models:
        m.require_models(models, recomment=recomment)
        report = mining.build(
            corpus,
            db=db,
            effort=effort,
            search=search,
            library=library,
            patterns=patterns,
            models=models,
            recomment=recomment,
            repairs=repairs,
            hints_from_eval=hints_from_eval,
            prune=prune,
            clusters=clusters,
            refit=refit,
            embedding_model=embedding_model,
            seed=seed,
            limit=limit,
            workers=workers,
            scheduler=scheduler,
            progress=bars,
        )
    print_skipped(report.skipped, report.stopped)
    crashed = not report.solved and set(report.task_ids) <= {one.name for one in report.skipped}
    if as_json:
        shown = ("solved", "unsolved", "skipped", "stopped", "edited", "missing")
        outcome = {name: getattr(report, name) for name in shown}
        print_json(report.counts | outcome | m.models_json(models))
    elif not crashed:
        _print_build(report, db, clustered=clusters and not asking.dry_run)
    failure = "every task crashed; the same command tries them again"
    conclude(models, failure=failure if crashed else None)


@app.command()
def learn(
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="First import these generated tasks."),
    ] = None,
    db: o.Db = Path(DEFAULT_DB),
    workers: o.Workers = None,
    scheduler: o.Scheduler = None,
    as_json: o.Json = False,
) -> None:
    """Fit the search's grammar to the stored programs. `build` does this too."""
    import mining

    learning = partial(mining.learn_from, source) if source else mining.learn
    report = learning(db=db, workers=workers, scheduler=scheduler, progress=Bars())
    if as_json:
        print_json(report)
        return
    say(f"The grammar follows {report.tasks} tasks; {report.derived} programs were new.", "bold")
    if report.productions:
        say(f"\nThey use {len(report.productions)} productions. The commonest:\n")
        print_table(("production", "tasks"), [*report.productions.items()][:PRODUCTIONS_SHOWN])


@app.command("import")
def import_(
    path: Annotated[
        Path, typer.Argument(help="A file or folder of programs or prose, or an exported dataset.")
    ],
    corpus: Annotated[
        str, typer.Option("--corpus", metavar="CORPUS", help="The tasks that they are about.")
    ] = DEFAULT_CORPUS,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whom to credit. The path's name by default.")
    ] = None,
    license: Annotated[
        str | None, typer.Option(metavar="ID", help="By default, that of the nearest license file.")
    ] = None,
    written_by: Annotated[
        str | None, typer.Option(metavar="people|model", help="What kind of author it has.")
    ] = None,
    time_limit: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="CPU time a grid: 10, or 1 for a row of a table."),
    ] = None,
    db: o.Db = Path(DEFAULT_DB),
    workers: o.Workers = None,
    scheduler: o.Scheduler = None,
    limit: o.Limit = None,
    as_json: o.Json = False,
) -> None:
    """Verify and store anyone's programs, prose or commentaries, or restore an export."""
    import mining

    report = mining.import_path(
        path,
        corpus,
        db=db,
        source=source,
        license=license,
        written_by=written_by,
        time_limit=time_limit,
        limit=limit,
        workers=workers,
        scheduler=scheduler,
        progress=Bars(),
    )
    if as_json:
        print_json(report)
    elif report.restored:
        say(f"Restored {db}, with {report.accepted} programs.")
    else:
        _print_import(report, corpus, db)
    failed = report.rejected and not (report.accepted or report.duplicates)
    conclude(failure="nothing was accepted" if failed else None)


@app.command()
def imports(
    remove: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Delete all that this source, or import id, brought."),
    ] = None,
    db: o.Db = Path(DEFAULT_DB),
    as_json: o.Json = False,
) -> None:
    """List the imports with their sources and licenses, or remove one."""
    import mining

    found = mining.imports(db) if remove is None else mining.remove_import(remove, db=db)
    if as_json:
        print_json({"imports" if remove is None else "removed": found})
    elif not found:
        say("Nothing has been imported.")
    else:
        headings = ("id", "source", "license", "written by", "programs", "texts")
        rows = [
            (
                one.id,
                one.source_name + " (excluded)" * one.excluded,
                one.license,
                one.written_by,
                one.programs,
                one.commentaries,
            )
            for one in found
        ]
        print_table(headings, rows)
        if remove is not None:
            say(f"Removed. To bring the clusters up to date: {_command(['cluster'], db)}")


def _print_import(report: "ImportReport", corpus: str, db: Path) -> None:
    rejected = sum(report.rejected_by_cause.values())
    for one in report.rejected[:REJECTIONS_SHOWN]:
        say(f"Rejected {one.task_id or 'an item'} ({one.place}): {one.reason}")
    if rejected > REJECTIONS_SHOWN:
        say(f"… and {rejected - REJECTIONS_SHOWN:,} more; --json lists the first thousand.")
    if names := [Path(one).name for one in report.passed_over]:
        more = ", …" * (len(names) > FILES_NAMED)
        say(f"Passed over, with nothing to import: {', '.join(names[:FILES_NAMED])}{more}")
    say(
        f"{report.accepted:,} accepted, {report.duplicates:,} duplicate, {rejected:,} rejected.",
        "bold",
    )
    for cause, count in report.rejected_by_cause.items():
        say(f"{count:>9,} {cause}")
    if report.held_out:
        say(f"Tasks that are held out, and give no hints: {report.held_out:,}.")
    if report.accepted:
        say(f"Credited to {report.source_name}, license {report.license}, as import {report.id}.")
        say(f"Mine them with: {_command(['build', *[corpus] * (corpus != DEFAULT_CORPUS)], db)}")


def _print_build(report: "BuildReport", db: Path, clustered: bool) -> None:
    tasks = len(report.task_ids)
    origins = ", ".join(f"{count} by {origin}" for origin, count in report.solved.items())
    summary = f"{tasks - report.unsolved} of {tasks} tasks have a verified program"
    say(f"{summary} ({origins})." if origins else f"{summary}.", "bold")
    say(f"\nStored in {db}:\n")
    print_table(("table", "rows"), [row for row in report.counts.items() if row[1]])

    example = report.task_ids[0]
    say("\nTry next:")
    for arguments in (
        ["tactics" if clustered else "cluster"],
        ["show", example],
        ["hints", example],
        ["browse"],
        ["solve", "arc2/train-new", "--limit", "20", "--out", "submission.json"],
    ):
        say(f"  {_command(arguments, db)}")
    say("  arcmine score submission.json arc2/train-new --limit 20")


def _command(arguments: Sequence[str], db: Path) -> str:
    return shlex.join(
        ["arcmine", *arguments, *(() if db == Path(DEFAULT_DB) else ("--db", str(db)))]
    )
