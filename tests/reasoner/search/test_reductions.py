"""A reduction's solution, taken back, solves the real puzzle."""

from dsl import ir
from dsl.extensions.colors import map_colors
from dsl.extensions.orientation import rotate
from dsl.task import Pair, Puzzle
from reasoner.analysis import analysis_of
from reasoner.search.reductions import Reduction, aligned, by_piece, folded
from reasoner.strategies.interface import Hypothesis
from tests.support.pieces import grid
from tests.support.puzzles import SCENES, program_for, puzzle_of


def hypothesis(expression):
    return Hypothesis(ir.returning(ir.parse_expression(expression)), 5)


def solved_by(reductions, expression):
    """Return the real puzzle's program from the first reduction that an expression solves."""
    inner = program_for(expression)
    return next(
        ir.program_of(reduction.lift(hypothesis(expression)))
        for reduction in reductions
        if all(inner.run(pair.input) == pair.output for pair in reduction.puzzle.train)
    )


def disguised(pair, disguises):
    """Return a puzzle of one pair in several guises, and the last guise, which is the test."""
    *train, test = (Pair(disguise(pair.input), disguise(pair.output)) for disguise in disguises)
    return Puzzle(tuple(train), (test.input,)), test


def test_pairs_that_differ_by_a_turn_are_made_to_face_one_way():
    pair = Pair(grid("00000 00000 00200 00100 00000"), grid("00300 00300 00200 00100 00000"))
    puzzle, test = disguised(pair, [lambda g, turns=turns: rotate(g, turns) for turns in range(4)])
    program = solved_by(
        aligned(analysis_of(puzzle)), "fill(I, GREEN, cast_rays(I, of_color(I, RED), UP))"
    )
    assert program.run(test.input) == test.output


def test_colors_that_vary_are_named_by_their_role():
    pair = Pair(grid("000 112 000"), grid("000 111 000"))
    palettes = ({1: 3, 2: 4}, {1: 6, 2: 5}, {1: 9, 2: 7})
    puzzle, test = disguised(
        pair, [lambda g, table=table: map_colors(g, table) for table in palettes]
    )
    assert (
        solved_by(aligned(analysis_of(puzzle)), "replace(I, RED, BLUE)").run(test.input)
        == test.output
    )


def test_scaled_outputs_are_solved_small():
    rule = program_for("upscale(rot90(I), 3)").run
    program = solved_by(folded(analysis_of(puzzle_of(rule, *SCENES))), "rot90(I)")
    assert program.run(SCENES[-1]) == rule(SCENES[-1])


def test_each_object_becomes_an_example():
    pair = Pair(grid("12000 00000 00345"), grid("21000 00000 00543"))
    puzzle = Puzzle((pair,), (grid("0000 0670 0000"),))
    reduction = next(by_piece(analysis_of(puzzle)))
    assert reduction.puzzle == Puzzle(
        (Pair(grid("12"), grid("21")), Pair(grid("345"), grid("543"))), (grid("67"),)
    )
    program = ir.program_of(reduction.lift(hypothesis("vertical_mirror(I)")))
    assert program.run(puzzle.test_inputs[0]) == grid("0000 0760 0000")


def test_a_change_far_from_every_object_gives_no_reduction_of_pieces():
    pair = Pair(grid("102000000 000000000"), grid("102000000 000000003"))
    assert list(by_piece(analysis_of(Puzzle((pair,), ())))) == []


def test_a_first_step_leaves_a_residual_unless_it_fails_or_does_nothing():
    puzzle = Puzzle((Pair(grid("12"), grid("31")),), (grid("45"),))
    whole = Reduction("", puzzle, puzzle.inputs)
    rest = whole.then(hypothesis("vertical_mirror(I)"))
    assert rest.puzzle == Puzzle((Pair(grid("21"), grid("31")),), (grid("54"),))
    assert whole.then(hypothesis("horizontal_mirror(I)")) is None
    assert whole.then(hypothesis("trim_border(I)")) is None
    assert whole.then(hypothesis("panel_at(I, (3, 3), 0)")) is None
