from inspect import signature
from itertools import combinations

from dsl.color import Color
from dsl.programs import PALETTES, Program, recolor_pairs, recolor_program
from dsl.task import Pair
from tests.support.programs import FILL_HOLES, FILLED_RING, RING, solver


def test_the_palettes_move_every_color_and_upset_every_order():
    for palette in PALETTES:
        assert sorted(palette) == list(range(10))
        assert all(palette[color] != color for color in range(10))
    for low, high in combinations(range(10), 2):
        assert any(palette[low] > palette[high] for palette in PALETTES)


def test_a_recolored_program_solves_the_recolored_task():
    [pair] = recolor_pairs([Pair(RING, FILLED_RING)], PALETTES[0])
    assert pair.input[0] == (6, 0, 6)
    assert recolor_program(Program(FILL_HOLES), PALETTES[0]).run(pair.input) == pair.output


def test_numbers_bounds_and_variables_are_not_recolored():
    program = solver("BLUE = 1\nreturn (RED, 2, BELOW, BLUE)")
    expected = solver("BLUE = 1\nreturn (WHITE, 2, BELOW, BLUE)")
    assert recolor_program(program, PALETTES[0]) == expected


def test_a_color_taken_by_default_is_recolored_too(monkeypatch):
    parameters = signature(lambda x, background=Color.BLACK, times=0: x).parameters
    monkeypatch.setattr("dsl.programs.calls._parameters", lambda _: parameters)
    recolored = recolor_program(solver("return (identity(I), identity(I, RED))"), PALETTES[0])
    assert recolored == solver("return (identity(I, background=PINK), identity(I, WHITE))")
