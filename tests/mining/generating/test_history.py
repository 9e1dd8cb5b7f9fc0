"""What an attempt knows of earlier tasks."""

from mining.generating.drafts import Earlier, Kind
from mining.generating.history import REMEMBERED, History


def test_a_task_is_known_from_the_next_round_on_and_only_to_its_parent():
    history = History(Kind.INPUTS, parents=10)
    history.add(3, "a", [7], ["stretched"])
    assert (history.round_from(4), history.of("a", 4)) == (range(4, 10), Earlier())
    assert history.round_from(13) == range(13, 20)
    assert history.of("a", 13) == Earlier(frozenset({7}), frozenset({"stretched"}))
    assert history.of("b", 14) == Earlier()


def test_only_the_latest_marks_are_kept():
    history = History(Kind.RULES, parents=1)
    history.add(0, "a", range(3 * REMEMBERED), [])
    history.round_from(100)
    assert history.of("a", 100).marks == set(range(2 * REMEMBERED, 3 * REMEMBERED))


def test_a_parent_that_has_run_dry_is_tried_ever_less_often():
    history, tried = History(Kind.INPUTS, parents=100), []
    history.add(5, "a", [], [])
    for turn in range(1, 17):
        history.round_from(attempt := 5 + 100 * turn)
        tried += [turn] if history.of("a", attempt) else []
    assert tried == [1, 2, 4, 8, 16]
