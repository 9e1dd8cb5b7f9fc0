"""The commands that serve a solver of the user's own: `check` and `mcp`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dsl.errors import ArcmineError
from mining.cli import options as o
from mining.cli.exits import ExitCode
from mining.cli.terminal import print_json, say
from mining.common.defaults import DEFAULT_DB

if TYPE_CHECKING:
    from mining.checking import CheckReport
    from reasoner.checking import PairResult

app = typer.Typer()


@app.command()
def check(
    task: o.TaskArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A DSL program, or any Python.")],
    entry: Annotated[
        str | None, typer.Option(metavar="NAME", help="Its function, if the file has several.")
    ] = None,
    db: o.Db = Path(DEFAULT_DB),
    as_json: o.Json = False,
) -> None:
    """Run a program on a task's training pairs, and show where it is wrong. Nothing is stored."""
    import mining

    report = mining.check(task, file, entry=entry, db=db)
    if as_json:
        print_json(vars(report) | {"pairs": list(map(_pair_json, report.pairs))})
    elif report.error:
        raise ArcmineError(f"{file}: {report.error}")
    else:
        _print_check(report)
    if not report.ok:
        raise SystemExit(ExitCode.FAILURE)


@app.command()
def mcp(db: o.Db = Path(DEFAULT_DB)) -> None:
    """Serve the store to an agent, by the Model Context Protocol on standard input and output."""
    from mining.mcp import mcp_server

    mcp_server(db).run()


def _pair_json(one: "PairResult") -> dict[str, object]:
    return {
        "ok": one.exact,
        "fault": one.fault,
        "output": one.result,
        "expected": one.pair.output,
        "wrong_cells": one.wrong_cells,
        "error": one.error,
    }


def _print_check(report: "CheckReport") -> None:
    from mining.cli.pictures import print_grids

    for number, one in enumerate(report.pairs, 1):
        say(f"Pair {number}: {one.fault or 'right'}")
        if one.result and not one.exact:
            shown = [("input", one.pair.input), ("expected", one.pair.output), ("got", one.result)]
            print_grids(shown)
    tests = zip(report.outputs, report.test_errors, strict=True)
    for number, (grid, error) in enumerate(tests, 1):
        if error:
            say(f"Test input {number}: {error}")
        elif grid and report.ok:
            print_grids([(f"output for test input {number}", grid)])
    right = sum(one.exact for one in report.pairs)
    say(f"{right} of {len(report.pairs)} training pairs reproduced.", "bold")
    for warning in report.warnings:
        say(f"But {warning}.")
