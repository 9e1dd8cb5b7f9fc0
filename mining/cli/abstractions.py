"""The command `abstractions`."""

from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dsl.errors import ArcmineError
from mining.cli import options as o
from mining.cli.terminal import Bars, print_json, print_table, say
from mining.common.defaults import DEFAULT_DB

if TYPE_CHECKING:
    from collections.abc import Sequence

    from reasoner.hints import Abstraction

app = typer.Typer()


@app.command()
def abstractions(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Show this one in full.")
    ] = None,
    db: o.Db = Path(DEFAULT_DB),
    limit: o.Limit = None,
    code: Annotated[bool, typer.Option("--code", help="Show each one in full.")] = False,
    as_json: o.Json = False,
) -> None:
    """List the functions mined across tasks, those that shorten the programs most first."""
    from mining import abstracting

    found = abstracting.abstractions(db=db, limit=None if name else limit, progress=Bars())
    if name:
        found = (_named(name, found),)
    if as_json:
        print_json({"abstractions": found})
    elif not found:
        say("No function shortens the DSL programs of three stored tasks. Build or import more.")
    elif name or code:
        for one in found:
            _print_in_full(one)
    else:
        rows = [(len(one.task_ids), one.name, _summary(one)) for one in found]
        print_table(("tasks", "abstraction", "returns"), rows)


def _named(name: str, found: "Sequence[Abstraction]") -> "Abstraction":
    by_name = {one.name: one for one in found}
    if name not in by_name:
        close = " or ".join(get_close_matches(name, by_name))
        raise ArcmineError(f"no abstraction is named {name!r}" + (close and f"; try {close}"))
    return by_name[name]


def _summary(abstraction: "Abstraction") -> str:
    return abstraction.docstring.partition(". ")[0].removeprefix("Return ").removesuffix(".")


def _print_in_full(abstraction: "Abstraction") -> None:
    from mining.cli.pictures import print_code

    tasks = abstraction.task_ids
    say(f"{abstraction.name} saves {abstraction.saved} operations in {len(tasks)} tasks", "bold")
    print_code(abstraction.source)
    say(f"\nThe program of {tasks[0]}, rewritten:")
    print_code(abstraction.program)
    say(f"\nThere, {abstraction.example}")
    say(f"Tasks: {', '.join(tasks)}\n")
