"""Exit codes. This module loads before Ctrl-C is handled, so it imports next to nothing."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reasoner.models import Models


class ExitCode(IntEnum):
    """How a command ends, other than well. Typer gives 2 for a misused option."""

    FAILURE = 1
    WAITING = 3
    INTERRUPTED = 130


def conclude(models: "Models | None" = None, *, failure: str | None = None) -> None:
    """End a command that has printed its report: as a `failure`, or as waiting for replies."""
    from dsl.errors import ArcmineError
    from mining.cli.models import awaits_replies

    if failure:
        raise ArcmineError(failure)
    if awaits_replies(models):
        raise SystemExit(ExitCode.WAITING)


@contextmanager
def exit_on_interrupt() -> Iterator[None]:
    """Exit with 130 after Ctrl-C, whatever became of the `KeyboardInterrupt`.

    Extension modules turn it into errors of their own: DuckDB in a commit, numpy while it loads.
    """
    heard = threading.Event()

    def hear(*_: object) -> None:
        heard.set()
        raise KeyboardInterrupt

    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield  # The signal is ignored, or is someone else's to handle.
        return
    signal.signal(signal.SIGINT, hear)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if heard.is_set():
            raise SystemExit(ExitCode.INTERRUPTED) from None
