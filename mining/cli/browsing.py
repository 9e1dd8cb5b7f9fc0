"""The `browse` command."""

from pathlib import Path
from typing import Annotated

import typer

from mining.cli import options as o
from mining.cli.terminal import Bars, print_json, remark, say
from mining.common.defaults import DEFAULT_DB, DEFAULT_PAGE_TASKS

app = typer.Typer()


@app.command()
def browse(
    db: o.Db = Path(DEFAULT_DB),
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="Write the page here, and do not open it."),
    ] = None,
    limit: Annotated[
        int, typer.Option("--limit", min=1, metavar="N", help="Show at most N tasks in full.")
    ] = DEFAULT_PAGE_TASKS,
    tasks: Annotated[
        list[str] | None,
        typer.Option("--task", metavar="ID", help="Show this task in full, whatever the limit."),
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Open the store as a web page: one HTML file that needs no network."""
    import mining

    report = mining.browse(out, db=db, limit=limit, tasks=tasks or (), progress=Bars())
    if as_json:
        print_json(report)
        return
    say(
        f"Wrote {report.path} ({report.bytes / 1e6:.1f} MB). Tasks: {report.tasks:,}, "
        f"tactics: {report.tactics:,}, clusters: {report.clusters:,}, runs: {report.runs:,}."
    )
    if report.tasks_left_out:
        remark(f"Tasks not shown in full: {report.tasks_left_out:,}. See --limit and --task.")
    if report.tactics_left_out:
        remark(f"Tactics left out: {report.tactics_left_out:,}. `arcmine tactics` searches all.")
    if out is None:
        say(f"{'Opened' if report.opened else 'Open it in a web browser:'} {report.url}")
