import json

from reasoner.llm_solvers.perception import perceive
from tests.support.consulting import consulting, grid

BLUE_ISLAND = grid("555555555/" + "511111115/" * 6 + "555555555")


def test_a_plain_scene_costs_no_call():
    plain = grid("000/010/000")
    consultation, provider = consulting([])
    assert (perceive([plain], consultation)[plain].scene.background, provider.requests) == (0, [])


def test_a_doubtful_background_is_the_models_choice():
    consultation, _ = consulting(['{"color": 5}'])
    assert perceive([BLUE_ISLAND], consultation)[BLUE_ISLAND].scene.background == 5


def test_a_background_that_is_not_in_the_grid_is_rejected():
    consultation, _ = consulting(['{"color": 7}'])
    assert perceive([BLUE_ISLAND], consultation)[BLUE_ISLAND].scene.background == 1
    assert consultation.rejections[0].reason == "the grid has no cell of color 7"


def test_only_the_irregular_objects_get_the_models_words():
    bolt = grid("000000/011000/001100/000002")
    objects = [{"number": n, "shape": f"a bolt {n}", "cavities": "none"} for n in (0, 1, 8)]
    consultation, _ = consulting([json.dumps({"objects": objects})])
    described = perceive([bolt], consultation)[bolt].describe()
    assert described.endswith("#0 looks like: a bolt 0 (cavities: none)")
