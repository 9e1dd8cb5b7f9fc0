from dsl.color import Color
from dsl.extensions.colors import map_colors
from dsl.task import Pair
from reasoner.replay.palette import Palette
from tests.support.leads import solver
from tests.support.puzzles import SCENES, puzzle_of

STORED = Pair(SCENES[0], SCENES[0])
MARK = solver("O = fill(I, BROWN, halo(of_color(I, least_common_color(I))))").run


def test_colors_are_cast_by_role_and_rarity():
    inputs = [map_colors(scene, {0: 7, 1: 4, 2: 8, 3: 6}) for scene in SCENES]
    colors = [Color.BLACK, Color.BLUE, Color.RED, Color.GREY]
    best, *_ = Palette(puzzle_of(MARK, *inputs)).casts(colors, STORED)
    assert best == {"BLACK": "ORANGE", "BLUE": "YELLOW", "RED": "WHITE", "GREY": "BROWN"}


def test_colors_that_vary_between_inputs_are_read_from_each():
    inputs = [map_colors(scene, {0: 4 + n, 2: (8, 0)[n % 2]}) for n, scene in enumerate(SCENES)]
    best, *_ = Palette(puzzle_of(MARK, *inputs)).casts([Color.BLACK, Color.RED], STORED)
    assert best == {"BLACK": "most_common_color(I)", "RED": "least_common_color(I)"}
