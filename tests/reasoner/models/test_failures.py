import pytest

from reasoner.models import CallFailed, failures
from reasoner.models.keys import Key, KeyPool


def test_backoff_doubles_up_to_a_cap_with_jitter(monkeypatch):
    monkeypatch.setattr(failures, "FIRST_PAUSE", 1.0)
    for attempt, longest in [(0, 1), (1, 2), (3, 8), (5, 30), (5000, 30)]:
        pauses = {failures.backoff(attempt) for _ in range(20)}
        assert len(pauses) > 1
        assert longest / 2 <= min(pauses) <= max(pauses) <= longest


@pytest.mark.parametrize(
    ("message", "headers", "seconds"),
    [
        ("", {"Retry-After": "7"}, 7),
        ("", {"Retry-After": "7", "retry-after-ms": "6500"}, 6.5),
        ("", {"Retry-After": "Thu, 01 Jan 1970 00:01:00 GMT"}, 50),
        ("{'retryDelay': '12s'}", {}, 12),
        ("", {"Retry-After": "soon"}, 0),
        ("", {"Retry-After": "-3"}, 0),
    ],
)
def test_retry_after_is_read_in_each_of_its_forms(message, headers, seconds, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 10.0)
    assert failures.retry_after(CallFailed(message, 429, headers)) == seconds


def test_when_every_key_rests_the_wait_is_for_the_first_to_wake(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 100.0)
    first, second = Key("first", "a"), Key("second", "b")
    pool = KeyPool([first, second])
    pool.rest(first, 30)
    pool.rest(second, 20)
    assert pool.take() == (second, 20)
