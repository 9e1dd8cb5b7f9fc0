"""The `browse` command."""

import sys
from pathlib import Path
from time import sleep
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
    serve: Annotated[
        bool, typer.Option("--serve", help="Show every task in full, from a loopback server.")
    ] = False,
    port: Annotated[
        int,
        typer.Option(min=0, max=65535, metavar="N", help="For --serve.", show_default="any free"),
    ] = 0,
    as_json: o.Json = False,
) -> None:
    """Open the store as a web page: one HTML file that needs no network."""
    import mining

    if serve:
        if out:
            raise typer.BadParameter("--serve writes no file", param_hint="--out")
        _serve(db, port, as_json)
        return
    if port:
        raise typer.BadParameter("it is for --serve", param_hint="--port")
    report = mining.browse(out, db=db, limit=limit, tasks=tasks or (), progress=Bars())
    if as_json:
        print_json(report)
        return
    say(
        f"Wrote {report.path} ({report.bytes / 1e6:.1f} MB). Tasks: {report.tasks:,}, "
        f"tactics: {report.tactics:,}, clusters: {report.clusters:,}, runs: {report.runs:,}."
    )
    if report.tasks_left_out:
        remark(f"Tasks not shown in full: {report.tasks_left_out:,}. --serve shows them all.")
    if report.tactics_left_out:
        remark(f"Tactics left out: {report.tactics_left_out:,}. `arcmine tactics` searches all.")
    if out is None:
        say(f"{'Opened' if report.opened else 'Open it in a web browser:'} {report.url}")


def _serve(db: Path, port: int, as_json: bool) -> None:
    import mining
    from mining.browser.launching import launch

    with mining.serve_page(db=db, port=port) as url:
        if as_json:
            print_json({"url": url})
        else:
            say(f"Serving {url} until Ctrl-C.")
        sys.stdout.flush()
        launch(url)
        while True:
            sleep(60)
