from reasoner.llm_solvers.retrieval import describe_task, pick_from_menu
from tests.support.models import scripted_models
from tests.support.prompting import UPSIDE_DOWN


def test_a_task_is_described():
    models, _ = scripted_models(["<description>It turns over.</description>"])
    assert describe_task(UPSIDE_DOWN, models) == "It turns over."


def test_picks_are_positions_in_the_menu_without_repeats_or_inventions():
    models, provider = scripted_models(['{"numbers": [3, 0, 3, 9, 1]}'])
    assert pick_from_menu(UPSIDE_DOWN, ["Count", "Fill", "Flip"], models) == (2, 0)
    assert "3. Flip" in provider.prompts()[0]


def test_a_useless_reply_gives_nothing():
    models, _ = scripted_models(["", "Flip, I think."])
    assert describe_task(UPSIDE_DOWN, models) is None
    assert pick_from_menu(UPSIDE_DOWN, ["Flip"], models) == ()
