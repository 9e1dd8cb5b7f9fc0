"""The detections worth keeping, and the patterns that recur in them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from dsl.task import Puzzle
from reasoner.detection.change import Mark, Marker
from reasoner.detection.record import Detection
from reasoner.detection.survey import ALLOWANCE, survey
from reasoner.detection.trials import Bench, Trial
from reasoner.effort import Budget

MOST_CALLS = 4
"""How many calls are kept for one pair."""
MOST_RECURRING = 3
LEAST_EXPLAINED = 0.15
ALONE = 15_000
"""The work spent on a pair by itself when the pairs together explain less than half of it."""


def detect(puzzle: Puzzle, budget: Budget | None = None) -> tuple[Detection, ...]:
    """Return the best call of a few patterns for each training pair, by pair and then best first.

    A pair that the calls proposed from all pairs leave mostly unexplained is studied by itself, so
    a pattern is still seen when its parameters change from pair to pair.
    """
    budget = budget or Budget(ALLOWANCE + ALONE * len(puzzle.train))
    shared = survey(puzzle, budget)
    bench = Bench(puzzle.train, budget)
    found: list[Detection] = []
    for at, marker in enumerate(bench.markers):
        trials = list(shared)
        if all(marker.explained(trial.marks[at]) < 0.5 for trial in shared):
            alone = survey(Puzzle((marker.pair,), ()), budget, ALONE)
            trials += (bench.run_everywhere(trial.call, trial.evidence) for trial in alone[:1])
        found += _detections(at, marker, trials)
    return tuple(found)


def recurring_patterns(detections: Iterable[Detection]) -> tuple[str, ...]:
    """Return the patterns seen in most pairs. Survivors lead, and ties go to what explains more."""
    best: dict[tuple[str, int], float] = {}
    survivors = set()
    for detection in detections:
        key = detection.pattern, detection.pair
        best[key] = max(best.get(key, 0), detection.explained)
        if detection.survived:
            survivors.add(detection.pattern)
    pairs = Counter(pattern for pattern, _ in best)

    def support(pattern: str) -> tuple[bool, int, float]:
        explained = sum(share for (name, _), share in best.items() if name == pattern)
        return pattern in survivors, pairs[pattern], explained

    return tuple(sorted(pairs, key=support, reverse=True)[:MOST_RECURRING])


def _detections(at: int, marker: Marker, trials: Sequence[Trial]) -> list[Detection]:
    """Return a pair's detections: each adds cells to those before it, or is another survivor."""

    def standing(trial: Trial) -> tuple[float, float]:
        return -marker.explained(trial.marks[at]) - trial.merit, trial.call.cost

    kept: dict[str, Detection] = {}
    covered = 0
    for trial in sorted(trials, key=standing):
        mark, (pattern, arguments) = trial.marks[at], trial.call
        explained, right = marker.explained(mark), mark.touched & ~mark.wrong
        fresh = (right & ~covered).bit_count() / max(marker.size, 1)
        if trial.survived and pattern not in kept:
            key = pattern
        elif min(explained, fresh) >= LEAST_EXPLAINED:
            key = trial.call.text()
        else:
            continue
        covered |= right
        evidence = f"{trial.evidence.format(trial.call.subject)}; {_outcome(mark, marker)}"
        kept[key] = Detection(
            pattern, at, arguments, evidence, explained, mark.exact, trial.survived
        )
    return list(kept.values())[:MOST_CALLS]


def _outcome(mark: Mark, marker: Marker) -> str:
    if mark.exact:
        return "the call reproduces the output"
    spoiled = mark.spoiled or "none"
    return f"the call gets {mark.fixed} of {marker.size} changed cells right and spoils {spoiled}"
