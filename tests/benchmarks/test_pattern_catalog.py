import pytest

from benchmarks.pattern_catalog import DOCS, entries, files
from benchmarks.patterns import measure, report, solves
from dsl.task import Puzzle
from mining.corpora import load_task
from reasoner.analysis import analysis_of
from reasoner.detection.detectors import DETECTORS
from reasoner.detection.differences import Differences, backgrounds
from reasoner.detection.running import CallRunner
from reasoner.effort import Budget

ENTRIES = entries()
each_entry = pytest.mark.parametrize("entry", ENTRIES, ids=[e.pattern.name for e in ENTRIES])


def test_the_page_and_its_pictures_are_current():
    expected = files()
    written = [DOCS / "patterns.md", *(DOCS / "patterns").iterdir()]
    assert {path: path.read_text(encoding="utf-8") for path in written} == expected, (
        "run python -m benchmarks.pattern_catalog"
    )


@each_entry
def test_each_example_solves_its_task_with_its_pattern(entry):
    assert entry.pattern.name in entry.program.functions
    assert solves(entry.program, entry.task)


@each_entry
def test_each_detector_proposes_its_pattern_from_one_pair_of_its_example(entry):
    puzzle, budget = entry.task.puzzle, Budget(10**7)
    puzzle = Puzzle(puzzle.train[:1], ())
    runner = CallRunner(puzzle.train, budget)
    trials = [
        runner.run_everywhere(call, proposal.evidence)
        for background in backgrounds(analysis_of(puzzle))
        for proposal in DETECTORS[entry.pattern.name](Differences(puzzle, background, budget))
        for call in proposal.calls(background)
    ]
    assert {trial.call.pattern for trial in trials} == {entry.pattern.name}
    assert any(trial.harmless and trial.merit > 0 for trial in trials)


def test_the_benchmark_counts_solutions_and_what_they_use():
    results = [measure(load_task(f"arc1/train:{name}")) for name in ("00d62c1b", "0b148d64")]
    text = report("two", results)
    assert text.startswith("two: 1 of 2 solved in two attempts; 0 more fit")
    assert text.endswith("used: cavity_fill 1")
