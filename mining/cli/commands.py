"""The Typer application, and how its errors become messages and exit codes."""

import io
import logging
import os
import sys
from typing import Annotated

import typer

from dsl.errors import ArcmineError
from mining.cli import (
    abstractions,
    agents,
    browsing,
    building,
    exporting,
    generating,
    hints,
    inspecting,
    solving,
    tactics,
)
from mining.cli.exits import ExitCode
from mining.cli.terminal import LogHandler, complain

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    building,
    solving,
    tactics,
    abstractions,
    hints,
    inspecting,
    generating,
    exporting,
    browsing,
    agents,
):
    app.add_typer(module.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        print(f"arcmine {metadata.version('arcmine')}")
        raise typer.Exit


@app.callback()
def arcmine(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Mine reusable abstractions from ARC tasks, and solve new tasks with them."""


def run(arguments: list[str] | None) -> None:
    """Run a command. An error caused by bad input becomes one line."""
    for logger in map(logging.getLogger, ("mining", "reasoner")):
        logger.handlers, logger.level, logger.propagate = [LogHandler()], logging.INFO, False
    if isinstance(sys.stdout, io.TextIOWrapper):  # Its encoding may lack a task's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="arcmine")
    except BrokenPipeError:  # The reader, `head` say, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ArcmineError, OSError) as error:
        from reasoner.models import AwaitingReplies

        complain(str(error))
        sys.exit(ExitCode.WAITING if isinstance(error, AwaitingReplies) else ExitCode.FAILURE)
