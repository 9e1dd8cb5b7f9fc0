from dsl.color import Color
from dsl.extensions.colors import map_colors
from dsl.task import Pair
from reasoner.analysis import analysis_of
from reasoner.strategies.adaptation.colors import ColorRoles
from tests.support.leads import solver
from tests.support.puzzles import SCENES, puzzle_of

STORED = Pair(SCENES[0], SCENES[0])
MARK = solver("O = fill(I, BROWN, halo(of_color(I, least_common_color(I))))").run


def assigned(inputs, colors):
    best, *_ = ColorRoles(analysis_of(puzzle_of(MARK, *inputs))).assignments(colors, STORED)
    return {hole.strip("_"): str(color) for hole, color in best.items()}


def test_colors_are_assigned_by_role_and_rarity():
    inputs = [map_colors(scene, {0: 7, 1: 4, 2: 8, 3: 6}) for scene in SCENES]
    colors = [Color.BLACK, Color.BLUE, Color.RED, Color.GREY]
    best = assigned(inputs, colors)
    assert best == {"BLACK": "ORANGE", "BLUE": "YELLOW", "RED": "WHITE", "GREY": "BROWN"}


def test_colors_that_vary_between_inputs_are_read_from_each():
    inputs = [map_colors(scene, {0: 4 + n, 2: (8, 0)[n % 2]}) for n, scene in enumerate(SCENES)]
    best = assigned(inputs, [Color.BLACK, Color.RED])
    assert best == {"BLACK": "most_common_color(I)", "RED": "least_common_color(I)"}
