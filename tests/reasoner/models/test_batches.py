from contextlib import suppress

import pytest

from reasoner.models import AwaitingReplies, BudgetReached, ConfigError, Models, Role, Status
from reasoner.models.providers.openai_batch import BatchApi
from tests.support.model_server import ModelServer, error
from tests.support.models import question

REQUESTS = [question(text, Role.COMMENTARY, task=text) for text in ("a", "b", "c")]


@pytest.fixture
def server():
    with ModelServer(lambda seen: seen.text.upper()) as server:
        yield server


def run(server, batch=True, **options):
    """One run of the program: its replies, or None if it must wait, and its models."""
    prices = {"input_price": 1000, "output_price": 0}
    models = Models.open("openai:gpt-5", base_url=server.url, batch=batch, **prices, **options)
    with suppress(AwaitingReplies), models:
        return [reply.text or reply.status for reply in models.ask_all(REQUESTS)], models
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
    models = Models.open("openai:gpt-5", base_url=server.url, batch=True)
    assert models.ask(question("now")).text == "NOW"


def test_only_openai_takes_batches():
    with pytest.raises(ConfigError, match="--batch needs an openai: model"):
        Models.open("hf:any", batch=True)
