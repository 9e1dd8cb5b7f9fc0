import pytest

from dsl.task import Pair
from reasoner import Tactic
from reasoner.hints import Hint, Hints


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


def test_hints_promise_as_much_as_any_one_of_their_leads_being_relevant():
    even = Hint("a", 0.0, (), None, Pair(((0,),), ((1,),)))
    assert [Hints(leads=(even,) * count).promise for count in range(3)] == [0, 0.5, 0.75]
