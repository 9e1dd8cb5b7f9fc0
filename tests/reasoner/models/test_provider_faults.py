"""The ways in which real providers fail or differ, through their SDKs against a loopback server."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import pytest

from reasoner.files import cache_dir
from reasoner.models import BudgetReached, KeyProblem, Message, Models, Request, Role, Status
from tests.support.model_server import ModelServer, Raw, Say, error, events, in_turn
from tests.support.models import question

GPT, GROK = "openai:gpt-6.2-sol", "xai:grok-4.7"
CLAUDE, GEMINI = "anthropic:claude-sonnet-5-5", "gemini:gemini-3.1-pro-preview"
SHARED_PREFIX = Request(Role.SOLVER, (Message("system", "Fixed"), Message("user", "Varying")))


@pytest.fixture(autouse=True)
def keys(monkeypatch):
    for provider in ("OPENAI", "XAI", "ANTHROPIC", "GEMINI"):
        monkeypatch.setenv(f"{provider}_API_KEY", "secret-key-0123456789")


def connect(server, model=GPT, **options):
    adds_version = model.startswith(("anthropic", "gemini"))
    url = server.url.removesuffix("/v1") if adds_version else server.url
    return Models.open(model, base_url=url, **options)


def completion(text, ending="stop", **usage):
    choice = {"message": {"content": text}, "finish_reason": ending}
    return Raw(200, {"choices": [choice], "usage": {"prompt_tokens": 10, **usage}})


def saved_replies():
    return list(cache_dir().rglob("*.json"))


def test_the_model_that_answered_sets_the_price(caplog):
    with ModelServer(in_turn(Say("Hi", model="grok-4.7"))) as server:
        retired, current = connect(server, "xai:grok-4-0709"), connect(server, GROK)
        retired.ask(question())
        current.ask(question())
    assert retired.spending.cost == current.spending.cost > 0
    assert caplog.text.count("is answered by 'grok-4.7'") == 1


def test_max_cost_holds_when_a_dearer_model_answers():
    with ModelServer(in_turn(Say("Hi", model="gpt-5.6-sol"))) as server:
        models = connect(server, max_cost=0.02, max_tokens=200, concurrency=8)
        with pytest.raises(BudgetReached):
            models.ask_all([question("word " * 200, sample=n) for n in range(8)])
    # 600 tokens in at $5 a million, 400 cached at $0.50, and 200 out at $30.
    assert models.spending.cost == pytest.approx(len(server.seen) * 0.0092)
    assert 0 < models.spending.cost <= 0.02


@pytest.mark.parametrize(
    ("model", "status", "detail", "fault"),
    [
        (GPT, 429, {"message": "Check your plan.", "code": "insufficient_quota"}, "no credit"),
        (GROK, 400, "Incorrect API key provided: se***89.", "was rejected"),
        (GROK, 429, "Your team has used all available credits.", "no credit"),
        (
            CLAUDE,
            400,
            {"message": "You have reached your specified API usage limits."},
            "no credit",
        ),
        (CLAUDE, 429, {"details": {"error_code": "enforced_spend_limit_reached"}}, "no credit"),
    ],
)
def test_a_bad_key_or_an_empty_account_stops_the_run(model, status, detail, fault):
    with ModelServer(in_turn(Raw(status, {"error": detail}))) as server:
        with pytest.raises(KeyProblem, match=fault):
            connect(server, model).ask(question())
        assert len(server.seen) == 1


HALF_A_CHUNK = {"choices": [{"index": 0, "delta": {"content": "1 2"}}]}
HALF_A_MESSAGE = {"type": "message_start", "message": {"content": [], "usage": {}}}


@pytest.mark.parametrize(
    ("model", "api", "broken"),
    [
        (GPT, "chat", completion("1 2", "error")),
        (GPT, "chat", completion("1 2", "abort")),
        (GPT, "chat", Raw(200, {"choices": None, "error": {"code": 502, "message": "upstream"}})),
        (GPT, "chat", Raw(200, {"choices": []})),
        (GPT, "chat", events(HALF_A_CHUNK)),
        (GPT, "chat", events(HALF_A_CHUNK, {"error": {"message": "upstream"}})),
        (GPT, "responses", events({"type": "response.output_text.delta", "delta": "1 2"})),
        (GPT, "responses", events({"type": "error", "message": "oops"})),
        (CLAUDE, None, events(HALF_A_MESSAGE)),
        (CLAUDE, None, events(HALF_A_MESSAGE, {"type": "error", "error": {"type": "overloaded"}})),
    ],
)
def test_an_error_after_http_200_is_booked_and_retried_but_never_saved(model, api, broken):
    with ModelServer(in_turn(broken, broken, "1 2\n3 4")) as server:
        assert connect(server, model, api=api, retries=0).ask(question()).status is Status.FAILED
        assert saved_replies() == []
        models = connect(server, model, api=api)
        assert models.ask(question()).text == "1 2\n3 4"
    lost, bought = models.drain_calls()
    assert (lost.status, bought.status) == (Status.RETRIED, Status.OK)
    assert lost.cost > bought.cost > 0
    assert lost.key != bought.key


def test_an_empty_reply_is_asked_for_again():
    with ModelServer(in_turn("", "Hi")) as server:
        assert [connect(server).ask(question()).text for _ in range(2)] == ["", "Hi"]


def test_a_flagged_prompt_is_refused_and_the_run_goes_on():
    with ModelServer(in_turn(error(403, "Your input was flagged for violence"), "Hi")) as server:
        models = connect(server)
        assert [models.ask(question(text)).status for text in "ab"] == [Status.REFUSED, Status.OK]


@pytest.mark.parametrize(("limit", "calls"), [(1, 0), (5, 3)])
def test_max_cost_holds_when_reasoning_passes_the_token_limit(limit, calls):
    with ModelServer(in_turn(completion("Hi", total_tokens=150_000))) as server:
        models = connect(server, GROK, max_cost=limit, max_tokens=1000)
        with pytest.raises(BudgetReached):
            models.ask_all([question(sample=n) for n in range(8)])
    assert models.spending.cost <= limit
    assert len(server.seen) == calls


@pytest.mark.parametrize(
    ("model", "field", "limit"),
    [
        (GPT, "max_completion_tokens", 64_000),
        (CLAUDE, "max_tokens", 64_000),
        ("openai:qwen3-coder", "max_tokens", 16_000),
    ],
)
def test_replies_are_streamed_and_reasoning_models_get_room(model, field, limit):
    with ModelServer(in_turn("Hi")) as server:
        connect(server, model).ask(question())
    assert (server.seen[0].body["stream"], server.seen[0].body[field]) == (True, limit)


def test_a_higher_limit_buys_only_the_replies_that_were_cut_off():
    with ModelServer(in_turn("Whole", Say("Cu", "truncated"), "Cut no more")) as server:
        for limit in (16_000, 16_000, 50_000, 16_000):
            replies = [connect(server, max_tokens=limit).ask(question(text)) for text in "ab"]
    assert [reply.text for reply in replies] == ["Whole", "Cut no more"]
    assert len(server.seen) == 3


@pytest.mark.parametrize("model", [GPT, CLAUDE, GEMINI])
def test_keep_alive_bytes_do_not_put_off_the_timeout_and_the_attempt_is_booked(model):
    pause = threading.Event()
    with ModelServer(
        lambda _: Raw(200, (" " for _ in repeat(0) if not pause.wait(0.01)))
    ) as server:
        models = connect(server, model, timeout=0.3, max_calls=1)
        with pytest.raises(BudgetReached):
            models.ask(question())
    [call] = models.drain_calls()
    assert (len(server.seen), call.detail) == (1, "the call timed out")
    assert call.cost > 0.5


def test_retries_that_cost_nothing_use_up_no_calls():
    with ModelServer(in_turn(error(429, "slow"), error(503, "busy"), "Hi")) as server:
        models = connect(server, max_calls=1)
        assert (models.ask(question()).text, models.spending.calls) == ("Hi", 1)


@pytest.mark.parametrize(("model", "marked"), [(GPT, True), ("openai:gpt-5.4", False)])
def test_only_models_that_take_a_cache_breakpoint_get_one(model, marked):
    with ModelServer(in_turn("Hi")) as server:
        connect(server, model, api="responses").ask(SHARED_PREFIX)
    system, user = server.seen[0].body["input"]
    assert ("prompt_cache_breakpoint" in str(system), user["content"]) == (marked, "Varying")


def test_cache_writes_are_booked_at_their_price():
    written = {"prompt_tokens": 1000, "prompt_tokens_details": {"cache_write_tokens": 1000}}
    with ModelServer(in_turn(completion("Hi", **written))) as server:
        models = connect(server)
        models.ask(question())
    assert models.spending.cost == pytest.approx(1000 * 2e-6 * 1.25)


def test_a_reply_to_a_prompt_that_the_server_cut_is_not_kept():
    long = question("1 2 3\n" * 2000)
    script = in_turn(completion("Eh?", prompt_tokens=4096), completion("Hi", prompt_tokens=11_900))
    with ModelServer(script) as server:
        cut, whole = (connect(server, "openai:llama3").ask(long) for _ in range(2))
    assert (cut.status, whole.text) == (Status.FAILED, "Hi")
    assert "raise its context" in cut.detail


@pytest.mark.parametrize(
    ("model", "chosen", "sent"),
    [(GEMINI, None, None), (GEMINI, 0.3, 0.3), ("gemini:gemini-2.5-pro", None, 0.8)],
)
def test_gemini_3_keeps_its_own_temperature_unless_the_user_sets_one(model, chosen, sent):
    with ModelServer(in_turn("Hi")) as server:
        connect(server, model, temperature=chosen).ask(question(temperature=0.8))
    assert server.seen[0].body["generationConfig"].get("temperature") == sent


@pytest.mark.parametrize(
    ("model", "rejected", "objection", "instead", "attempts"),
    [
        ("openai:o4-mini", "'max_tokens'", "", "max_completion_tokens", 2),
        ("openai:mine", "'max_tokens'", "Use 'max_completion_tokens'", "max_completion_tokens", 3),
        ("openai:mine", "'stream'", "You must be verified to stream", "messages", 3),
        ("anthropic:claude-haiku-4-5", "adaptive", "", "budget_tokens", 2),
        ("anthropic:mine", "adaptive", "adaptive thinking is not supported", "budget_tokens", 3),
        ("gemini:gemini-2.5-flash", "thinking_level", "", "thinking_budget", 2),
        ("gemini:mine", "thinking_level", "Thinking level is not supported", "thinking_budget", 3),
    ],
)
def test_a_model_gets_what_it_takes_by_its_name_or_after_one_refusal(
    model, rejected, objection, instead, attempts
):
    with ModelServer(
        lambda seen: error(400, objection) if rejected in str(seen.body) else "Hi"
    ) as server:
        models = connect(server, model, effort="high")
        assert [models.ask(question(text)).text for text in "ab"] == ["Hi", "Hi"]
    assert instead in str(server.seen[-1].body)
    assert len(server.seen) == attempts


def test_a_rate_limit_without_retry_after_is_waited_out_for_over_a_minute(monkeypatch):
    clock = [0.0]

    def sleep(_, seconds):
        clock[0] += seconds

    monkeypatch.setattr("reasoner.models.failures.FIRST_PAUSE", 0.5)
    monkeypatch.setattr("reasoner.models.threads.CancelToken.sleep", sleep)
    monkeypatch.setattr(
        "reasoner.models.keys.time", type("time", (), {"monotonic": lambda: clock[0]})
    )
    with ModelServer(lambda _: "Hi" if clock[0] > 60 else error(429, "slow down")) as server:
        assert connect(server).ask(question()).text == "Hi"


def test_a_call_that_is_abandoned_in_flight_is_booked_once():
    started, over = threading.Event(), threading.Event()
    with ModelServer(lambda _: started.set() or (over.wait(60) and "Late")) as server:
        models = connect(server)
        with ThreadPoolExecutor(1) as pool:
            pool.submit(models.ask, question())
            started.wait(60)
            models.cancel()
        [call] = models.drain_calls()
        over.set()
        while not saved_replies():  # The reply is still worth keeping when it comes.
            time.sleep(0.01)
    assert (call.status, call.cost > 0, models.spending.calls) == (Status.FAILED, True, 1)
