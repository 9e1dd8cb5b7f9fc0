import pytest

from dsl.task import Pair, Puzzle
from reasoner.analysis import analysis_of
from reasoner.strategies.symmetry import TRIGGER, propose
from tests.support.puzzles import proposed
from tests.support.sketches import hide, picture

WHOLES = [picture(seed, 14, lambda r, c: (abs(r - 7), abs(2 * c - 15))) for seed in range(3)]


def patch(grid):
    return tuple(row[3:7] for row in grid[2:5])


def puzzle_of(inputs, outputs):
    return Puzzle(tuple(map(Pair, inputs[:2], outputs[:2])), (inputs[2],))


def answers(puzzle, work=10**6):
    return [program.run(puzzle.test_inputs[0]) for program in proposed(propose, puzzle, work)]


def symmetry_score(puzzle):
    return max(reading.symmetry for reading in analysis_of(puzzle).occlusions)


@pytest.mark.parametrize("colors", [(9, 9, 9), (0, 8, 9)], ids=["one color", "a color per pair"])
@pytest.mark.parametrize("form", [tuple, patch], ids=["whole", "patch"])
def test_the_hidden_cells_are_answered_in_the_form_the_pairs_show(colors, form):
    holed = [hide(whole, 2, 3, 3, 4, color) for whole, color in zip(WHOLES, colors, strict=True)]
    puzzle = puzzle_of(holed, [form(whole) for whole in WHOLES])
    assert symmetry_score(puzzle) == 1
    assert answers(puzzle)[0] == form(WHOLES[2])


def test_a_tiling_is_extended_by_the_pairs_rule_of_size():
    small, large = (
        [picture(seed, factor * (6 + seed), lambda r, c: (r % 2, c % 3)) for seed in range(3)]
        for factor in (1, 2)
    )
    assert answers(puzzle_of(small, large)) == [large[2]]


def test_pictures_without_symmetry_do_not_trigger_it():
    noise = [picture(seed, 14, lambda r, c: (r, c)) for seed in range(3)]
    puzzle = puzzle_of([hide(grid, 2, 3, 3, 4) for grid in noise], noise)
    assert symmetry_score(puzzle) < TRIGGER
    assert answers(puzzle) == []


def test_it_does_not_answer_when_a_repair_misses_a_training_pair():
    holed = [hide(whole, 2, 3, 3, 4) for whole in WHOLES]
    puzzle = puzzle_of(holed, [patch(WHOLES[0]), patch(WHOLES[1])[::-1]])
    assert symmetry_score(puzzle) > TRIGGER
    assert answers(puzzle) == []


def test_it_stops_when_the_budget_does():
    assert answers(puzzle_of([hide(whole, 2, 3, 3, 4) for whole in WHOLES], WHOLES), work=10) == []
