"""The `arcmine` command. Each command parses arguments, calls the Python API and prints.

Commands import the API only when they run, which keeps `--help` instant.
"""

from mining.cli.exits import exit_on_interrupt


def main(arguments: list[str] | None = None) -> None:
    """Run a command, and exit with its code."""
    with exit_on_interrupt():
        from mining.cli.commands import run

        run(arguments)
