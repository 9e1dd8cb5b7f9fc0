import pytest

import mining
from dsl.errors import ArcmineError
from dsl.text import grid_text
from mining.solving import searching
from tests.support.models import scripted_models
from tests.support.tasks import flip_task, lawless_task, mirror_task

pytestmark = pytest.mark.usefixtures("hasty")


def test_key_free_rows_compare_hints_with_none_and_with_random_ones(db, mined):
    report = mining.ablate([mirror_task(), lawless_task()], db=db, effort="quick")
    assert [(row.name, row.score.value, row.withheld) for row in report.rows] == [
        ("no-hints", 50, 0),
        ("hints", 50, 1),
        ("random-hints", 50, 1),
    ]
    assert [row.lift and row.lift.value for row in report.rows] == [None, 0, 0]
    assert (report.rows[0].fitted, report.rows[0].misled) == (1, 0)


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
