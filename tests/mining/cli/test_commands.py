import subprocess
import sys

import pytest

from mining.cli.terminal import plain
from tests.support.commands import run, start
from tests.support.model_server import ModelServer
from tests.support.tasks import MIRROR, flip_task, lawless_task, mirror_task, write_tasks

QUICK = ("--effort", "quick")


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch, hasty):
    monkeypatch.chdir(tmp_path)
    write_tasks(tmp_path / "tasks", mirror_task(), flip_task(), lawless_task())


def test_the_loop_runs_from_build_to_score(capsys):
    built = run(capsys, "build", "tasks", "--no-clusters", "--json", *QUICK).json
    assert (built["tasks"], built["programs"], built["unsolved"]) == (3, 2, 1)
    assert run(capsys, "hints", "tasks/mirror.json", "--json").json["sources"] == ["flip"]
    solved = run(capsys, "solve", "tasks", "--out", "s.json", "--json", *QUICK).json
    assert (solved["verified"], solved["withheld"]) == (2, 2)
    scored = run(capsys, "score", "s.json", "tasks", "--json").json
    assert (round(scored["score"]), scored["tasks"]) == (67, 3)
    assert run(capsys, "status", "--json").json["programs"] == {"search": 2}
    assert "3 tasks, 2 with a verified program" in run(capsys, "status").out
    assert "random-hints" in run(capsys, "ablate", "tasks", "--limit", 1, *QUICK).out


def test_build_says_what_it_stored_what_it_skipped_and_what_to_try(capsys, tmp_path):
    (tmp_path / "tasks" / "cut.json").write_text('{"train": [')
    ran = run(capsys, "build", "tasks", "--no-clusters", "--no-search", "--db", "my db")
    assert ran.code == 0
    assert "0 of 3 tasks have a verified program" in ran.out
    assert "arcmine hints flip --db 'my db'" in ran.out
    assert "cut.json: broken JSON" in ran.err


def test_solving_one_task_prints_the_solver_and_program_and_how_to_get_hints(capsys):
    ran = run(capsys, "solve", "tasks:mirror", *QUICK)
    assert "Attempt 1: solver" in ran.out
    assert "def solver_virtual" in ran.out
    assert "arcmine build" in ran.err


def test_show_draws_a_task_and_what_was_mined_from_it(capsys):
    assert "No verified program" in run(capsys, "show", "tasks:mirror").out
    run(capsys, "build", "tasks:mirror", "--no-clusters", *QUICK)
    shown = run(capsys, "show", "mirror", "--trace").out
    assert " ".join(map(str, mirror_task().train[0].input[0])) in shown
    assert "Tactics from trace" in shown
    assert "O (Grid)" in shown
    assert run(capsys, "show", "mirror", "--json").json["programs"][0]["origin"] == "search"


def test_import_reports_as_json(capsys, tmp_path):
    (tmp_path / "solvers.py").write_text(MIRROR.replace("solver_virtual", "solve_mirror"))
    report = run(capsys, "import", "solvers.py", "--corpus", "tasks", "--json").json
    assert report.items() >= {"accepted": 1, "duplicates": 0, "restored": False}.items()
    assert (report["rejected"], report["source_name"]) == ([], "solvers.py")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "nowhere"], "nowhere: no such file"),
        (["build", "tasks", "--db", "tasks/flip.json"], "flip.json is not an arcmine store"),
        (["build", "tasks", "--dry-run"], "--dry-run needs --model"),
        (["build", "tasks", "--max-calls", "0"], "--max-calls needs --model"),
        (["build", "tasks", "--recomment"], "--recomment needs --model"),
        (["solve", "tasks", "--samples", "3"], "--samples needs --model"),
        (["ablate", "tasks", "--max-cost", "0"], "--max-cost needs --model"),
        (["build", "tasks", "--model", "nobody:x"], "nobody"),
        (["solve", "tasks", "--model", "openai:gpt-5"], "OPENAI_API_KEY"),
        (["solve", "tasks", "--out", "tasks"], "tasks: is the corpus"),
        (["score", "absent.json", "tasks"], "absent.json: no such file"),
        (["import", "absent.py"], "absent.py: no such file"),
        (["show", "tasks:nope"], "has no task 'nope'"),
        (["status"], "there is no store at arcmine.duckdb"),
    ],
)
def test_bad_input_gets_one_line_and_no_store(capsys, tmp_path, arguments, message):
    ran = run(capsys, *arguments)
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert message in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["tasks"]


def test_a_dry_run_asks_nothing_and_a_real_one_keeps_the_key_out_of_the_store(
    capsys, tmp_path, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", key := "sk-never-store-this")
    with ModelServer(lambda seen: "I do not know.") as server:
        command = ["solve", "tasks:lawless", "--model", "openai:gpt-5", "--base-url", server.url]
        estimate = run(capsys, *command, *QUICK, "--dry-run", "--json").json["estimate"]
        assert (estimate["calls"] > 0, server.seen) == (True, [])
        spending = run(capsys, *command, *QUICK, "--json").json["spending"]
    assert (
        spending["calls"]
        == len(server.seen)
        == run(capsys, "status", "--json").json["spending"]["calls"]
    )
    assert key.encode() not in (tmp_path / "arcmine.duckdb").read_bytes()


def test_text_from_a_file_is_never_obeyed_by_the_terminal(capsys, tmp_path):
    write_tasks(tmp_path / "odd", mirror_task("[red]\x1b[2J:smile:"))
    assert r"Task [red]\x1b[2J:smile:" in run(capsys, "show", "odd").out
    assert plain("a\rb\x9bc\nd") == "a\\rb\\x9bc\nd"


def test_the_command_line_loads_nothing_heavy_before_a_command_runs():
    heavy = {"numpy", "duckdb", "pydantic", "numba", "pyarrow", "torch"}
    script = "import sys, mining.cli; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert heavy.isdisjoint(loaded.stdout.split())


def test_a_name_that_the_output_cannot_encode_is_spelled_out(tmp_path, monkeypatch):
    write_tasks(tmp_path, mirror_task("刁"))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    out, err = start("show", tmp_path / "刁.json").communicate()
    assert out.startswith("Task \\u5201"), err
