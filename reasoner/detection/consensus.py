"""The detections worth keeping, and the patterns that recur in them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from dsl.task import Pair, Puzzle
from reasoner.analysis import sampled
from reasoner.detection.call_search import ALLOWANCE, best_calls
from reasoner.detection.change import Comparer, Comparison
from reasoner.detection.record import Detection
from reasoner.detection.running import CallResult, CallRunner
from reasoner.effort import Budget
from reasoner.interpreter import evaluate

MOST_CALLS = 4
"""How many calls are kept for one pair."""
MOST_RECURRING = 3
LEAST_EXPLAINED = 0.15
ALONE = 15_000
"""The work spent on a pair by itself when the pairs together explain less than half of it."""


def detect(puzzle: Puzzle, budget: Budget | None = None) -> tuple[Detection, ...]:
    """Return the best call of a few patterns for each training pair, by pair and then best first.

    A pair that the calls proposed from all pairs leave mostly unexplained is studied by itself, so
    a pattern is still seen when its parameters change from pair to pair. Of very many pairs, only
    a sample gets detections.
    """
    sample = sampled(puzzle)
    if sample.train == puzzle.train:
        return _detect(sample, budget)
    found = _detect(sample, budget)
    survivors = {(one.pattern, one.arguments): one for one in found if one.survived}
    lasting = {key for key, one in survivors.items() if _reproduces(one, puzzle.train)}
    renumbered = (
        replace(
            one,
            pair=puzzle.train.index(sample.train[one.pair]),
            survived=(one.pattern, one.arguments) in lasting,
        )
        for one in found
    )
    return tuple(sorted(renumbered, key=lambda one: one.pair))


def _reproduces(detection: Detection, pairs: Iterable[Pair]) -> bool:
    call = detection.expression()
    return all(evaluate(call, [pair.input]) == (pair.output,) for pair in pairs)


def _detect(puzzle: Puzzle, budget: Budget | None) -> tuple[Detection, ...]:
    budget = budget or Budget(ALLOWANCE + ALONE * len(puzzle.train))
    shared = best_calls(puzzle, budget)
    runner = CallRunner(puzzle.train, budget)
    found: list[Detection] = []
    for at, comparer in enumerate(runner.comparers):
        trials = list(shared)
        if all(comparer.explained(trial.marks[at]) < 0.5 for trial in shared):
            alone = best_calls(Puzzle((comparer.pair,), ()), budget, ALONE)
            trials += (runner.run_everywhere(trial.call, trial.evidence) for trial in alone[:1])
        found += _detections(at, comparer, trials)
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


def _detections(at: int, comparer: Comparer, trials: Sequence[CallResult]) -> list[Detection]:
    """Return a pair's detections: each adds cells to those before it, or is another survivor."""

    def standing(trial: CallResult) -> tuple[float, float]:
        return -comparer.explained(trial.marks[at]) - trial.merit, trial.call.cost

    kept: dict[object, Detection] = {}
    covered = 0
    for trial in sorted(trials, key=standing):
        mark, (pattern, arguments) = trial.marks[at], trial.call
        explained, right = comparer.explained(mark), mark.touched & ~mark.wrong
        fresh = (right & ~covered).bit_count() / max(comparer.size, 1)
        if trial.survived and pattern not in kept:
            key: object = pattern
        elif min(explained, fresh) >= LEAST_EXPLAINED:
            key = trial.call
        else:
            continue
        covered |= right
        evidence = f"{trial.evidence.format(trial.call.subject)}; {_outcome(mark, comparer)}"
        kept[key] = Detection(
            pattern, at, arguments, evidence, explained, mark.exact, trial.survived
        )
    return list(kept.values())[:MOST_CALLS]


def _outcome(mark: Comparison, comparer: Comparer) -> str:
    if mark.exact:
        return "the call reproduces the output"
    spoiled = mark.spoiled or "none"
    return f"the call gets {mark.fixed} of {comparer.size} changed cells right and spoils {spoiled}"
