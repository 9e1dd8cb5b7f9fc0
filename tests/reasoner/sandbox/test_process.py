import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from reasoner.sandbox import Outcome, Sandbox, SandboxError, shared_sandbox
from tests.support.programs import RING, solver

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at workers through /proc")

SAME = solver("return I")
PARENT = """
from reasoner.sandbox import Limits, Sandbox
from tests.support.programs import RING, solver

sandbox = Sandbox(Limits(cpu_seconds=120))
sandbox.run(solver("return I"), [RING])
try:
    print(sandbox.pid, flush=True)
    sandbox.run(solver("sum(range(10 ** 15))"), [RING])
except KeyboardInterrupt:
    print(sandbox.pid, sandbox.run(solver("return [[7]]"), [RING])[0].grid)
"""


def status(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None


def is_gone(pid):
    return (status(pid) or "Z")[0] == "Z"


def eventually(condition):
    for _ in range(3000):
        if condition():
            return True
        time.sleep(0.01)
    return False


def wait_until_busy(pid):
    ticks = int(status(pid)[11])
    assert eventually(lambda: int(status(pid)[11]) > ticks + 5)


@pytest.fixture
def busy_parent():
    """A process, and the id of its worker, which is stuck in one long C call."""
    with subprocess.Popen(
        [sys.executable, "-c", PARENT],
        cwd=Path(__file__).parents[3],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        try:
            worker = int(parent.stdout.readline())
            wait_until_busy(worker)
            yield parent, worker
        finally:
            parent.kill()


def test_the_worker_dies_with_a_parent_that_is_killed(busy_parent):
    parent, worker = busy_parent
    parent.kill()
    assert eventually(lambda: is_gone(worker))


def test_ctrl_c_ends_the_worker_silently_and_the_sandbox_goes_on(busy_parent):
    parent, worker = busy_parent
    os.killpg(parent.pid, signal.SIGINT)
    assert parent.stdout.read() == "None ((7,),)\n"
    assert is_gone(worker)


def test_a_crash_costs_one_program():
    with Sandbox() as sandbox, ThreadPoolExecutor(1) as pool:
        sandbox.run(SAME, [RING])
        running = pool.submit(sandbox.run, solver("while True: pass"), [RING])
        wait_until_busy(sandbox.pid)
        os.kill(sandbox.pid, signal.SIGSEGV)
        assert running.result()[0].error == "the program crashed its worker (Segmentation fault)"
        assert sandbox.run(SAME, [RING]) == (Outcome(RING),)


def test_a_worker_that_dies_while_idle_costs_nothing():
    with Sandbox() as sandbox:
        sandbox.run(SAME, [RING])
        os.kill(sandbox.pid, signal.SIGKILL)
        assert eventually(lambda: sandbox.pid is None)
        assert sandbox.run(SAME, [RING]) == (Outcome(RING),)


def test_the_worker_outlives_the_thread_that_started_it():
    with Sandbox() as sandbox:
        with ThreadPoolExecutor(1) as pool:
            first = pool.submit(lambda: sandbox.run(SAME, [RING]) and sandbox.pid).result()
        sandbox.run(SAME, [RING])
        assert sandbox.pid == first


def test_the_worker_sees_no_keys_and_none_of_the_users_modules(tmp_path, monkeypatch):
    for name in ("dsl.py", "json.py", "sitecustomize.py"):
        (tmp_path / name).write_text("raise SystemExit('shadowed')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    with Sandbox() as sandbox:
        assert sandbox.run(SAME, [RING]) == (Outcome(RING),)
        environment = Path(f"/proc/{sandbox.pid}/environ").read_text().split("\0")
    assert "PYTHONHASHSEED=0" in environment
    assert not any("made-up" in variable for variable in environment)


def test_a_worker_that_cannot_start_blames_no_program(monkeypatch, tmp_path):
    python = tmp_path / "python"
    python.write_text("#!/bin/sh\necho Traceback >&2\necho 'ImportError: no such luck' >&2")
    python.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(python))
    with pytest.raises(SandboxError, match="could not start: ImportError: no such luck"):
        Sandbox().run(SAME, [RING])


def test_a_forked_child_gets_its_own_worker_and_leaves_the_parents_alone():
    sandbox = shared_sandbox()
    sandbox.run(SAME, [RING])
    ours = sandbox.pid
    context = multiprocessing.get_context("fork")
    answers = context.Queue()
    child = context.Process(
        target=lambda: answers.put((sandbox.run(SAME, [RING]), sandbox.pid)), daemon=True
    )
    child.start()
    outcomes, theirs = answers.get(timeout=120)
    child.join()
    assert outcomes == sandbox.run(SAME, [RING]) == (Outcome(RING),)
    assert sandbox.pid == ours != theirs
    assert eventually(lambda: is_gone(theirs))


@pytest.mark.slow
def test_a_dask_worker_can_use_the_sandbox():
    distributed = pytest.importorskip("distributed")
    settings = {"processes": True, "host": "127.0.0.1", "dashboard_address": None}
    program, grid = SAME, RING
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        future = client.submit(lambda: shared_sandbox().run(program, [grid]))
        assert future.result() == (Outcome(RING),)
