"""The command that makes new tasks: `generate`."""

import re
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mining.cli import models as m
from mining.cli import options as o
from mining.cli.exits import conclude
from mining.cli.terminal import Bars, print_json, print_table, remark, say
from mining.common.defaults import DEFAULT_DB

if TYPE_CHECKING:
    from mining.generating.generate import GenerateReport

app = typer.Typer()

Kind = StrEnum("Kind", ["variants", "inputs", "rules"])


def _parents(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel="Parents (repeatable)")


@app.command()
@o.grouped
def generate(
    kind: Annotated[
        Kind, typer.Option(help="Stored tasks turned and recolored, new inputs, or new programs.")
    ],
    count: Annotated[int, typer.Option(min=1, metavar="N", help="How many tasks to make.")],
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="JSON Lines. An unfinished file is continued.")
    ],
    db: o.Db = Path(DEFAULT_DB),
    task: Annotated[list[str] | None, _parents("--task", "ID", "A stored task.")] = None,
    theme: Annotated[list[str] | None, _parents("--theme", "NAME", "A theme's tasks.")] = None,
    cluster: Annotated[list[str] | None, _parents("--cluster", "NAME", "A cluster's.")] = None,
    abstraction: Annotated[
        list[str] | None, _parents("--abstraction", "NAME", "The tasks that use an abstraction.")
    ] = None,
    difficulty: Annotated[
        str, typer.Option(metavar="LOW-HIGH", help="Calls in the program, as 3-8, 10- or -4.")
    ] = "",
    max_side: Annotated[int, typer.Option(metavar="N", help="The longest side of a grid.")] = 30,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Start afresh, replacing generated tasks.")
    ] = False,
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw 50 of the tasks on an HTML page.")
    ] = None,
    seed: o.Seed = None,
    workers: o.Workers = None,
    scheduler: o.Scheduler = None,
    as_json: o.Json = False,
    *,
    asking: m.ModelOptions,
) -> None:
    """Make new tasks from the stored ones, each with a verified program."""
    import mining

    bars = Bars()
    # The models of a config file are for the one kind that can use them.
    asks = kind == "rules" or asking != m.ModelOptions()
    with asking.opened(bars) if asks else nullcontext() as models:
        report = mining.generate(
            kind.value,
            count,
            out,
            db=db,
            seed=seed or 0,
            tasks=task or (),
            themes=theme or (),
            clusters=cluster or (),
            abstractions=abstraction or (),
            difficulty=_bounds(difficulty),
            max_side=max_side,
            models=models,
            sheet=sheet,
            overwrite=overwrite,
            workers=workers,
            scheduler=scheduler,
            progress=bars,
        )
    if as_json:
        print_json(vars(report) | m.models_json(models))
    if asking.dry_run:
        return
    if not as_json:
        _print_report(report)
    if report.stopped:
        remark(f"Stopped at {report.tasks:,} of {count:,}: {report.stopped}.")
    is_failure = not (report.tasks or m.awaits_replies(models))
    conclude(models, failure="no task could be made" if is_failure else None)


def _bounds(text: str) -> tuple[int, int | None]:
    if not (found := re.fullmatch(r"(\d{0,9})(-?)(\d{0,9})", text.strip(), re.ASCII)):
        raise typer.BadParameter("write it as 3-8, 10-, -4 or 5", param_hint="--difficulty")
    low, high = found[1], found[3] if found[2] else found[1]
    return int(low or 0), int(high) if high else None


def _print_report(report: "GenerateReport") -> None:
    earlier = f", {report.resumed:,} of them from an earlier run" if report.resumed else ""
    say(f"Tasks in {report.path}: {report.tasks:,}{earlier}.", "bold")
    if report.attempts:
        share = (report.tasks - report.resumed) / report.attempts
        say(f"Parents: {report.parents:,}. Attempts: {report.attempts:,}. Yield: {share:.0%}.")
    if report.rejected:
        print_table(("rejected because", "attempts"), report.rejected.items())
