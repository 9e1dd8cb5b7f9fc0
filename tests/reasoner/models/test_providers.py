"""Every hosted provider, through its real SDK, against a loopback server."""

import json
import threading
from dataclasses import replace

import pytest
from pydantic import BaseModel

from reasoner.files import cache_dir
from reasoner.models import (
    KeyProblem,
    Message,
    Models,
    ModelUnavailable,
    Request,
    Role,
    Status,
    Tool,
    Usage,
)
from tests.support.model_server import SIGNATURE, ModelServer, Raw, Say, error, in_turn
from tests.support.models import question

KEY = "secret-key-0123456789"
CASES = {
    "responses": ("openai:gpt-6.2-sol", "OPENAI_API_KEY", "/v1/responses"),
    "compatible": ("openai:gpt-6.2-sol", "OPENAI_API_KEY", "/v1/chat/completions"),
    "azure": ("azure:o4-mini", "AZURE_OPENAI_API_KEY", "/deployments/o4-mini/chat/completions?"),
    "xai": ("xai:grok-4.7", "XAI_API_KEY", "/v1/chat/completions"),
    "groq": ("groq:openai/gpt-oss-120b", "GROQ_API_KEY", "/v1/chat/completions"),
    "together": ("together:Qwen/Qwen1.5-72B", "TOGETHER_API_KEY", "/v1/chat/completions"),
    "anthropic": ("anthropic:claude-sonnet-5-5", "ANTHROPIC_API_KEY", "/v1/messages"),
    "gemini": (
        "gemini:gemini-3.1-pro-preview",
        "GEMINI_API_KEY",
        "/models/gemini-3.1-pro-preview:generateContent",
    ),
    "vertex": (
        "vertex:gemini-3.1-pro-preview",
        "GOOGLE_API_KEY",
        "/publishers/google/models/gemini-3",
    ),
}
every_provider = pytest.mark.parametrize("case", CASES)
every_format = pytest.mark.parametrize("case", ["responses", "compatible", "anthropic", "gemini"])


class Verdict(BaseModel):
    chosen_number: int


@pytest.fixture
def connect(case, monkeypatch):
    model, variable, _ = CASES[case]
    monkeypatch.setenv(variable, KEY)
    api = "responses" if case == "responses" else None

    def connect(server, **options):
        adds_version = case in ("anthropic", "azure", "gemini", "vertex")
        url = server.url.removesuffix("/v1") if adds_version else server.url
        return Models.open(model, base_url=url, api=api, **options)

    return connect


@every_provider
def test_a_conversation_goes_out_and_a_priced_reply_comes_back(case, connect):
    turns = [("system", "Be brief."), ("user", "One"), ("assistant", "Two"), ("user", "Three")]
    request = Request(Role.SOLVER, tuple(Message(*turn) for turn in turns), schema=Verdict)
    with ModelServer(in_turn("Four")) as server:
        models = connect(server, max_tokens=54321, effort="high", extra={"seed": 77777})
        reply = models.ask(request)
    assert (reply.text, reply.ok, reply.model) == ("Four", True, CASES[case][0])
    assert reply.usage == Usage(input_tokens=1000, output_tokens=200, cache_read_tokens=400)
    assert models.spending.cost > 0
    [seen] = server.seen
    assert CASES[case][2] in seen.path
    assert seen.key == KEY
    assert seen.text.endswith("One\nTwo\nThree")
    for sent in ("be brief.", "54321", '"high"', "77777", "chosen_number"):
        assert sent in json.dumps(seen.body).lower()


TOOLS = (Tool("shout", "Say it loudly.", "words"), Tool("count", "Count them.", "items"))
CALLING = Say("", calls=(("shout", {"words": 'a "b"\nc'}), ("count", {"items": "de"})))


def with_results(request, reply):
    results = (Message("tool", f"{call.name} is done", answers=call) for call in reply.calls)
    return replace(request, messages=(*request.messages, reply.message, *results))


@every_provider
def test_tool_calls_come_back_and_their_results_go_out_with_the_signed_reasoning(case, connect):
    request = question(tools=TOOLS)
    with ModelServer(in_turn(CALLING, "Thanks")) as server:
        reply = connect(server).ask(request)
        # From the reply cache, as a resumed run has it.
        assert connect(server).ask(request) == reply
        assert connect(server).ask(with_results(request, reply)).text == "Thanks"
    assert reply.ok
    assert [(one.name, one.argument) for one in reply.calls] == [
        ("shout", 'a "b"\nc'),
        ("count", "de"),
    ]
    first, second = (seen.body for seen in server.seen)
    assert "Say it loudly." in json.dumps(first["tools"])
    sent = json.dumps(second)
    assert (sent.count('"id0"'), sent.count('"id1"'), "count is done" in sent) == (2, 2, True)
    assert (SIGNATURE in sent) is ("/chat/" not in CASES[case][2])
    assert "<shout>" not in sent


@every_format
@pytest.mark.parametrize("status", [400, 404])
def test_a_server_that_takes_no_tools_is_offered_them_in_text(connect, status):
    def script(seen):
        if "tools" in seen.body:
            return error(status, "this model does not support tools")
        return "I use <count> later.\n<shout>\n```text\nhey\n```\n</shout>"

    request = question(tools=TOOLS)
    with ModelServer(script) as server:
        models = connect(server)
        reply = models.ask(request)
        models.ask(with_results(request, reply))
    assert [(call.name, call.argument) for call in reply.calls] == [("shout", "hey")]
    assert len(server.seen) == 3
    assert "`count`: Count them." in json.dumps(server.seen[1].body)
    assert server.seen[2].text.endswith("</shout>\n<shout_result>\nshout is done\n</shout_result>")


@every_format
def test_another_models_tool_calls_are_sent_as_text(connect):
    request = question(tools=TOOLS)
    with ModelServer(in_turn(CALLING)) as first, ModelServer(in_turn("Fine")) as second:
        connect(second).ask(with_results(request, connect(first).ask(request)))
    [seen] = second.seen
    assert "tools" not in seen.body
    assert "<count>\nde\n</count>" in seen.text


@every_format
def test_tool_calling_can_be_turned_off(connect):
    with ModelServer(in_turn("Fine")) as server:
        for tool_calling in (True, False):
            connect(server, tool_calling=tool_calling).ask(question(tools=TOOLS))
    assert ["tools" in seen.body for seen in server.seen] == [True, False]


@every_format
def test_truncated_refused_and_empty_replies_are_no_answers(connect):
    script = in_turn(Say("12", "truncated"), Say("No.", "refused"), Say(""))
    with ModelServer(script) as server:
        models = connect(server)
        replies = [models.ask(question(sample=sample)) for sample in range(3)]
    endings = [Status.TRUNCATED, Status.REFUSED, Status.EMPTY]
    assert [reply.status for reply in replies] == endings
    assert not any(reply.ok for reply in replies)
    assert [call.status for call in models.drain_calls()] == endings
    assert models.spending.output_tokens == 600


@every_format
def test_a_busy_server_is_tried_only_as_often_as_the_settings_say(connect):
    script = in_turn(error(429, "slow down"), error(503, "busy"), error(500, "oops"), "At last")
    with ModelServer(script) as server:
        models = connect(server, retries=2)
        assert models.ask(question()).status is Status.FAILED
        assert len(server.seen) == 3
        assert models.ask(question()).text == "At last"


@every_format
def test_retry_after_is_read_from_the_response(connect):
    with ModelServer(in_turn(error(429, "slow down", retry_after=86400), "Too soon")) as server:
        assert connect(server).ask(question()).status is Status.FAILED
    assert len(server.seen) == 1


@every_provider
def test_a_rejected_key_stops_at_once_and_names_its_variable(case, connect):
    with ModelServer(in_turn(error(401, f"bad key {KEY}"))) as server:
        models = connect(server, concurrency=1)
        with pytest.raises(KeyProblem, match=CASES[case][1]) as raised:
            models.ask_all([question(sample=sample) for sample in range(5)])
    assert len(server.seen) == 1
    assert KEY not in str(raised.value)


@pytest.mark.parametrize("case", sorted(CASES.keys() - {"compatible", "vertex"}))
def test_a_missing_key_is_named_before_any_call(case, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", "http://127.0.0.1:1")
    with pytest.raises(KeyProblem, match=f"set {CASES[case][1]}"):
        Models.open(CASES[case][0])


@every_format
def test_a_key_echoed_by_the_server_is_recorded_nowhere(connect):
    with ModelServer(in_turn(error(400, f"odd header {KEY}"), f"I saw {KEY}")) as server:
        models = connect(server)
        replies = [models.ask(question()), models.ask(question())]
    assert "odd header [key]" in replies[0].detail
    [saved] = cache_dir().rglob("*.json")
    assert KEY not in repr((replies, models.drain_calls(), models)) + saved.read_text()


@every_format
def test_a_body_that_is_not_the_apis_json_is_a_failed_call(connect):
    with ModelServer(in_turn(Raw(200, "<html>Sign in</html>"))) as server:
        assert connect(server, retries=0).ask(question()).status is Status.FAILED


@every_format
def test_a_call_that_times_out_fails(connect):
    over = threading.Event()
    with ModelServer(lambda seen: over.wait(60) and "Late") as server:
        reply = connect(server, timeout=0.2, retries=0).ask(question())
        over.set()
    assert reply.status is Status.FAILED
    assert "timed out" in reply.detail


@every_format
def test_an_unknown_model_or_a_dead_server_stops_the_run(connect):
    with ModelServer(in_turn(error(404, "no such model"))) as server:
        with pytest.raises(ModelUnavailable, match="no such model"):
            connect(server).ask(question())
        assert len(server.seen) == 1
    with pytest.raises(ModelUnavailable, match=r"(?i)connection"):
        connect(server, retries=1).ask(question())


@pytest.mark.parametrize("case", ["responses"])
def test_a_refused_temperature_is_dropped_for_the_rest_of_the_run(connect):
    refusal = error(400, "Unsupported parameter: 'temperature'")
    with ModelServer(lambda seen: refusal if "temperature" in seen.body else "Fine") as server:
        models = connect(server)
        replies = [models.ask(question(text, temperature=0)) for text in "ab"]
    assert [reply.text for reply in replies] == ["Fine", "Fine"]
    assert ["temperature" in seen.body for seen in server.seen] == [True, False, False]
    assert server.seen[0].body["store"] is False


@pytest.mark.parametrize("case", ["anthropic"])
def test_anthropic_gets_a_cacheable_system_prompt_and_no_temperature(connect):
    messages = (Message("system", "Fixed"), Message("user", "Varying"))
    with ModelServer(in_turn("Fine")) as server:
        connect(server).ask(Request(Role.SOLVER, messages, temperature=0.5))
    assert server.seen[0].body["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert "temperature" not in server.seen[0].body


@pytest.mark.parametrize("case", ["gemini"])
def test_geminis_400_for_a_bad_key_is_a_key_problem(connect):
    script = in_turn(error(400, "API key not valid. Please pass a valid API key."))
    with ModelServer(script) as server, pytest.raises(KeyProblem, match="GEMINI_API_KEY"):
        connect(server).ask(question())


def test_a_local_server_needs_no_key_and_may_be_named_by_the_environment(monkeypatch):
    with ModelServer(in_turn("Hi")) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        models = Models.open("openai:llama3:8b")
        assert models.ask(question()).text == "Hi"
    assert server.seen[0].body["model"] == "llama3:8b"
    assert (models.spending.cost, models.spending.unpriced) == (0, 1)


def test_vertex_signs_in_with_default_credentials(monkeypatch):
    from google.oauth2.credentials import Credentials

    monkeypatch.setattr("google.auth.default", lambda **_: (Credentials("a-token"), "a-project"))
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "a-project")
    monkeypatch.setenv("GOOGLE_CLOUD_LOCATION", "global")
    with ModelServer(in_turn("Hi")) as server:
        assert Models.open("gemini:gemini-3.1-pro-preview", base_url=server.url).ask(question()).ok
    assert server.seen[0].key == "a-token"
    assert "/projects/a-project/" in server.seen[0].path


def test_vertex_without_credentials_says_what_to_set(monkeypatch):
    from google.auth.exceptions import DefaultCredentialsError

    def nothing_found(**_):
        raise DefaultCredentialsError

    monkeypatch.setattr("google.auth.default", nothing_found)
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "a-project")
    with ModelServer(in_turn("Hi")) as server:
        models = Models.open("vertex:gemini-3.1-pro-preview", base_url=server.url)
        with pytest.raises(KeyProblem, match="GOOGLE_APPLICATION_CREDENTIALS"):
            models.ask(question())
