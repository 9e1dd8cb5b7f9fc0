import json
from dataclasses import replace
from pathlib import Path

import pytest

import mining
from dsl.programs import Program
from tests.support.commands import run
from tests.support.tasks import MIRROR, mirror_task, noise, write_tasks

TASK = mirror_task()


@pytest.fixture
def check(capsys, tmp_path):
    def check(code, *options, task=TASK, encoding="utf-8"):
        (file := tmp_path / "mine.py").write_text(code, encoding)
        return run(capsys, "check", write_tasks(tmp_path, task) / "mirror.json", file, *options)

    return check


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_right_program_gives_its_test_outputs_and_stores_nothing(check, encoding):
    report = check(MIRROR, "--json", encoding=encoding).json
    assert (report["ok"], [pair["ok"] for pair in report["pairs"]]) == (True, [True] * 3)
    assert report["outputs"] == json.loads(json.dumps(TASK.test_outputs))
    assert list(Path.cwd().iterdir()) == []


def test_the_test_output_plays_no_part(check):
    altered = replace(TASK, test_outputs=(noise(99),))
    assert check(MIRROR, "--json", task=altered) == check(MIRROR, "--json")


def test_a_wrong_program_fails_and_is_shown_where(check):
    ran, pair = check("def transform(grid):\n    return grid\n"), TASK.train[0]
    assert ran.code == 1
    assert f"Pair 1: (0, 1) is {pair.input[0][1]} but should be {pair.output[0][1]}" in ran.out
    assert "0 of 3 training pairs" in ran.out


def test_an_error_names_the_line_of_the_file(check):
    ran = check("# Notes\n\nunused = 1\n\ndef transform(grid):\n    return grid[9]\n", "--json")
    assert json.loads(ran.out)["pairs"][0]["error"].startswith("line 6: IndexError")


def test_code_that_cannot_run_is_one_line_or_a_failed_report(check):
    plain, as_json = check("def transform(:\n"), check("def transform(:\n", "--json")
    assert (plain.code, as_json.code, json.loads(as_json.out)["ok"]) == (1, 1, False)
    assert "mine.py: line 1" in plain.err


def test_a_missing_file_is_named(capsys, tmp_path):
    ran = run(capsys, "check", write_tasks(tmp_path, TASK) / "mirror.json", "absent.py")
    assert (ran.code, "absent.py" in ran.err) == (1, True)


def test_helper_modules_beside_the_file_are_found(check, tmp_path):
    (tmp_path / "tools.py").write_text("def back(row):\n    return row[::-1]\n")
    assert check("from tools import back\ndef solve(g):\n    return list(map(back, g))").code == 0


def test_an_entry_picks_among_functions(check):
    code = "def same(g):\n    return g\n\ndef mirrored(g):\n    return [r[::-1] for r in g]\n"
    assert [check(code, "--entry", name).code for name in ("same", "mirrored")] == [1, 0]


def test_a_table_of_the_pairs_passes_with_a_warning():
    table = {pair.input: pair.output for pair in TASK.train}
    report = mining.check(TASK, f"def solver_virtual(I):\n    return {table}.get(I, I)")
    assert (report.ok, report.looks_up) == (True, True)
    assert mining.check(TASK, Program(MIRROR)).warnings == ()
