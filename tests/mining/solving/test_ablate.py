from random import Random

import pytest

import mining
from dsl.errors import ArcmineError
from dsl.programs import Program
from dsl.task import Pair, Task
from dsl.text import grid_text
from mining.solving import searching
from tests.support.models import scripted_models
from tests.support.stores import build
from tests.support.tasks import flip_task, lawless_task, mirror_task

pytestmark = pytest.mark.usefixtures("hasty")


ECHO = """
def solve_stored(I):
    dot = center(of_color(I, RED))
    ring = shift_to_origin(of_color(I, BLUE))
    return fill(I, GREY, {(dot[0] + j - 1, dot[1] + 2 * i - 2) for i, j in ring})
"""
"""A rule that the search cannot express, and so can only take from a hint."""


def echo_task(id, seed):
    rule, rng, pairs = Program(ECHO.replace("solve_stored", "solver_virtual")), Random(seed), []
    for _ in range(4):
        grid = [[0] * 11 for _ in range(10)]
        for cell in rng.sample(range(9), 5):
            grid[cell // 3][cell % 3] = 1
        grid[rng.randint(5, 7)][rng.randint(5, 8)] = 2
        pairs.append(Pair(given := tuple(map(tuple, grid)), rule.run(given)))
    return Task(id, pairs[:3], [pairs[3].input], [pairs[3].output])


def test_hints_lift_the_score_by_the_task_that_only_a_stored_program_solves(mined, tmp_path):
    (solvers := tmp_path / "solvers.py").write_text(ECHO)
    mining.import_path(solvers, echo_task("stored", 1), db=mined)
    build(echo_task("stored", 1), mined)
    report = mining.ablate([mirror_task(), echo_task("new", 2)], db=mined, effort="quick")
    without, hinted, at_random = report.rows
    assert [row.name for row in report.rows] == ["no-hints", "hints", "random-hints"]
    assert (without.score.value, hinted.score.value, hinted.lift.value) == (50, 100, 50)
    assert (without.lift, without.fitted, hinted.fitted, hinted.misled) == (None, 1, 2, 0)
    assert (without.withheld, hinted.withheld, at_random.withheld) == (0, 1, 1)


def test_the_papers_rows_count_their_own_calls_and_leave_search_out(db):
    lawless = lawless_task()
    models, _ = scripted_models(lambda request: f"```\n{grid_text(lawless.test_outputs[0])}\n```")
    rows = ["baseline", "voting-only"]
    report = mining.ablate([mirror_task(), lawless], db=db, models=models, rows=rows)
    assert [(row.score.value, row.calls) for row in report.rows] == [(50, 2), (50, 10)]


def test_an_unknown_row_or_one_that_needs_a_model_is_named(db):
    with pytest.raises(ArcmineError, match="no row 'x'; choose from no-hints"):
        mining.ablate(mirror_task(), db=db, rows=["x"])
    with pytest.raises(ArcmineError, match="'ensemble' needs --model"):
        mining.ablate(mirror_task(), db=db, rows=["ensemble"])


def test_the_half_effort_row_is_a_run_of_its_own_with_half_the_work(db, mined, monkeypatch):
    shares, search = [], searching.search
    monkeypatch.setattr(
        searching, "search", lambda *given, **k: shares.append(k["share"]) or search(*given, **k)
    )
    report = mining.ablate(
        [flip_task()], db=db, effort="quick", rows=["hints", "hints-half-effort"]
    )
    assert shares == [1, 0.5]
    assert len({row.run_id for row in report.rows}) == 2
