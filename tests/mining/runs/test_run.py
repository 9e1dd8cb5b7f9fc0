import threading
import time
from contextlib import suppress

import pytest

from mining.runs import model_settings, recorded_run
from mining.store import open_store
from mining.store.rows.runs import CallRow
from reasoner.models import CallFailed, Status
from tests.support.models import question, scripted_models

PRICED = {"input_price": 0, "output_price": 1e6, "max_tokens": 30}


def run_id(db, **settings):
    models, _ = scripted_models([], **settings)
    with recorded_run(
        open_store(db, create=True), "solve", None, model_settings(models), models
    ) as run:
        return run.id


def test_each_setting_that_bears_on_replies_makes_another_run(db):
    changes = [{}, {"temperature": 0.3}, {"effort": "low"}, {"max_tokens": 9}, {"extra": {"a": 1}}]
    assert len({run_id(db, **settings) for settings in changes}) == len(changes)
    assert run_id(db, retries=0, timeout=5) == run_id(db)


def test_a_runs_settings_tell_servers_apart_without_naming_them():
    urls = ("http://me:secret@127.0.0.1:1", "http://me:secret@127.0.0.1:2")
    first, second = (model_settings(scripted_models([], base_url=url)[0]) for url in urls)
    assert first != second
    assert "secret" not in str(first)


@pytest.mark.parametrize("ending", ["deadline", "interrupt"])
def test_a_call_in_flight_when_a_run_ends_is_booked(db, ending, monkeypatch):
    started, over = threading.Event(), threading.Event()
    models, _ = scripted_models(lambda _: started.set() or (over.wait(60) and "Late"), **PRICED)
    store, deadline = open_store(db, create=True), time.monotonic() + 600

    def jobs():
        yield question()
        started.wait(60)
        if ending == "interrupt":
            raise KeyboardInterrupt
        monkeypatch.setattr("mining.workers.base.monotonic", lambda: deadline)

    with suppress(KeyboardInterrupt), recorded_run(store, "solve", None, {}, models) as run:
        assert list(run.ask(models.ask, jobs(), deadline)) == []
    over.set()
    with recorded_run(store, "solve", None, {}):
        assert store.select(CallRow, "status", "cost") == [("failed", 30)]


def test_every_billed_attempt_has_a_row_and_a_retried_one_is_no_setback(db):
    models, _ = scripted_models([CallFailed("slow", 408), CallFailed("slow", 408), "Hi"], **PRICED)
    store = open_store(db, create=True)
    with recorded_run(store, "solve", None, {}, models) as run:
        models.ask(question(task="a"))
    calls = sorted((row.status, row.cost) for row in store.read(CallRow))
    assert calls == [(Status.OK, 10), (Status.RETRIED, 30), (Status.RETRIED, 30)]
    assert run.was_answered("a")
