"""Real processes, killed and interrupted."""

import json
import os
import signal
import time
from contextlib import suppress

import psutil
import pytest

import mining
from mining.building import stages
from mining.store import Store
from mining.store.rows.tasks import StageRow
from tests.support.commands import start
from tests.support.stores import build, content
from tests.support.tasks import MIRROR, lawless_task, mirror_task, write_tasks

pytestmark = pytest.mark.slow

TASKS = [(lawless_task if seed % 4 == 0 else mirror_task)(f"t{seed}", seed) for seed in range(12)]
COMMANDS = {
    "build": ["build", "../tasks", "--effort", "quick", "--no-clusters"],
    "solve": ["solve", "../tasks", "--effort", "quick", "--out", "submission.json"],
    "import": ["import", "../solvers.py", "--corpus", "../tasks"],
}


@pytest.fixture
def folder(tmp_path):
    write_tasks(tmp_path / "tasks", *TASKS)
    solvers = (MIRROR.replace("solver_virtual", f"solve_{task.id}") for task in TASKS)
    (tmp_path / "solvers.py").write_text("\n".join(solvers))
    for name in ("broken", "unbroken"):
        (tmp_path / name).mkdir()
    return tmp_path / "broken"


def finish(command, folder, *more):
    process = start(*COMMANDS[command], *more, cwd=folder)
    out, err = process.communicate()
    assert process.returncode == 0, err
    return out


def journalled(folder):
    """Return how many tasks' results wait in the journals."""
    with suppress(OSError):
        lines = "".join(path.read_text() for path in folder.glob("*.pending/*.jsonl")).splitlines()
        return sum('"stages":' in line or '"run_tasks":' in line for line in lines)
    return 0


def wait_until(condition, process):
    while process.poll() is None and not condition():
        time.sleep(0.002)


def has_ended(process):
    """An orphan may stay a zombie for long, as nothing need be waiting for it."""
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def assert_all_end(processes):
    deadline = time.monotonic() + 30
    while not all(map(has_ended, processes)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert [one for one in processes if not has_ended(one)] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_killed_again_and_again_ends_with_the_same_store(command, folder):
    finish(command, unbroken := folder.with_name("unbroken"), "--workers", 1)
    db = folder / "arcmine.duckdb"
    moments = [
        lambda: any(folder.iterdir()),  # while it makes the store
        lambda: journalled(folder) >= 2,  # among the tasks
        lambda: db.with_suffix(".duckdb.wal").exists(),  # while it writes
        lambda: journalled(folder) >= 4,
    ]
    for moment in moments:
        with start(*COMMANDS[command], cwd=folder) as process:
            workers = psutil.Process(process.pid)
            wait_until(moment, process)
            children = workers.children(recursive=True) if process.poll() is None else []
            process.kill()
        assert_all_end(children)
        assert not db.exists() or Store(db).counts()["programs"] <= 9
    finish(command, folder)
    assert content(db) == content(unbroken / "arcmine.duckdb")
    assert {path.name for path in folder.iterdir()} == {path.name for path in unbroken.iterdir()}


def test_work_finished_before_a_kill_is_not_repeated(folder, monkeypatch, in_process):
    with start(*COMMANDS["build"], cwd=folder) as process:
        wait_until(lambda: journalled(folder) >= 3, process)
        process.kill()
    db, redone, perceive = folder / "arcmine.duckdb", [], stages.perceive
    done = {id for (id,) in Store(db).select(StageRow, "task_id")}
    monkeypatch.setattr(
        stages, "perceive", lambda task, *more: redone.append(task.id) or perceive(task, *more)
    )
    report = build(folder.with_name("tasks"), db)
    assert 3 <= len(done) < len(TASKS)
    assert set(redone) == {task.id for task in TASKS} - done
    assert (report.skipped, report.solved) == ((), {"search": 9})


def test_the_workers_of_a_killed_command_clear_up_after_it(folder, monkeypatch):
    (scratch := folder.with_name("scratch")).mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with start(*COMMANDS["build"], cwd=folder) as process:
        wait_until(lambda: journalled(folder) >= 1, process)
        children = psutil.Process(process.pid).children(recursive=True)
        assert list(scratch.glob("arcmine-*"))
        process.kill()
    assert_all_end(children)
    assert list(scratch.glob("arcmine-*")) == []


def test_ctrl_c_leaves_no_workers_and_no_traceback(folder):
    with start(*COMMANDS["build"], cwd=folder) as process:
        wait_until(lambda: journalled(folder) >= 2, process)
        children = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        _, err = process.communicate()
    assert (process.returncode, "Traceback" in err, bool(children)) == (130, False, True)
    assert_all_end(children)


def test_the_store_can_be_read_while_a_build_runs(folder):
    db = folder / "arcmine.duckdb"
    with start(*COMMANDS["build"], "--json", cwd=folder) as process:
        wait_until(lambda: journalled(folder) >= 1, process)
        assert mining.status(db).runs[0].status == "unfinished"
        assert "t1" not in mining.hints(TASKS[1], db=db).sources
        assert json.loads(process.communicate()[0])["programs"] == 9


def test_a_cluster_builds_and_solves_what_local_workers_do(folder, cluster):
    for command in ("build", "solve"):
        finish(command, folder, "--scheduler", cluster.scheduler_address)
        finish(command, folder.with_name("unbroken"))
    assert content(folder / "arcmine.duckdb") == content(
        folder.with_name("unbroken") / "arcmine.duckdb"
    )


def test_a_cluster_imports_what_local_workers_do(tmp_path, cluster):
    (path := tmp_path / "mirror.py").write_text(MIRROR)
    for name, scheduler in (("there", cluster.scheduler_address), ("here", None)):
        db = tmp_path / f"{name}.duckdb"
        assert mining.import_path(path, [mirror_task()], db=db, scheduler=scheduler).accepted == 1
    assert content(tmp_path / "there.duckdb") == content(tmp_path / "here.duckdb")
