import signal
import subprocess
import sys

import pytest

from mining.solving import searching
from tests.support.commands import run
from tests.support.tasks import lawless_task, mirror_task, write_tasks

pytestmark = pytest.mark.usefixtures("hasty")


@pytest.mark.parametrize("command", ["solve", "ablate"])
def test_a_command_whose_every_task_crashes_fails(capsys, tmp_path, monkeypatch, command):
    monkeypatch.setattr(searching, "search", lambda *_, **__: 1 / 0)
    ran = run(capsys, command, write_tasks(tmp_path, mirror_task()), "--json")
    assert (ran.code, "ZeroDivisionError" in ran.out) == (1, True)
    assert "error: every task crashed" in ran.err


def test_waiting_for_replies_has_a_code_of_its_own_but_a_dry_run_succeeds(capsys, tmp_path):
    corpus = write_tasks(tmp_path / "tasks", lawless_task())
    command = ("solve", corpus, "--effort", "quick", "--model", f"folder:{tmp_path / 'replies'}")
    assert [run(capsys, *command, *more).code for more in (["--dry-run"], [])] == [0, 3]


def test_ctrl_c_that_a_library_turns_into_an_error_still_gives_130(capsys, monkeypatch):
    def commit(*_, **__):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise RuntimeError("Query interrupted") from None

    monkeypatch.setattr("mining.export", commit)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # Background jobs ignore it.
    ran = run(capsys, "export", "out")
    signal.signal(signal.SIGINT, before)
    assert (ran.code, ran.err) == (130, "")


def test_ctrl_c_while_the_commands_load_gives_130():
    script = """
import signal, sys
from mining.cli import main

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, a: event == "import" and a[0] == "typer" and signal.raise_signal(2))
main(["status"])
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (130, "")
