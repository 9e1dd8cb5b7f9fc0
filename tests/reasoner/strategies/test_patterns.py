from dsl import ir
from dsl.extensions.changes import merge_changes
from dsl.patterns.boundary_fill import boundary_fill
from dsl.patterns.gravity_fall import gravity_fall
from dsl.patterns.horizontal_fill import horizontal_fill
from dsl.patterns.vertical_fill import vertical_fill
from dsl.task import Pair, Puzzle
from reasoner.detection.proposal import PatternCall
from reasoner.strategies.patterns import Chain, propose
from tests.support.puzzles import proposed
from tests.support.sketches import puzzle_of, sketch

DOTS = (
    "........ .1...... ........ ........ .....2.. ........ ........",
    "........ ........ ..2..... ........ ........ ......1. ........",
    "........ ......2. ........ ...1.... ........ ........ ........",
    "........ ........ .....1.. ........ ........ .2...... ........",
)


def programs(puzzle):
    return proposed(propose, puzzle, 600_000)


def test_one_pattern_that_fits_is_the_first_program():
    first = programs(puzzle_of(gravity_fall, *DOTS))[0]
    assert first.source == "def solver_virtual(I):\n    O = gravity_fall(I)\n    return O\n"


def test_patterns_that_each_explain_a_part_are_chained():
    def rule(grid):
        return vertical_fill(horizontal_fill(grid, of=1), of=2, over=True)

    puzzle = puzzle_of(rule, *DOTS)
    first = programs(puzzle)[0]
    assert {"horizontal_fill", "vertical_fill"} <= set(first.functions)
    assert first.run(puzzle.test_inputs[0]) == rule(puzzle.test_inputs[0])


def test_rival_readings_give_different_answers_and_all_fit():
    def rule(grid):
        return boundary_fill(grid, of=1, area="outline", color=4)

    puzzle = puzzle_of(
        rule,
        "...... .11... ...... ....2.",
        "2..... ...... ...11. ......",
        "...... .22... ...... ....1.",
    )
    found = programs(puzzle)
    answers = [program.run(puzzle.test_inputs[0]) for program in found]
    assert len(set(answers)) == len(answers) > 1
    assert rule(puzzle.test_inputs[0]) in answers
    assert all(program.run(p.input) == p.output for program in found for p in puzzle.train)


def test_contradictory_pairs_have_no_program():
    grid = sketch(DOTS[0])
    pairs = (Pair(grid, gravity_fall(grid)), Pair(grid, horizontal_fill(grid)))
    assert programs(Puzzle(pairs, (grid,))) == []


def test_a_chain_with_layers_runs_as_its_program_does():
    chain = Chain(
        (PatternCall("gravity_fall"),),
        (PatternCall("vertical_fill"), PatternCall("horizontal_fill")),
    )
    fallen = gravity_fall(sketch(DOTS[0]))
    merged = merge_changes(fallen, [vertical_fill(fallen), horizontal_fill(fallen)])
    assert chain.run(sketch(DOTS[0])) == ir.program_of(chain.body()).run(sketch(DOTS[0])) == merged
