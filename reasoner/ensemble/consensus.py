"""Pattern hints: the patterns that recur in a puzzle, with the parameters that did best."""

from collections.abc import Mapping, Sequence

from dsl.patterns.catalog import PATTERNS
from reasoner.detection import Detection, recurring_patterns
from reasoner.hints import PatternChance
from reasoner.llm_solvers.context import PatternHint

_CALLS_SHOWN = 3


def pattern_hints(
    proposed: Mapping[str, str],
    by_model: Sequence[Detection],
    by_search: Sequence[Detection],
    likely: Sequence[PatternChance] | None = None,
) -> tuple[PatternHint, ...]:
    """Return a hint for each of a model's patterns, then for each of the key-free detector's.

    Where a store has judged the patterns, the detector's must be `likely`, or reproduce every pair.
    """
    if likely is not None:
        kept = {one.pattern for one in likely} | {one.pattern for one in by_search if one.survived}
        by_search = [one for one in by_search if one.pattern in kept or one.pattern in proposed]
    names = dict.fromkeys((*proposed, *recurring_patterns(by_search)))
    ranked = sorted((*by_model, *by_search), key=lambda one: (not one.survived, -one.explained))
    hints = []
    for name in names:
        own = [detection for detection in ranked if detection.pattern == name]
        evidence = proposed[name] if name in proposed else own[0].evidence
        hints.append(PatternHint(name, PATTERNS[name].summary, _calls(own), evidence))
    return tuple(hints)


def _calls(ranked: Sequence[Detection]) -> tuple[str, ...]:
    best: dict[str, Detection] = {}
    for detection in ranked:
        best.setdefault(detection.call(), detection)
    return tuple(f"`{call}` {_outcome(one)}" for call, one in best.items())[:_CALLS_SHOWN]


def _outcome(detection: Detection) -> str:
    if detection.survived:
        return "reproduces every pair"
    if detection.exact:
        return f"reproduces pair {detection.pair + 1}, but not all pairs"
    return f"explains {detection.explained:.0%} of the change in pair {detection.pair + 1}"
