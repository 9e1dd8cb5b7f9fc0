"""The parent's hold on one worker process: starting it, talking to it, and ending it."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import IO, cast

from reasoner.sandbox import kernel
from reasoner.sandbox.errors import SandboxError, WorkerLost
from reasoner.sandbox.limits import Limits
from reasoner.sandbox.protocol import MAX_REPLY_BYTES, READY
from reasoner.sandbox.watchdog import Watchdog

_ROOT = Path(__file__).resolve().parents[2]
_START_SECONDS = 300
_INHERITED = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class WorkerProcess:
    """A worker for DSL programs, for one thread at a time."""

    def __init__(
        self, limits: Limits, command: Sequence[str] = ("reasoner.sandbox.worker",), *passed: int
    ) -> None:
        """Start the module that `command` names, with its arguments and more open descriptors."""
        self._limits = limits
        watched, held = os.pipe()
        self._lifeline = os.fdopen(held, "wb")
        try:
            self._process = _start(command, limits, watched, *passed)
        except OSError as error:
            self._lifeline.close()
            raise SandboxError(f"the sandbox could not start: {error}") from None
        finally:
            os.close(watched)
        self._watchdog = Watchdog(self._process)
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    @property
    def pid(self) -> int | None:
        """The process id, or None once it has ended."""
        return self._process.pid if self._process.poll() is None else None

    def wait_until_ready(self) -> None:
        """Return once the worker has loaded, or raise `SandboxError` with its last words."""
        said = "it said nothing"
        with self._watchdog.allowing(_START_SECONDS):
            for line in self._replies:
                said = line.decode(errors="replace").strip() or said
                if said == READY:
                    return
        raise SandboxError(f"the sandbox could not start: {said}")

    def exchange(self, request: bytes) -> bytes:
        """Return the worker's reply, or raise `WorkerLost` if it gives none."""
        with self._watchdog.allowing(self._limits.wall_seconds), suppress(OSError):
            self._requests.write(request)
            self._requests.flush()
            reply = self._replies.readline(MAX_REPLY_BYTES)
            if reply.endswith(b"\n") or len(reply) == MAX_REPLY_BYTES:
                return reply
        self.stop()
        stuck, status = self._watchdog.fired, self._process.returncode
        raise WorkerLost(self._limits.stuck if stuck else self._cause_of_death(status))

    def end_program(self) -> None:
        """Leave nothing of the last program behind. A DSL program leaves nothing anyway."""

    def replace_after_limit(self) -> None:
        """Be ready for another program after one has hit a limit, if only by ending."""
        self.stop()

    def stop(self) -> None:
        """End the worker and close its pipes."""
        self._process.kill()
        self._process.wait()
        for pipe in (self._requests, self._replies, self._lifeline):
            with suppress(OSError):
                pipe.close()

    def disown(self) -> None:
        """In a forked child, let go of the parent's worker and leave it running."""
        for pipe in (self._requests, self._replies, self._lifeline):
            # Beneath the buffer: its lock may be held by a thread that the fork left behind.
            pipe.raw.close()  # type: ignore[attr-defined]
        self._process.returncode = 0

    def _cause_of_death(self, status: int) -> str:
        if kernel.ended_for_time(status):
            return self._limits.out_of_time
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return f"the program crashed its worker ({how})"


def _start(command: Sequence[str], limits: Limits, *descriptors: int) -> subprocess.Popen[bytes]:
    passed = descriptors if os.name == "posix" else ()
    # Not -I, which would also ignore the hash seed. -P keeps the current folder off the path.
    python = [sys.executable, "-P", "-s", "-m", *command]
    return subprocess.Popen(
        [*python, json.dumps(asdict(limits)), *map(str, passed)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=_ROOT,
        env=_environment(),
        pass_fds=passed,
        # Ctrl-C is for the parent, which then ends the worker.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _environment() -> dict[str, str]:
    """Return the few variables that the worker gets. None can hold a key."""
    here = str(Path.cwd())
    libraries = [entry for entry in sys.path if Path(entry).is_absolute() and entry != here]
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **dict.fromkeys(_ONE_THREAD, "1"),
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join([sysconfig.get_path("stdlib"), str(_ROOT), *libraries]),
    }
