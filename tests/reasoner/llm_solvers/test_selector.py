import pytest

from reasoner.llm_solvers.selector import select
from reasoner.solution import Candidate
from tests.support.prompting import UPSIDE_DOWN, grid, prompting

POOL = [Candidate(f"solver {text}", (grid(text),)) for text in ("11", "22", "22", "33", "44")]


def test_the_second_choice_is_made_without_the_first():
    prompter, provider = prompting(["Not 1. <choice>2</choice>", "***Option 2***"])
    assert select(UPSIDE_DOWN, POOL, prompter) == [POOL[1], POOL[3]]
    assert [prompt.count("\n2 2\n") for prompt in provider.prompts()] == [1, 0]


def test_an_unusable_choice_is_rejected_and_the_pools_order_stands():
    prompter, _ = prompting(["<choice>5</choice>", "Either 1 or 2."])
    assert select(UPSIDE_DOWN, POOL, prompter) == POOL[:2]
    assert len(prompter.rejections) == 2


@pytest.mark.parametrize(("pool", "trusted"), [(POOL[:3], []), (POOL, POOL[:1])])
def test_nothing_is_asked_when_there_is_nothing_to_decide(pool, trusted):
    prompter, provider = prompting([])
    assert (select(UPSIDE_DOWN, pool, prompter, trusted), provider.requests) == ([], [])
