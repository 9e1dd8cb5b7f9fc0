"""The sandbox: run, trace and verify programs that are not trusted."""

import atexit
import json
import os
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self, TypeVar

from dsl.programs import (
    PALETTES,
    Program,
    ProgramError,
    Trace,
    TracedValue,
    recolor_pairs,
    recolor_program,
)
from dsl.programs.execution import result_grid
from dsl.task import Pair
from dsl.text import grid_difference
from dsl.types import Grid
from reasoner.sandbox.encoding import decode, encode
from reasoner.sandbox.errors import WorkerLost
from reasoner.sandbox.limits import Limits
from reasoner.sandbox.process import WorkerProcess
from reasoner.sandbox.results import Outcome, Returned, Verdict

T = TypeVar("T")

_SANDBOXES: "weakref.WeakSet[Sandbox]" = weakref.WeakSet()


class Sandbox:
    """One worker process, started on first use and replaced when a program ends it.

    Threads take turns. A forked child gets a worker of its own.
    """

    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self._worker: WorkerProcess | None = None
        self._turn = threading.RLock()
        _SANDBOXES.add(self)

    def run(self, program: Program, grids: Iterable[Grid]) -> tuple[Outcome, ...]:
        """Return an outcome per grid. Once a limit is hit, the remaining grids share its error."""
        attempts = _attempts(lambda grid: self._run(program, grid), grids)
        return tuple(Outcome(*attempt) for attempt in attempts)

    def call(
        self, program: Program, function: str, argument_tuples: Iterable[Sequence[object]]
    ) -> tuple[Returned, ...]:
        """Return what one of the program's functions gives for each tuple of plain arguments."""
        attempts = _attempts(
            lambda arguments: self._ask("call", program, function, *arguments), argument_tuples
        )
        return tuple(Returned(*attempt) for attempt in attempts)

    def trace(self, program: Program, grid: Grid) -> Trace:
        """Return the program's trace, with functions as `Opaque`, or raise `ProgramError`."""
        values, output = self._ask("trace", program, grid)
        traced = tuple(TracedValue(*fields) for fields in values)
        return Trace(traced, result_grid(output, program.result_line))

    def verify(self, program: Program, pairs: Iterable[Pair]) -> Verdict:
        """Return whether the program reproduces every pair. Pairs are numbered from 1."""
        number = 0
        for number, pair in enumerate(pairs, start=1):
            try:
                if difference := grid_difference(self._run(program, pair.input), pair.output):
                    raise ProgramError(difference, program.result_line)
            except ProgramError as error:
                return Verdict(False, f"pair {number}: {error}")
        return Verdict(True) if number else Verdict(False, "there is no pair to verify it on")

    def survives_palette(self, program: Program, pairs: Iterable[Pair]) -> bool:
        """Return whether the program still verifies with its colors and the pairs' permuted."""
        pairs = tuple(pairs)
        return all(
            self.verify(recolor_program(program, palette), recolor_pairs(pairs, palette)).ok
            for palette in PALETTES
        )

    @property
    def pid(self) -> int | None:
        """The worker's process id, or None if none is running."""
        worker = self._worker
        return worker.pid if worker else None

    def close(self) -> None:
        """End the worker. Using the sandbox again starts another."""
        with self._turn:
            worker, self._worker = self._worker, None
            if worker:
                worker.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, program: Program, grid: Grid) -> Grid:
        return result_grid(self._ask("run", program, grid), program.result_line)

    def _ask(self, operation: str, program: Program, *arguments: object) -> Any:
        request = json.dumps([operation, program.source, program.entry, *map(encode, arguments)])
        with self._turn:
            try:
                result = _read(self._ready_worker().exchange(request))
            except BaseException:  # Ctrl-C too: the reply that is on its way would answer no one.
                self.close()
                raise
        if isinstance(result, ProgramError):
            raise result
        return result

    def _ready_worker(self) -> WorkerProcess:
        if self._worker is None or self._worker.pid is None:
            self.close()
            self._worker = WorkerProcess(self.limits)
            self._worker.wait_until_ready()
        return self._worker

    def _start_afresh(self) -> None:
        self._turn = threading.RLock()
        if self._worker:
            self._worker.disown()
        self._worker = None


_SHARED = Sandbox()


def shared_sandbox() -> Sandbox:
    """Return this process's sandbox, which has the default limits."""
    return _SHARED


def _read(line: bytes) -> Any:
    """Return a reply's value or the program's error. Raise `WorkerLost` if the worker is spent."""
    try:
        reply = json.loads(line)
        if "value" in reply:
            return decode(reply["value"])
        failure = (str(reply["cause"]), reply["line"] and int(reply["line"]))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise WorkerLost("the program's values could not be read back") from None
    if "lost" in reply:
        raise WorkerLost(*failure)
    return ProgramError(*failure)


def _attempts(attempt: Callable[[T], Any], items: Iterable[T]) -> Iterator[tuple[Any, str | None]]:
    """Yield a result or an error per item, paying for a lost worker only once."""
    remaining = iter(items)
    for item in remaining:
        try:
            yield attempt(item), None
        except ProgramError as error:
            message = str(error)
            yield None, message
            if isinstance(error, WorkerLost):
                yield from ((None, message) for _ in remaining)


def _after_fork() -> None:
    for sandbox in _SANDBOXES:
        sandbox._start_afresh()


def _at_exit() -> None:
    # Without waiting for a turn, which a daemon thread might keep for the whole time limit.
    for sandbox in _SANDBOXES:
        if sandbox._turn.acquire(blocking=False):
            sandbox.close()
            sandbox._turn.release()


atexit.register(_at_exit)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
