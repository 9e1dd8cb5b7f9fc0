"""The parent's hold on the fork server, and on the confined child that runs the current program."""

import re
import socket
import time
from contextlib import suppress

import psutil

from dsl.programs import PythonProgram
from reasoner.sandbox.errors import WorkerLost
from reasoner.sandbox.limits import Limits
from reasoner.sandbox.process import WorkerProcess
from reasoner.sandbox.protocol import GRACE_SECONDS, MAX_REPLY_BYTES

_WATCH_SECONDS = 0.1
_COMMON = "bisect copy dataclasses functools heapq re statistics zlib numpy.random"
_LARGE = ("signal", "spatial", "stats", "optimize", "sparse")
_USES_LARGE = re.compile(rf"scipy(\.| import .*)({'|'.join(_LARGE)})")


def preloads_for(program: PythonProgram) -> str:
    """Return the modules that the program's server loads in advance.

    Loading them in each child would use up its time, but each one loaded makes forking slower.
    So there are three servers: with no scipy, with a little, and with much.
    """
    if "scipy" not in (source := program.source):
        return _COMMON
    parts = ("ndimage", *_LARGE) if _USES_LARGE.search(source) else ("ndimage",)
    return " ".join([_COMMON, *(f"scipy.{part}" for part in parts)])


class ForkServerProcess(WorkerProcess):
    """A worker for ordinary Python. Its children could undo any timer, so time is kept here."""

    def __init__(self, limits: Limits, preloads: str) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._channel: socket.socket | None = None
        self._child = 0
        with theirs:
            super().__init__(limits, ["reasoner.sandbox.fork_server", preloads], theirs.fileno())

    def exchange(self, request: bytes) -> bytes:
        """Return the child's reply, or raise `WorkerLost` if it gives none."""
        with suppress(OSError, ValueError, psutil.Error):
            if reply := self._reply_to(request, self._channel or self._fork()):
                return reply
        raise WorkerLost(self._cause_of_death(self._end_child()))

    def end_program(self) -> None:
        """End the child, so that the next request gets a new one."""
        if self._channel:
            self._end_child()

    replace_after_limit = end_program

    def stop(self) -> None:
        """End the server, and with it the child."""
        self._close_sockets()
        super().stop()

    def disown(self) -> None:
        """In a forked child, let go of the parent's server and leave it running."""
        self._close_sockets()
        super().disown()

    def _fork(self) -> socket.socket:
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(_WATCH_SECONDS)
        with theirs:
            socket.send_fds(self._control, [b"+"], [theirs.fileno()])
        self._child = int(self._control.recv(32))
        return self._channel

    def _reply_to(self, request: bytes, channel: socket.socket) -> bytes | None:
        """Return one line, or as much as a reply may hold, or None if the child has gone."""
        unsent, reply = memoryview(request), bytearray()
        started, cpu_at_start = time.monotonic(), None
        while not reply.endswith(b"\n") and len(reply) < MAX_REPLY_BYTES:
            with suppress(TimeoutError):
                if unsent:
                    unsent = unsent[channel.send(unsent) :]
                elif received := channel.recv(2**16):
                    reply += received
                else:
                    return None
            if (waited := time.monotonic() - started) > _WATCH_SECONDS:
                cpu = sum(psutil.Process(self._child).cpu_times()[:2])
                cpu_at_start = cpu if cpu_at_start is None else cpu_at_start
                if cpu - cpu_at_start > self._limits.cpu_seconds + GRACE_SECONDS:
                    raise WorkerLost(self._limits.out_of_time)
                if waited > self._limits.wall_seconds:
                    raise WorkerLost(self._limits.stuck)
        return bytes(reply)

    def _end_child(self) -> int:
        """Return the child's exit status, or the server's if that has gone too."""
        channel, self._channel = self._channel, None
        try:
            self._control.send(b"-")
            return int(self._control.recv(32))
        except (OSError, ValueError):
            self.stop()
            return self._process.returncode
        finally:
            if channel:
                channel.close()

    def _close_sockets(self) -> None:
        for end in filter(None, (self._control, self._channel)):
            end.close()
        self._channel = None
