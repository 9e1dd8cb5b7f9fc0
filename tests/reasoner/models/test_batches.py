from contextlib import suppress

import pytest

from reasoner.models import (
    AwaitingReplies,
    BudgetReached,
    ConfigError,
    KeyProblem,
    Models,
    Role,
    Status,
)
from reasoner.models.providers.openai_batch import BatchApi
from tests.support.model_server import ModelServer, Say, error
from tests.support.models import question

REQUESTS = [question(text, Role.COMMENTARY, task=text) for text in ("a", "b", "c")]


@pytest.fixture
def server():
    with ModelServer(lambda seen: seen.text.upper()) as server:
        yield server


def run(server, batch=True, requests=REQUESTS, **options):
    """One run of the program: its replies, or None if it must wait, and its models."""
    prices = {"input_price": 1000, "output_price": 0}
    models = Models.open(
        "openai:gpt-6.2-sol", base_url=server.url, batch=batch, **prices, **options
    )
    with suppress(AwaitingReplies), models:
        return [reply.text or reply.status for reply in models.ask_all(requests)], models
    return None, models


@pytest.mark.parametrize("api", ["responses", "chat"])
def test_a_batch_is_submitted_once_resumed_and_charged_at_half_price(server, api):
    assert run(server, api=api)[1].awaiting == 3
    assert run(server, api=api)[0] is None
    server.finish_batches()
    replies, models = run(server, api=api)
    assert replies == ["A", "B", "C"]
    assert (len(server.batches), len(server.seen)) == (1, 3)
    bought = {call.task: call.cost for call in models.drain_calls() if not call.cached}
    assert bought == {"a": 0.5, "b": 0.5, "c": 0.5}
    assert run(server, api=api)[1].spending.cost == 0


def test_a_run_without_batch_does_not_buy_what_a_batch_holds(server):
    run(server)
    assert run(server, batch=False)[0] is None
    assert server.seen == []


def test_only_what_an_expired_batch_left_undone_is_sent_again(server):
    run(server)
    server.finish_batches(only=2)
    assert run(server)[1].awaiting == 1
    server.finish_batches()
    assert run(server)[0] == ["A", "B", "C"]
    assert len(server.seen) == 3


def test_a_request_that_the_batch_turned_down_is_a_failed_reply(server):
    server.script = lambda seen: error(400, "too long") if seen.text == "b" else "Fine"
    run(server)
    server.finish_batches()
    assert run(server)[0] == ["Fine", Status.FAILED, "Fine"]


def test_a_crash_just_after_a_batch_starts_does_not_lose_it(server, monkeypatch):
    start = BatchApi.start

    def start_and_crash(api, file_id):
        start(api, file_id)
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(BatchApi, "start", start_and_crash)
        with pytest.raises(SystemExit):
            run(server)
    server.finish_batches()
    assert run(server)[0] == ["A", "B", "C"]
    assert len(server.batches) == 1


def test_a_batch_keeps_within_the_budget(server):
    with pytest.raises(BudgetReached):
        run(server, max_calls=2)
    server.finish_batches()
    assert len(server.seen) == 2


def test_other_roles_are_answered_at_once(server):
    models = Models.open("openai:gpt-6.2-sol", base_url=server.url, batch=True)
    assert models.ask(question("now")).text == "NOW"


def test_only_openai_takes_batches():
    with pytest.raises(ConfigError, match="--batch needs an openai: model"):
        Models.open("hf:any", batch=True)


def test_a_batch_too_large_for_the_queue_goes_again_in_parts(server):
    long = [question(letter * 4000, Role.COMMENTARY) for letter in "abcde"]  # 1,000 tokens each
    refusal = {"code": "token_limit_exceeded", "message": "Limit: 2,500 enqueued tokens."}
    for _ in range(5):
        replies, _ = run(server, requests=long)
        for batch in server.batches.values():
            if server.files[batch["input_file_id"]].count("\n") >= 2:
                batch |= {"status": "failed", "errors": {"data": [refusal]}}
        server.finish_batches()
    assert replies == [letter * 4000 for letter in "ABCDE"]
    assert [batch["status"] for batch in server.batches.values()] == ["failed"] + ["completed"] * 3


def test_another_projects_key_neither_loses_a_batch_nor_buys_it_again(server, monkeypatch):
    run(server)
    server.finish_batches()
    with monkeypatch.context() as patch:
        patch.setattr(server, "respond", lambda *_: error(404, "No batch found"))
        with pytest.raises(KeyProblem, match="cannot see batch batch_0"):
            run(server)
    assert (run(server)[0], len(server.batches)) == (["A", "B", "C"], 1)


def test_a_missing_error_file_does_not_discard_the_output(server):
    run(server)
    server.finish_batches()
    server.batches["batch_0"]["error_file_id"] = "deleted"
    assert run(server)[0] == ["A", "B", "C"]


def test_output_that_has_expired_is_booked_and_asked_for_again(server, caplog):
    run(server)
    server.finish_batches()
    server.batches["batch_0"]["output_file_id"] = "deleted"
    _, models = run(server)
    assert (models.awaiting, models.spending.unpriced, len(server.batches)) == (3, 3, 2)
    assert "have expired" in caplog.text


@pytest.mark.parametrize(("outages", "replies"), [(1, ["A", "B", "C"]), (99, None)])
def test_polling_outlasts_a_short_outage_and_waits_through_a_long_one(server, outages, replies):
    run(server)
    server.finish_batches()
    respond, busy = server.respond, iter([error(503, "busy", retry_after_ms=1)] * outages)
    server.respond = lambda *request: next(busy, None) or respond(*request)
    assert (run(server)[0], len(server.batches)) == (replies, 1)


def test_a_reply_that_a_batch_cut_off_is_asked_for_again_only_at_a_higher_limit(server):
    server.script = lambda seen: Say("Cu", "truncated") if seen.text == "b" else "Fine"
    run(server, max_tokens=500)
    server.finish_batches()
    assert run(server, max_tokens=500)[0] == ["Fine", "Cu", "Fine"]
    assert run(server, max_tokens=900)[1].awaiting == 1
