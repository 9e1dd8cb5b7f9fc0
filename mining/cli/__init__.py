"""The `arcmine` command. Each command parses arguments, calls the Python API and prints.

Commands import the API only when they run, which keeps `--help` instant.
"""

import atexit
import gc

from mining.cli.exits import exit_on_interrupt


def main(arguments: list[str] | None = None) -> None:
    """Run a command, and exit with its code."""
    gc.set_threshold(500_000)  # Imports and jobs make millions of small objects, and few cycles.
    atexit.register(gc.freeze)  # Nor need the interpreter search them all as it ends.
    with exit_on_interrupt():
        from mining.cli.commands import run

        run(arguments)
