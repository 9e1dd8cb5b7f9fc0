"""The sandbox: run, trace and verify programs that are not trusted."""

import atexit
import os
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self, TypeVar

from dsl.dialects import programs_in
from dsl.programs import (
    PALETTES,
    AnyProgram,
    ProgramError,
    PythonProgram,
    Trace,
    recolor_pairs,
    recolor_program,
)
from dsl.programs.execution import result_grid
from dsl.task import Pair
from dsl.text import grid_difference
from dsl.types import Grid
from reasoner.sandbox import confinement
from reasoner.sandbox.errors import NoConfinement, WorkerLost
from reasoner.sandbox.forking import ForkServerProcess, preloads_for
from reasoner.sandbox.limits import Limits
from reasoner.sandbox.process import WorkerProcess
from reasoner.sandbox.protocol import read_reply, read_trace, request
from reasoner.sandbox.results import Choice, Failure, Outcome, Returned, Verdict

T = TypeVar("T")

_SANDBOXES: "weakref.WeakSet[Sandbox]" = weakref.WeakSet()


class Sandbox:
    """A worker process for each kind of program, started on first use and replaced when lost.

    Threads take turns. A forked child gets workers of its own.
    """

    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self._workers: dict[str | None, WorkerProcess] = {}
        self._turn = threading.RLock()
        self._loaded: object = None
        """The code that a worker has last been given, in the current turn."""
        self._depth, self._screening = 0, False
        _SANDBOXES.add(self)

    def run(self, program: AnyProgram, grids: Iterable[Grid]) -> tuple[Outcome, ...]:
        """Return an outcome per grid. Once a limit is hit, the remaining grids share its error."""
        with self.turn():
            attempts = _attempts(lambda grid: self._run(program, grid), grids)
            return tuple(Outcome(*attempt) for attempt in attempts)

    def call(
        self, program: AnyProgram, function: str, argument_tuples: Iterable[Sequence[object]]
    ) -> tuple[Returned, ...]:
        """Return what one of the program's functions gives for each tuple of plain arguments."""
        with self.turn():
            attempts = _attempts(
                lambda arguments: self._ask("call", program, function, *arguments), argument_tuples
            )
            return tuple(Returned(*attempt) for attempt in attempts)

    def trace(self, program: AnyProgram, grid: Grid, helpers: bool = False) -> Trace:
        """Return the program's trace, with functions as `Opaque`, or raise `ProgramError`."""
        with self.turn():
            return read_trace(self._ask("trace", program, grid, helpers), program.result_line)

    def verify(self, program: AnyProgram, pairs: Iterable[Pair]) -> Verdict:
        """Return whether the program reproduces every pair. Pairs are numbered from 1."""
        return self.choose([program], pairs).verdict

    def choose(self, programs: Iterable[AnyProgram], pairs: Iterable[Pair]) -> Choice:
        """Return the first program to reproduce every pair, or else the one to come closest.

        They are meant as ways to call one piece of code, so the first to hit a limit is the last.
        """
        pairs, tried = tuple(pairs), []
        with self.turn():
            for program in programs:
                tried.append(choice := self._tried(program, pairs))
                if choice.failure in (None, Failure.LIMIT):
                    return choice
        return max(tried, key=lambda choice: (choice.passed, choice.failure is Failure.WRONG))

    def screen(self, programs: Iterable[AnyProgram], pairs: Iterable[Pair]) -> Choice:
        """Return what `choose` does, from a process that this turn's screened programs all share.

        It is for inert code alone, and for ruling it out: verify what passes by itself.
        """
        with self.turn():
            self._screening = True
            try:
                return self.choose(programs, pairs)
            finally:
                self._screening = False

    def adopt(self, code: str, pairs: Iterable[Pair]) -> Choice:
        """Return the program that code in any style is, by trying its readings on the pairs.

        Raise `ProgramError` if it does not parse, or defines nothing to call.
        """
        return self.choose(programs_in(code, python=not confinement.missing()), pairs)

    def survives_palette(self, program: AnyProgram, pairs: Iterable[Pair]) -> bool:
        """Return whether the program still verifies with its colors and the pairs' permuted."""
        pairs = tuple(pairs)
        return all(
            self.verify(recolor_program(program, palette), recolor_pairs(pairs, palette)).ok
            for palette in PALETTES
        )

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Keep other threads waiting, and let consecutive runs of the same code share a process."""
        with self._turn:
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth:
                    self._load(None)

    @property
    def pid(self) -> int | None:
        """The process id of a worker, or None if none is running."""
        return next(filter(None, (worker.pid for worker in list(self._workers.values()))), None)

    def close(self) -> None:
        """End the workers. Using the sandbox again starts others."""
        with self._turn:
            while self._workers:
                self._workers.popitem()[1].stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _tried(self, program: AnyProgram, pairs: Sequence[Pair]) -> Choice:
        for passed, pair in enumerate(pairs):
            try:
                difference = grid_difference(self._run(program, pair.input), pair.output)
            except NoConfinement as error:
                return Choice(program, passed, Failure.NO_CONFINEMENT, str(error))
            except ProgramError as error:
                failure = Failure.LIMIT if isinstance(error, WorkerLost) else Failure.ERROR
                return Choice(program, passed, failure, f"pair {passed + 1}: {error}")
            if difference:
                reason = f"pair {passed + 1}: {ProgramError(difference, program.result_line)}"
                return Choice(program, passed, Failure.WRONG, reason)
        if not pairs:
            return Choice(program, 0, Failure.WRONG, "there is no pair to verify it on")
        return Choice(program, len(pairs))

    def _run(self, program: AnyProgram, grid: Grid) -> Grid:
        return result_grid(self._ask("run", program, grid), program.result_line)

    def _ask(self, operation: str, program: AnyProgram, *arguments: object) -> Any:
        preloads = _preloads(program)
        if isinstance(program, PythonProgram):
            self._load(self._screening or (program.code, program.modules))
        try:
            worker = self._ready(preloads)
            result = read_reply(worker.exchange(request(operation, program, *arguments)))
        except WorkerLost:
            worker.replace_after_limit()
            raise
        except BaseException:  # Ctrl-C too: the reply that is on its way would answer no one.
            self.close()
            raise
        if isinstance(result, ProgramError):
            raise result
        return result

    def _load(self, code: object) -> None:
        """See that no process that has run other code runs this."""
        if code != self._loaded:
            self._loaded = code
            for worker in self._workers.values():
                worker.end_program()

    def _ready(self, preloads: str | None) -> WorkerProcess:
        worker = self._workers.get(preloads)
        if worker is None or worker.pid is None:
            if worker:
                worker.stop()
            limits = self.limits
            worker = ForkServerProcess(limits, preloads) if preloads else WorkerProcess(limits)
            self._workers[preloads] = worker
            worker.wait_until_ready()
        return worker

    def _start_afresh(self) -> None:
        self._turn, self._loaded = threading.RLock(), None
        self._depth, self._screening = 0, False
        while self._workers:
            self._workers.popitem()[1].disown()


_SHARED = Sandbox()


def shared_sandbox() -> Sandbox:
    """Return this process's sandbox, which has the default limits."""
    return _SHARED


def _preloads(program: AnyProgram) -> str | None:
    """Return what tells the program's fork server from others, or None for a DSL program."""
    if not isinstance(program, PythonProgram):
        return None
    if lack := confinement.missing():
        raise NoConfinement(f"ordinary Python runs only under confinement, and {lack}")
    return preloads_for(program)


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
