"""What is known of a puzzle before any program is tried."""

import pytest

from dsl.color import Color
from dsl.task import Pair, Puzzle
from reasoner.analysis import analysis_of, sampled
from reasoner.detection import detect
from reasoner.effort import Effort
from reasoner.search import search
from tests.support.pieces import grid
from tests.support.puzzles import SCENES, program_for, puzzle_of
from tests.support.scatter import noise


@pytest.mark.parametrize(
    ("inputs", "backgrounds"),
    [
        (("880", "881"), (Color.WHITE,)),
        (("001", "110"), (Color.BLACK, None)),
        (("112", "334"), (None,)),
    ],
)
def test_the_background_is_a_color_or_each_grids_commonest(inputs, backgrounds):
    assert analysis_of(puzzle_of(tuple, *map(grid, inputs))).backgrounds == backgrounds


@pytest.mark.parametrize(
    ("rule", "size"),
    [
        ("upscale(I, 2)", "(multiply(get_height(I), 2), multiply(get_width(I), 2))"),
        ("trim_border(I)", "(add(get_height(I), -2), add(get_width(I), -2))"),
        ("create_grid(RED, (3, 4))", "(3, 4)"),
    ],
)
def test_the_size_of_the_output_follows_a_rule(rule, size):
    sizes = analysis_of(puzzle_of(program_for(rule).run, *SCENES)).output_sizes()
    assert list(map(str, sizes)) == [size]


def test_an_output_departs_from_the_invariants_only_if_it_is_unlike_the_others():
    rule, wrong = (
        program_for(f"fill(I, {c}, halo(of_color(I, RED)))").run for c in ("GREY", "PINK")
    )
    analysis, test = analysis_of(puzzle_of(rule, *SCENES)), SCENES[-1]
    assert analysis.invariants.departure(analysis.pair(test, rule(test))).broken == 0
    assert analysis.invariants.departure(analysis.pair(test, wrong(test))).broken == 1


def test_many_pairs_are_sampled_but_a_program_must_fit_them_all():
    rule = program_for("replace(I, BLUE, GREY)").run
    puzzle = puzzle_of(rule, *map(noise, range(60)))
    assert len(sampled(puzzle).train) == 5
    assert search(puzzle, Effort.QUICK).candidates[0].outputs == (rule(noise(59)),)
    spoiled = Puzzle(
        (*puzzle.train, Pair(noise(0, side=12), noise(1, side=12))), puzzle.test_inputs
    )
    assert spoiled.train[-1] not in sampled(spoiled).train
    assert not any(one.verified for one in search(spoiled, Effort.QUICK).candidates)
    assert not any(one.survived for one in detect(spoiled))
