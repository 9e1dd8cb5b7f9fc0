"""The worker for DSL programs: it answers one request per line until its parent goes away.

Programs run in a thread with a deep stack. The main thread watches them, and ends the whole process
when one exceeds a limit: an exception would be no use, since a program can catch it.
"""

import gc
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from traceback import walk_stack
from typing import NoReturn, TextIO

from dsl.programs import Program
from dsl.programs.environment import predefined
from dsl.programs.execution import innermost_line
from reasoner.sandbox import confinement, kernel
from reasoner.sandbox.limits import Limits
from reasoner.sandbox.protocol import GRACE_SECONDS, READY, RECURSION, answer, surrender

_STACK_BYTES = 64 * 2**20
_WATCH_SECONDS = 0.05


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

    def serve(self, confine: Callable[[], None] | None) -> None:
        """Answer requests until the parent closes the pipe."""
        if confine:
            confine()
        for line in sys.stdin:
            self._deadline = time.process_time() + self._limits.cpu_seconds
            kernel.end_after(self._limits.cpu_seconds + GRACE_SECONDS)
            reply = answer(line, Program, self._limits)
            _collect_garbage()
            kernel.end_after(0)
            self._reply(reply)

    def watch(self, server: threading.Thread) -> None:
        """End the process when the running program exceeds a limit, or the server stops."""
        while server.is_alive():
            server.join(_WATCH_SECONDS)
            with self._replying:
                if cause := self._exceeded():
                    stack = walk_stack(sys._current_frames().get(server.ident or 0))
                    self._give_up(cause, innermost_line(stack))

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
        self._reply(surrender(cause, line))
        os._exit(1)


def main(settings: str, lifeline: str | None = None) -> NoReturn:
    """Load the DSL, take on the limits, and serve."""
    if lifeline:
        kernel.end_when_closed(int(lifeline))
    limits = Limits(**json.loads(settings))
    predefined()
    kernel.limit_memory(limits.megabytes)
    sys.setrecursionlimit(RECURSION)
    threading.stack_size(_STACK_BYTES)
    replies = os.fdopen(os.dup(1), "w")
    worker = _Worker(limits, replies)
    silence = os.open(os.devnull, os.O_WRONLY)
    confine = None
    if not confinement.missing():  # A second line of defence, behind the language's allow-list.
        confine = confinement.system_call_filter()
        confinement.restrict_files()
    server = threading.Thread(target=worker.serve, args=(confine,), daemon=True)
    server.start()
    # Until now, whatever went wrong was for the parent to read. From now, only replies are.
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    print(READY, file=replies, flush=True)
    worker.watch(server)
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
