"""The worker for ordinary Python: a fork server, which gives each program a confined process.

It loads the common libraries once, and never reads a request. Its parent sends it a socket; it
forks a child, which confines itself and answers requests on that socket. At the parent's next word
it kills the child. So no program finds anything of another in its memory or on its socket.
"""

import gc
import json
import os
import signal
import socket
import sys
import warnings
from collections.abc import Callable
from importlib import import_module
from traceback import walk_stack
from types import FrameType

from dsl.programs import PythonProgram, load_program
from dsl.programs.execution import innermost_line
from reasoner.sandbox import confinement, kernel
from reasoner.sandbox.limits import Limits
from reasoner.sandbox.protocol import READY, RECURSION, Runnable, answer, request, surrender
from reasoner.sandbox.python_runner import PythonRunner


def _load(source: str, _: str) -> Runnable:
    program = load_program(source)
    return PythonRunner(program) if isinstance(program, PythonProgram) else program


def _serve(channel: int, limits: Limits, confine: Callable[[], None]) -> None:
    """Answer requests, in the child."""
    stream = os.fdopen(channel, "rb")

    def send(reply: str) -> None:
        unsent = memoryview(reply.encode() + b"\n")
        while unsent:
            unsent = unsent[os.write(channel, unsent) :]

    def give_up(_: int, frame: FrameType | None) -> None:
        line = innermost_line(walk_stack(frame))
        send(surrender(limits.out_of_time, line))
        os._exit(1)

    signal.signal(signal.SIGPROF, give_up)
    kernel.end_with_parent()
    confine()
    for line in stream:
        kernel.end_after(limits.cpu_seconds)
        reply = answer(line, _load, limits)
        kernel.end_after(0)
        send(reply)


def main(preloaded: str, settings: str, lifeline: str, control: str) -> None:
    """Load the libraries, take on the limits, and fork until the parent goes away."""
    kernel.end_when_closed(int(lifeline))
    limits = Limits(**json.loads(settings))
    for module in preloaded.split():
        import_module(module)
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(RECURSION)
    # Once here, so that no child pays for what a first run sets up.
    answer(request("run", PythonProgram("", "list"), ((0,),)), _load, limits)
    confine, silence = confinement.system_call_filter(), os.open(os.devnull, os.O_RDWR)
    kernel.limit_memory(limits.megabytes)
    kernel.limit_address_space(limits.megabytes)
    confinement.restrict_files()
    os.environ.clear()
    gc.freeze()
    print(READY, flush=True)
    for stream in range(3):
        os.dup2(silence, stream)

    parent = socket.socket(fileno=int(control))
    while channels := socket.recv_fds(parent, 1, 1)[1]:
        if not (child := os.fork()):
            try:
                parent.close()
                os.close(int(lifeline))
                _serve(channels[0], limits, confine)
            finally:
                os._exit(1)
        os.close(channels[0])
        parent.send(b"%d" % child)
        parent.recv(1)
        os.kill(child, signal.SIGKILL)
        parent.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


if __name__ == "__main__":
    main(*sys.argv[1:])
