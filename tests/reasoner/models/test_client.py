import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from reasoner.files import cache_dir
from reasoner.models import (
    AwaitingReplies,
    BudgetReached,
    CallFailed,
    Cancelled,
    ConfigError,
    Forecast,
    KeyProblem,
    Models,
    Reply,
    Role,
    Spending,
    Status,
    Usage,
)
from reasoner.models.cache import request_digest
from reasoner.models.estimates import LONGEST_RESULT
from tests.support.models import question, scripted_models

A_DOLLAR_A_TOKEN_OUT = {"input_price": 0, "output_price": 1e6}


def echo(request):
    return request.messages[-1].text


def samples(count):
    return [question(sample=sample) for sample in range(count)]


def test_importing_loads_no_sdk():
    heavy = "{'openai', 'anthropic', 'google.genai', 'torch', 'genai_prices'}"
    code = f"import sys, reasoner.models; sys.exit(len({heavy} & sys.modules.keys()))"
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).returncode == 0
    )


def test_a_saved_reply_is_reused_by_another_run_and_another_task():
    first, _ = scripted_models(["Bought"], **A_DOLLAR_A_TOKEN_OUT)
    first.for_task("a").ask(question(purpose="one"))
    second, provider = scripted_models([], **A_DOLLAR_A_TOKEN_OUT)
    assert second.for_task("b").ask(question(purpose="two")).text == "Bought"
    assert provider.requests == []
    [call] = second.drain_calls()
    assert (call.task, call.purpose, call.cached) == ("b", "two", True)
    assert second.spending == Spending(calls=0, cached=1, cost=0, full_cost=10)
    assert second.drain_calls() == []


@pytest.mark.parametrize(
    ("settings", "fields"),
    [
        ({"model": "scripted:other"}, {}),
        ({"base_url": "http://127.0.0.1:1"}, {}),
        ({"max_tokens": 5}, {}),
        ({"effort": "low"}, {}),
        ({"temperature": 0.3}, {}),
        ({"extra": {"top_p": 0.5}}, {}),
        ({}, {"text": "Goodbye"}),
        ({}, {"sample": 1}),
    ],
)
def test_anything_that_bears_on_a_reply_makes_it_a_new_one(settings, fields):
    scripted_models(["Old"])[0].ask(question())
    assert scripted_models(["New"], **settings)[0].ask(question(**fields)).text == "New"


def test_a_truncated_reply_is_not_bought_again_but_a_failed_call_is_made_again():
    models, _ = scripted_models([CallFailed("no", 400), Reply("cut", Status.TRUNCATED)])
    endings = [models.ask(question()).status for _ in range(3)]
    assert endings == [Status.FAILED, Status.TRUNCATED, Status.TRUNCATED]


def test_a_damaged_saved_reply_is_bought_afresh():
    models, _ = scripted_models(["Old", "New"])
    models.ask(question())
    next(cache_dir().rglob("*.json")).write_text('{"text": "Ol')
    assert models.ask(question()).text == "New"


def test_nothing_is_bought_if_it_could_not_be_saved(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ARCMINE_CACHE", str(tmp_path / "file"))
    with pytest.raises(ConfigError, match="ARCMINE_CACHE"):
        scripted_models([])


def test_equal_requests_at_once_are_bought_once():
    models, provider = scripted_models(echo, concurrency=8)
    assert [reply.text for reply in models.ask_all([question("Hi")] * 16)] == ["Hi"] * 16
    assert len(provider.requests) == 1


def test_calls_overlap_up_to_the_bound_whoever_makes_them():
    together, active, counts = threading.Barrier(3, timeout=60), set(), []

    def script(request):
        active.add(request)
        together.wait()
        counts.append(len(active))
        together.wait()
        active.remove(request)
        return echo(request)

    models, _ = scripted_models(script, concurrency=3)
    groups = [[question(f"{role} {n}", role) for n in range(3)] for role in Role]
    with ThreadPoolExecutor(5) as pool:
        replies = list(pool.map(models.ask_all, groups))
    assert set(counts) == {3}
    assert [reply.text for reply in replies[0]] == [f"perception {n}" for n in range(3)]


def test_max_calls_holds_under_concurrency_and_spares_saved_replies():
    models, provider = scripted_models(echo, concurrency=8, max_calls=5)
    with pytest.raises(BudgetReached, match="5 calls"):
        models.ask_all(samples(40))
    assert len(provider.requests) == models.spending.calls == 5
    assert models.ask(provider.requests[0]).ok


def test_max_cost_holds_under_concurrency_and_uses_up_the_change():
    # Each call could cost $30 and does cost $10, so the last can start with $70 spent.
    models, provider = scripted_models(
        echo, concurrency=8, max_cost=100, max_tokens=30, **A_DOLLAR_A_TOKEN_OUT
    )
    with pytest.raises(BudgetReached, match="--max-cost"):
        models.ask_all(samples(40))
    assert (len(provider.requests), models.spending.cost) == (8, 80)


def test_a_reply_without_token_counts_is_budgeted_at_its_worst():
    uncounted = Reply("Hi", usage=Usage(output_tokens=1))
    models, provider = scripted_models(
        lambda _: uncounted, max_cost=100, max_tokens=30, **A_DOLLAR_A_TOKEN_OUT
    )
    with pytest.raises(BudgetReached):
        models.ask_all(samples(40))
    assert len(provider.requests) == models.spending.unpriced == 3


def test_max_cost_needs_a_price():
    with pytest.raises(ConfigError, match="no price is known for openai:homemade"):
        Models.open("openai:homemade", base_url="http://127.0.0.1:1", max_cost=1)


def test_spending_is_reported_as_each_call_ends():
    totals = []
    models, _ = scripted_models(
        echo, on_call=lambda call, spending: totals.append(str(spending)), **A_DOLLAR_A_TOKEN_OUT
    )
    models.ask_all(samples(2))
    assert totals == [
        "1 calls, 0 reused, 100 tokens in, 10 out, $10.0000",
        "2 calls, 0 reused, 200 tokens in, 20 out, $20.0000",
    ]


def test_a_dry_run_needs_no_key_and_estimates_what_is_not_saved():
    models = Models.open("openai:gpt-6.2-sol", dry_run=True, max_tokens=1000)
    with pytest.raises(AwaitingReplies, match="awaiting 2 replies"):
        models.ask_all([question("word" * 1000, sample=sample) for sample in range(2)])
    estimate = models.estimate
    assert (estimate.calls, estimate.input_tokens, models.spending.calls) == (2, 2000, 0)
    assert estimate.total.best.cost == pytest.approx(2000 * 2e-6 + 1000 * 10e-6)
    assert estimate.total.worst.cost == pytest.approx(2000 * 2e-6 + 2000 * 10e-6)


def test_a_forecast_scales_a_request_by_the_calls_that_would_follow_it():
    models = Models.open("openai:gpt-6.2-sol", dry_run=True, max_tokens=10_000)
    forecast = Forecast("talk", fewest=1, likely=2, most=3, accumulates=True, chance=0.5)
    with pytest.raises(AwaitingReplies):
        models.expecting(forecast).ask(question("word" * 1000))
    best, likely, worst = vars(models.estimate.stages["talk"]).values()
    assert (best.calls, likely.calls, worst.calls) == (0, 1, 3)
    assert worst.input_tokens == 3 * 1000 + (1 + 2) * (10_000 + LONGEST_RESULT)


def test_a_dry_run_reads_saved_replies():
    scripted_models(["Saved"])[0].ask(question())
    models, _ = scripted_models([], dry_run=True)
    assert (models.ask(question()).text, models.estimate.calls) == ("Saved", 0)


@pytest.mark.parametrize(
    "trouble", [CallFailed("down", 503), CallFailed("gone", 404), Reply("No", Status.REFUSED)]
)
def test_a_fallback_answers_and_is_not_paid_over_by_a_rerun(trouble):
    Path("arcmine.toml").write_text('[default]\nfallback = "scripted:spare"')
    models, _ = scripted_models([trouble, "From the spare"], config="arcmine.toml", retries=0)
    reply = models.ask(question())
    assert (reply.text, reply.model) == ("From the spare", "scripted:spare")
    assert scripted_models([], config="arcmine.toml")[0].ask(question()) == reply


def test_keys_of_a_pool_take_turns_and_a_resting_one_is_passed_over(monkeypatch):
    monkeypatch.setenv("MY_KEYS", "a, b,c")
    limited = CallFailed("slow down", 429, {"Retry-After": "500"})
    models, provider = scripted_models(["1", limited, "2", "3", "4", "5"], key_env="MY_KEY")
    models.ask_all(samples(5))
    assert "".join(provider.keys) == "abcaca"


def test_the_rejected_key_of_a_pool_is_named_by_position(monkeypatch):
    monkeypatch.setenv("MY_KEY", "a,b")
    models, _ = scripted_models(["1", CallFailed("insufficient_quota", 429)], key_env="MY_KEY")
    with pytest.raises(KeyProblem, match="key 2 in MY_KEY has no credit left"):
        models.ask_all(samples(3))


def test_cancelling_frees_a_thread_whose_call_is_in_flight():
    started, over = threading.Event(), threading.Event()
    models, _ = scripted_models(lambda _: started.set() or (over.wait(60) and "Late"))
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(models.ask, question())
        started.wait(60)
        models.cancel()
        assert isinstance(waiting.exception(), Cancelled)
    over.set()


def test_a_folder_collects_prompts_and_a_rerun_reads_the_replies(tmp_path):
    requests = [question("First"), question("Second")]
    models = Models.open(f"folder:{tmp_path / 'post'}", max_calls=0)
    with pytest.raises(AwaitingReplies, match="awaiting 2 replies"):
        models.ask_all(requests)
    assert models.awaiting == 2
    moved = (tmp_path / "post").rename(tmp_path / "moved")
    for prompt in moved.glob("*.prompt.md"):
        reply = moved / prompt.name.replace("prompt", "reply")
        reply.write_text(f"Re: {prompt.read_text().split()[-1]}")
    replies = Models.open(f"folder:{moved}").ask_all(requests)
    assert [reply.text for reply in replies] == ["Re: First", "Re: Second"]
    assert replies[0].model == "folder:moved"


def test_a_folder_names_prompts_by_task_and_stage_and_lists_those_that_wait(tmp_path):
    models = Models.open(f"folder:{tmp_path}").for_task("../odd id")
    with pytest.raises(AwaitingReplies):
        models.ask_all([question("One", purpose="grid"), question("Two", purpose="rule")])
    first, second = models.waiting_prompts
    assert (first.parent, first.name.split(".")[:2]) == (tmp_path, ["_odd_id", "grid"])
    Path(str(first).replace(".prompt.", ".reply.")).write_text("Done")
    again = Models.open(f"folder:{tmp_path}").for_task("renamed")
    with pytest.raises(AwaitingReplies):
        again.ask_all([question("One", purpose="grid"), question("Two", purpose="rule")])
    assert again.waiting_prompts == [second]


def test_a_reply_named_by_its_whole_key_alone_is_found(tmp_path):
    (tmp_path / f"{request_digest(question())}.reply.md").write_text("Kept")
    assert Models.open(f"folder:{tmp_path}").ask(question(purpose="grid")).text == "Kept"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_reply_mended_in_the_folder_is_read_afresh(tmp_path, encoding):
    models = Models.open(f"folder:{tmp_path}")
    with pytest.raises(AwaitingReplies, match="awaiting 1 reply"):
        models.ask(question())
    reply = Path(str(next(tmp_path.glob("*.prompt.md"))).replace(".prompt.", ".reply."))
    reply.write_text("\n")
    assert models.ask(question()).status is Status.EMPTY
    reply.write_text("Mended", encoding)
    assert models.ask(question()).text == "Mended"


def test_a_model_found_missing_is_not_asked_again():
    Path("arcmine.toml").write_text('[default]\nfallback = "scripted:spare"')
    models, _ = scripted_models(
        [CallFailed("no such model", 404), "One", "Two"], config="arcmine.toml"
    )
    assert [reply.model for reply in models.ask_all(samples(2))] == ["scripted:spare"] * 2
