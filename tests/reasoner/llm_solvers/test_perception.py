import json

from reasoner.llm_solvers.perception import perceive
from tests.support.prompting import grid, prompting

BLUE_ISLAND = grid("555555555/" + "511111115/" * 6 + "555555555")


def test_a_plain_scene_costs_no_call():
    plain = grid("000/010/000")
    prompter, provider = prompting([])
    assert (perceive([plain], prompter)[plain].scene.background, provider.requests) == (0, [])


def test_a_doubtful_background_is_the_models_choice():
    prompter, _ = prompting(['{"color": 5}'])
    assert perceive([BLUE_ISLAND], prompter)[BLUE_ISLAND].scene.background == 5


def test_a_background_that_is_not_in_the_grid_is_rejected():
    prompter, _ = prompting(['{"color": 7}'])
    assert perceive([BLUE_ISLAND], prompter)[BLUE_ISLAND].scene.background == 1
    assert prompter.rejections[0].reason == "the grid has no cell of color 7"


def test_only_the_irregular_objects_get_the_models_words():
    bolt = grid("000000/011000/001100/000002")
    objects = [{"number": n, "shape": f"a bolt {n}", "cavities": "none"} for n in (0, 1, 8)]
    prompter, _ = prompting([json.dumps({"objects": objects})])
    described = perceive([bolt], prompter)[bolt].describe()
    assert described.endswith("#0 looks like: a bolt 0 (cavities: none)")
