import pytest

from reasoner import Tactic


@pytest.mark.parametrize(
    ("heading", "advice"),
    [
        ("Try a mirror", "Try a mirror: Flip the grid over."),
        ("Flip the grid over", "Flip the grid over."),
        ("Flip the …", "Flip the grid over."),
    ],
)
def test_advice_says_nothing_twice(heading, advice):
    assert Tactic(heading, "Flip the grid over.").advice == advice
