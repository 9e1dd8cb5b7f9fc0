"""Requests to a worker and its replies: one line of JSON each, for either kind of program."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol

from dsl.programs import AnyProgram, ProgramError, Trace, TracedHelper, TracedValue
from dsl.programs.execution import result_grid
from dsl.types import Grid
from reasoner.sandbox.encoding import decode, encode
from reasoner.sandbox.errors import WorkerLost
from reasoner.sandbox.limits import Limits

READY = "ready"
MAX_REPLY_BYTES = 64 * 2**20
RECURSION = 20_000
"""Enough for a recursive flood fill of the largest grid."""
GRACE_SECONDS = 1
"""How long after the time limit a worker is killed, should it not have given up by itself."""


class Runnable(Protocol):
    """A program inside a worker."""

    def run(self, grid: Grid) -> Grid: ...
    def trace(self, grid: Grid, helpers: bool) -> Trace: ...
    def call(self, function: str, *arguments: object) -> Any: ...


def request(operation: str, program: AnyProgram, *arguments: object) -> bytes:
    """Return the line that asks for one run, trace or call."""
    fields = [operation, program.source, program.entry, *map(encode, arguments)]
    return json.dumps(fields).encode() + b"\n"


def answer(line: str | bytes, load: Callable[[str, str], Runnable], limits: Limits) -> str:
    """Return the reply to a request. `load` makes a program of a source and an entry."""
    operation, source, entry, *arguments = json.loads(line)
    try:
        value = _OPERATIONS[operation](load(source, entry), *map(decode, arguments))
        return json.dumps({"value": value}, separators=(",", ":"))
    except MemoryError:
        return surrender(limits.out_of_memory, None)
    except ProgramError as error:
        if isinstance(error.__cause__, MemoryError):
            error.__cause__ = None  # Its traceback holds on to the memory.
            return surrender(limits.out_of_memory, error.line)
        return json.dumps({"cause": error.cause, "line": error.line})


def surrender(cause: str, line: int | None) -> str:
    """Return the reply of a worker that has hit a limit, and is to be replaced."""
    return json.dumps({"cause": cause, "line": line, "lost": True})


def read_reply(line: bytes) -> Any:
    """Return a reply's value or the program's error. Raise `WorkerLost` if the worker is spent."""
    if not line.endswith(b"\n"):
        raise WorkerLost(f"the program's values exceed {MAX_REPLY_BYTES // 2**20} MB")
    try:
        reply = json.loads(line)
        if "value" in reply:
            return decode(reply["value"])
        cause = "".join(filter(str.isprintable, str(reply["cause"])[:1000]))
        failure = (cause, int(reply["line"]) if reply["line"] else None)
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        raise WorkerLost("the program's values could not be read back") from None
    if "lost" in reply:
        raise WorkerLost(*failure)
    return ProgramError(*failure)


def read_trace(reply: Any, result_line: int | None) -> Trace:
    """Return the trace that is a reply's value."""

    def values(rows: Any) -> tuple[TracedValue, ...]:
        return tuple(TracedValue(str(a), int(b), str(c), d, int(e)) for a, b, c, d, e in rows)

    try:
        own, output, called = reply
        helpers = (
            TracedHelper(str(name), int(line), int(count), tuple(map(values, calls)))
            for name, line, count, calls in called
        )
        return Trace(values(own), result_grid(output, result_line), tuple(helpers))
    except (ValueError, TypeError, OverflowError):
        raise ProgramError("the program's trace could not be read back") from None


def _trace(program: Runnable, grid: Grid, helpers: bool) -> Any:
    def rows(values: Iterable[TracedValue]) -> Any:
        return [[one.name, one.line, one.type_name, encode(one.value), one.times] for one in values]

    trace = program.trace(grid, helpers)
    called = [[one.name, one.line, one.count, list(map(rows, one.calls))] for one in trace.helpers]
    return [rows(trace.values), trace.output, called]


_OPERATIONS: Mapping[str, Callable[..., Any]] = {
    "run": lambda program, grid: program.run(grid),
    "trace": _trace,
    "call": lambda program, function, *arguments: encode(program.call(function, *arguments)),
}
