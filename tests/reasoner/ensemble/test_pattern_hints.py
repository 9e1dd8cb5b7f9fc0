import pytest

from reasoner.detection import Detection
from reasoner.ensemble.consensus import pattern_hints
from reasoner.hints import PatternChance

DETECTED = (
    Detection("cavity_fill", 0, (), "", 1.0, True, True),
    Detection("ray_cast", 0, (), "", 0.6, False, False),
    Detection("symmetrize", 0, (), "", 0.3, False, False),
)


@pytest.mark.parametrize(
    ("likely", "named"),
    [
        (None, ["cavity_fill", "ray_cast", "symmetrize"]),
        ((), ["cavity_fill"]),
        ((PatternChance("symmetrize", 0.5),), ["cavity_fill", "symmetrize"]),
    ],
)
def test_once_a_store_has_judged_only_likely_and_exact_patterns_are_hinted(likely, named):
    assert [hint.pattern for hint in pattern_hints({}, (), DETECTED, likely)] == named
