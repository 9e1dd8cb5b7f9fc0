"""Printing. Results go to standard output, all else to standard error, and text stays text."""

import dataclasses
import json
import logging
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, Any

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mining.common.progress import Progress, Tick

if TYPE_CHECKING:
    from mining.runs import Skipped

SKIPPED_SHOWN = 20

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Return text with anything that a terminal would obey spelled out instead."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


class _PlainConsole(Console):
    """A console on which no string is markup, nor a command to the terminal."""

    def __init__(self, stderr: bool = False) -> None:
        super().__init__(stderr=stderr, markup=False, emoji=False, highlight=False)

    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(plain(text), **options)


out = _PlainConsole()
err = _PlainConsole(stderr=True)


def say(text: str = "", style: str = "") -> None:
    """Print a line of a result, leaving any wrapping to the terminal."""
    out.print(text, style=style, soft_wrap=True)


def remark(text: str) -> None:
    """Print a line that is no part of the result."""
    err.print(text, soft_wrap=True)


def complain(text: str) -> None:
    """Print an error, on one line."""
    err.print(f"error: {' '.join(text.splitlines())}", style="red", soft_wrap=True)


def print_skipped(skipped: Sequence["Skipped"], stopped: str | None = None) -> None:
    """List what a command had to leave out, and why it stopped short if it did."""
    for one in skipped[:SKIPPED_SHOWN]:
        remark(f"Skipped {one.name}: {one.reason}")
    if len(skipped) > SKIPPED_SHOWN:
        remark(f"Skipped {len(skipped) - SKIPPED_SHOWN} more, which --json lists.")
    if stopped:
        remark(f"Stopped asking models: {stopped}. Run the same command again to go on.")


def print_json(value: object) -> None:
    """Print a result as JSON, with records as objects."""

    def spell(item: Any) -> object:
        if dataclasses.is_dataclass(item):
            return {field.name: getattr(item, field.name) for field in dataclasses.fields(item)}
        return str(item)

    print(json.dumps(value, default=spell))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print rows under headings, with columns of numbers set right."""
    rows = list(rows)
    table = Table(box=SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column, heading in enumerate(headings):
        numeric = all(isinstance(row[column], int | float) for row in rows)
        table.add_column(heading, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row))
    out.print(table)


class LogHandler(logging.Handler):
    """Shows the library's remarks above any progress bar."""

    def emit(self, record: logging.LogRecord) -> None:
        remark(record.getMessage())


class Bars(Progress):
    """Progress bars on a terminal; in a log, a line now and then."""

    LOG_SECONDS = 30

    def __init__(self) -> None:
        self._note = ""
        self._redraw: Callable[[], None] = lambda: None

    def show(self, note: str) -> None:
        """Put a note, such as the spending so far, beside the bar."""
        self._note = plain(note)
        self._redraw()

    def counting(self, label: str, total: int | None = None) -> AbstractContextManager[Tick]:
        return (self._drawn if err.is_terminal else self._logged)(label, total)

    @contextmanager
    def _drawn(self, label: str, total: int | None) -> Iterator[Tick]:
        from rich import progress

        columns = (
            progress.TextColumn(label, markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeElapsedColumn(),
            progress.TextColumn("{task.description}", style="dim", markup=False),
        )
        display, done = progress.Progress(*columns, console=err, redirect_stdout=False), 0
        bar = display.add_task(self._note, total=total)

        def tick() -> None:
            nonlocal done
            done += 1
            display.update(bar, completed=done, total=total and max(total, done))

        self._redraw = lambda: display.update(bar, description=self._note)
        with display:
            yield tick
            display.update(bar, total=done, visible=done > 0)

    @contextmanager
    def _logged(self, label: str, total: int | None) -> Iterator[Tick]:
        logged, done = time.monotonic(), 0

        def tick() -> None:
            nonlocal logged, done
            done += 1
            if time.monotonic() - logged > self.LOG_SECONDS:
                remark(f"{label}: {done} of {total or '?'}  {self._note}".rstrip())
                logged = time.monotonic()

        yield tick
        if done:
            remark(f"{label}: {done} done")
