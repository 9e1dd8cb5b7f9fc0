"""The worker process: it answers one JSON request per line until its parent goes away.

Programs run in a thread with a deep stack. The main thread watches them, and ends the whole process
when one exceeds a limit: an exception would be no use, since a program can catch it.
"""

import gc
import json
import os
import sys
import threading
import time
from collections.abc import Callable, Mapping
from traceback import walk_stack
from typing import Any, NoReturn, TextIO

from dsl.programs import Program, ProgramError
from dsl.programs.environment import predefined
from dsl.programs.execution import innermost_line
from reasoner.sandbox import kernel
from reasoner.sandbox.encoding import decode, encode
from reasoner.sandbox.limits import Limits
from reasoner.sandbox.process import READY

_RECURSION = 20_000
"""Enough for a recursive flood fill of the largest grid."""
_STACK_BYTES = 64 * 2**20
_WATCH_SECONDS = 0.05
_GRACE_SECONDS = 1
"""How long after the time limit the kernel steps in, should the watcher not get its turn."""


def _trace(program: Program, grid: Any) -> Any:
    trace = program.trace(grid)
    values = [[each.name, each.line, each.type_name, encode(each.value)] for each in trace.values]
    return [values, trace.output]


_OPERATIONS: Mapping[str, Callable[..., Any]] = {
    "run": Program.run,
    "trace": _trace,
    "call": lambda program, function, *arguments: encode(program.call(function, *arguments)),
}


def _collect_garbage() -> None:
    """Run a program's unfinished generators to their end now, not on the next program's time."""
    while gc.collect():
        pass
    gc.freeze()  # What is left is ours, and need not be searched again.


class _Worker:
    def __init__(self, limits: Limits, replies: TextIO) -> None:
        self._limits = limits
        self._replies = replies
        self._deadline: float | None = None
        self._replying = threading.RLock()

    def serve(self) -> None:
        """Answer requests until the parent closes the pipe."""
        for line in sys.stdin:
            self._deadline = time.process_time() + self._limits.cpu_seconds
            kernel.end_after(self._limits.cpu_seconds + _GRACE_SECONDS)
            answer = self._answer(line)
            _collect_garbage()
            kernel.end_after(0)
            self._reply(answer)

    def watch(self, server: threading.Thread) -> None:
        """End the process when the running program exceeds a limit, or the server stops."""
        while server.is_alive():
            server.join(_WATCH_SECONDS)
            with self._replying:
                if cause := self._exceeded():
                    stack = walk_stack(sys._current_frames().get(server.ident or 0))
                    self._give_up(cause, innermost_line(stack))

    def _answer(self, request: str) -> str:
        operation, source, entry, *arguments = json.loads(request)
        try:
            value = _OPERATIONS[operation](Program(source, entry), *map(decode, arguments))
            return json.dumps({"value": value}, separators=(",", ":"))
        except MemoryError:
            self._give_up(self._limits.out_of_memory, None)
        except ProgramError as error:
            if isinstance(error.__cause__, MemoryError):
                error.__cause__ = None  # Its traceback holds on to the memory.
                self._give_up(self._limits.out_of_memory, error.line)
            return json.dumps({"cause": error.cause, "line": error.line})

    def _exceeded(self) -> str | None:
        if self._deadline is None:
            return None
        if time.process_time() > self._deadline:
            return self._limits.out_of_time
        return self._limits.out_of_memory if kernel.overdrawn(self._limits.megabytes) else None

    def _reply(self, reply: str) -> None:
        with self._replying:
            self._deadline = None
            print(reply, file=self._replies, flush=True)

    def _give_up(self, cause: str, line: int | None) -> NoReturn:
        self._reply(json.dumps({"cause": cause, "line": line, "lost": True}))
        os._exit(1)


def main(settings: str, lifeline: str | None = None) -> NoReturn:
    """Load the DSL, take on the limits, and serve."""
    if lifeline:
        kernel.end_when_closed(int(lifeline))
    limits = Limits(**json.loads(settings))
    predefined()
    kernel.limit_memory(limits.megabytes)
    sys.setrecursionlimit(_RECURSION)
    threading.stack_size(_STACK_BYTES)
    replies = os.fdopen(os.dup(1), "w")
    worker = _Worker(limits, replies)
    server = threading.Thread(target=worker.serve, daemon=True)
    server.start()
    # Until now, whatever went wrong was for the parent to read. From now, only replies are.
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    print(READY, file=replies, flush=True)
    worker.watch(server)
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
