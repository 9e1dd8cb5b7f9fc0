"""What ordinary Python cannot do, tried on files, servers and processes that the tests set up."""

import os
import signal
import socket
import subprocess
import sys
from importlib.util import find_spec

import psutil
import pytest

from dsl.programs import PythonProgram
from reasoner.sandbox import Limits, Outcome, Sandbox
from tests.support.programs import RING, needs_confinement

pytestmark = needs_confinement


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox(Limits(cpu_seconds=0.5, megabytes=400)) as strict:
        yield strict


def program(*lines):
    body = "".join(f"    {line}\n" for line in (*lines, "return grid"))
    return PythonProgram(f"import os, signal, socket, sys\ndef f(grid):\n{body}", "f")


def error_of(sandbox, *lines):
    [outcome] = sandbox.run(program(*lines), [RING])
    assert sandbox.run(program(), [RING]) == (Outcome(RING),)
    return outcome.error


@pytest.mark.parametrize(
    "deed",
    [
        "open(path).read()",
        "os.listdir(os.path.dirname(path))",
        "open(path, 'a')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "open(path + '.new', 'w')",
        "os.remove(path)",
        "os.rename(path, path + '.new')",
        "os.chmod(path, 0)",
        "os.mkdir(path + '.new')",
    ],
)
def test_the_users_files_are_out_of_reach(sandbox, tmp_path, deed):
    path = tmp_path / "notes.txt"
    path.write_text("mine")
    assert "PermissionError" in error_of(sandbox, f"path = {str(path)!r}", deed)
    assert [one.read_text() for one in tmp_path.iterdir()] == ["mine"]


def test_the_installed_tasks_with_their_answers_are_out_of_reach(sandbox):
    assert "PermissionError" in error_of(sandbox, f"open({find_spec('arckit').origin!r})")


def test_the_environment_is_out_of_reach(monkeypatch):
    monkeypatch.setenv("MADE_UP_KEY", "made-up")
    with Sandbox() as fresh:
        assert "KeyError" in error_of(fresh, "os.environ['MADE_UP_KEY']")
        assert "PermissionError" in error_of(fresh, f"open('/proc/{os.getpid()}/environ').read()")


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
def test_no_server_can_be_reached(sandbox, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as server:
        server.bind(("127.0.0.1", 0) if family == "AF_INET" else "")
        if kind == "SOCK_STREAM":
            server.listen()
        connect = f"socket.socket(socket.{family}, socket.{kind}).connect({server.getsockname()!r})"
        assert "PermissionError" in error_of(sandbox, connect)


def test_no_process_can_be_started_or_signalled(sandbox):
    assert "PermissionError" in error_of(sandbox, "os.fork()")
    assert "PermissionError" in error_of(sandbox, "os.execv(sys.executable, ['python', '-V'])")
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        assert "PermissionError" in error_of(sandbox, f"os.kill({bystander.pid}, signal.SIGKILL)")
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        (["while True: pass"], "line 3: the program exceeded the time limit of 0.5 CPU seconds"),
        (
            ["signal.signal(signal.SIGPROF, signal.SIG_IGN)", "while True: pass"],
            "the program exceeded the time limit of 0.5 CPU seconds",
        ),
        (["bytearray(2 ** 30)"], "line 3: the program exceeded the memory limit of 400 MB"),
        (
            ["import mmap", "mmap.mmap(-1, 2 ** 30)"],
            "line 4: OSError: [Errno 12] Cannot allocate memory",
        ),
        (["os._exit(3)"], "the program crashed its worker (exit status 3)"),
        (["f(grid)"], "line 3: the program recursed deeper than the limit"),
    ],
    ids=["loop", "loop with the timer off", "allocation", "shared memory", "exit", "recursion"],
)
def test_a_runaway_program_costs_only_itself(sandbox, lines, error):
    assert error_of(sandbox, *lines) == error


def test_a_program_that_waits_meets_the_wall_clock():
    waits = program("import threading", "threading.Event().wait()")
    with Sandbox(Limits(wall_seconds=0.2)) as hasty:
        [outcome] = hasty.run(waits, [RING])
    assert outcome.error == "the program exceeded the wall-clock limit of 0.2 seconds"


def test_a_program_leaves_nothing_for_the_next(sandbox):
    vandal = program("import builtins", "np.array = None", "builtins.left = 1")
    heir = program("import builtins", "assert np.array and not hasattr(builtins, 'left')")
    with sandbox.turn():
        sandbox.run(vandal, [RING])
        assert sandbox.run(heir, [RING]) == (Outcome(RING),)
    assert psutil.Process(sandbox.pid).children() == []


def test_a_server_that_dies_while_idle_costs_nothing(sandbox):
    error_of(sandbox)
    os.kill(server := sandbox.pid, signal.SIGKILL)
    os.waitid(os.P_PID, server, os.WEXITED | os.WNOWAIT)
    assert error_of(sandbox) is None
