"""The reasoner's benchmark counts honestly, and resumes from totals alone."""

import json
from collections import Counter

from benchmarks.reasoner import Outcome, Totals, attempt, extension_report, measure, summary
from dsl.task import Pair, Task
from mining.workers import Failure
from reasoner.effort import Effort
from tests.support.pieces import grid

TRAIN = (Pair(grid("123 450"), grid("321 054")), Pair(grid("78 09"), grid("87 90")))
SOLVABLE = Task("solvable", TRAIN, (grid("12 34"),), (grid("21 43"),))
MISLEADING = Task("misleading", TRAIN, (grid("12 34"),), (grid("55 55"),))


def test_fits_that_fail_the_test_and_crashes_count_against_the_score():
    totals = Totals()
    for outcome in (
        attempt(Effort.QUICK, SOLVABLE),
        attempt(Effort.QUICK, MISLEADING),
        Failure(""),
    ):
        totals.add(outcome)
    report = summary("arc1/train", Effort.QUICK, totals)
    assert "3 tasks: 33.3%" in report
    assert "fails the test: 1 of 2" in report
    assert "crashes: 1" in report


def test_a_resumed_run_skips_what_is_counted_and_saves_no_task_ids(tmp_path):
    saved = tmp_path / "totals.json"
    earlier = Totals()
    earlier.add(Outcome(score=1.0, seconds=0.0, megabytes=0.0, fitted=True))
    saved.write_text(json.dumps(vars(earlier)))
    totals = measure([MISLEADING, SOLVABLE], Effort.QUICK, 1, saved)
    assert (totals.tasks, totals.score) == (2, 2.0)
    assert Totals(**json.loads(saved.read_text())) == totals
    assert "solvable" not in saved.read_text()


def test_extensions_are_listed_by_how_many_tasks_they_serve():
    report = extension_report(Counter({"halo": 4, "fill": 9, "flood": 1}))
    assert report == "Tasks served by each extension: halo 4\nFewer than 3 in this run: flood 1"
