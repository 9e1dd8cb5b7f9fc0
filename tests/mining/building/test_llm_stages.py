import re
import sys

import pytest

import mining
from mining.corpora import load_task
from mining.library import library_text
from mining.store import Store
from mining.store.rows.programs import CommentaryRow, ProgramRow, RejectionRow, TacticRow
from reasoner.models import CallFailed, Models, Reply, Status
from tests.support.models import scripted_models
from tests.support.stores import build
from tests.support.tasks import MIRROR, flip_task, mirror_task

pytestmark = pytest.mark.usefixtures("in_process")

TASK = load_task("arc1/train:00d62c1b")


def commentary_origins(db):
    return sorted(origin for (origin,) in Store(db).select(CommentaryRow, "origin"))


def test_a_model_writes_the_program_that_search_did_not_and_it_is_mined(db):
    models, _ = scripted_models(lambda request: f"```python\n{MIRROR}```")
    report = build(mirror_task(), db, search=False, models=models)
    assert list(report.solved) == ["scripted:model"]
    assert Store(db).read(ProgramRow)[0].dsl_functions == ("vertical_mirror",)
    # Those replies are no commentary, so the trace's stands and the last reply is kept aside.
    assert commentary_origins(db) == ["trace"]
    assert MIRROR in Store(db).read(RejectionRow, stage="commentary")[0].content
    assert mining.status(db).spending.calls == models.spending.calls > 0


def test_a_program_that_a_model_wrote_with_a_tasks_hints_is_withheld_from_it(mined):
    models, _ = scripted_models(lambda request: f"```python\n{MIRROR}```")
    build(mirror_task("heir", seed=5), mined, search=False, models=models)
    (row,) = Store(mined).read(ProgramRow, task_id="heir")
    assert sorted(row.hints) == ["flip", "mirror"]
    assert mining.hints(flip_task(), db=mined).sources == ("mirror",)


def test_without_the_library_a_model_is_asked_even_where_the_store_has_its_program(db):
    build(TASK, db)
    (stored,) = Store(db).read(ProgramRow)
    models, _ = scripted_models(lambda request: f"```python\n{stored.source}```")
    assert "scripted:model" in build(TASK, db, models=models, library=False, search=False).solved


def test_library_commentary_is_redone_only_on_request_and_only_once(db):
    models, provider = scripted_models([library_text(TASK)])
    build(TASK, db, models=models)
    assert provider.requests == []
    for _ in range(2):
        build(TASK, db, models=models, recomment=True)
    assert commentary_origins(db) == ["library", "scripted:model"]
    assert (models.spending.calls, models.spending.cached) == (1, 0)


def test_commentary_on_a_program_that_the_library_has_replaced_goes_with_it(db, monkeypatch):
    text = library_text(TASK)
    build(TASK, db, models=scripted_models([text])[0], recomment=True)
    (old,) = Store(db).read(ProgramRow)
    renamed = re.search(r"(?m)^    (\w+) = ", old.source)[1]
    other = re.sub(rf"\b{renamed}\b(?!=)", "renamed", text)
    monkeypatch.setattr(sys.modules["mining.building.build"], "library_text", lambda task: other)
    build(TASK, db, search=False)
    (new,) = Store(db).read(ProgramRow)
    assert (new.id != old.id, commentary_origins(db)) == (True, ["library"])
    assert set(Store(db).select(TacticRow, "origin")) == {("library",)}


@pytest.mark.parametrize(
    ("setback", "advice"),
    [(CallFailed("bad", 400), "tries them again"), (Reply("#", Status.TRUNCATED), "--max-tokens")],
)
def test_a_failed_or_cut_off_call_is_retried_by_the_next_build(db, setback, advice, caplog):
    failing, _ = scripted_models(lambda request: setback, max_tokens=10)
    build(TASK, db, models=failing, recomment=True)
    assert advice in caplog.text
    working, _ = scripted_models([library_text(TASK)])
    build(TASK, db, models=working, recomment=True)
    assert commentary_origins(db) == ["library", "scripted:model"]


def test_a_budget_stops_the_asking_and_keeps_the_rest(db):
    models, provider = scripted_models(lambda request: "no idea", max_calls=2)
    report = build(mirror_task(), db, search=False, models=models)
    assert "--max-calls" in report.stopped
    assert (len(provider.requests), report.counts["calls"], report.counts["tasks"]) == (2, 2, 1)


def test_a_folder_model_is_awaited_and_a_rerun_takes_its_reply(db, tmp_path):
    folder = tmp_path / "exchange"
    with Models.open(f"folder:{folder}") as models:
        build(TASK, db, models=models, recomment=True)
    assert (models.awaiting, mining.status(db).runs[0].status) == (1, "unfinished")
    (prompt,) = folder.glob("*.prompt.md")
    prompt.with_name(prompt.name.replace(".prompt.", ".reply.")).write_text(library_text(TASK))
    with Models.open(f"folder:{folder}") as models:
        build(TASK, db, models=models, recomment=True)
    assert (len(commentary_origins(db)), mining.status(db).runs[0].status) == (2, "finished")


def test_commentary_is_written_again_when_a_setting_changes_and_only_then(db):
    def calls(**settings):
        models, provider = scripted_models([library_text(TASK)], **settings)
        build(TASK, db, models=models, recomment=not settings)
        return len(provider.requests), models.spending.cached

    assert calls() == (1, 0)
    assert [calls(temperature=0.3), calls(temperature=0.3)] == [(1, 0), (0, 0)]
    assert calls(temperature=0.3, retries=9) == (0, 0)


@pytest.mark.parametrize("reply", ["no idea", f"```python\n{MIRROR}```"])
def test_a_program_is_asked_for_again_when_a_setting_changes(db, reply):
    for effort, asked in (("low", True), ("low", False), ("high", True)):
        models, provider = scripted_models(lambda request: reply, effort=effort)
        build(mirror_task(), db, search=False, models=models)
        assert bool(provider.prompts("conversation-1")) is asked
