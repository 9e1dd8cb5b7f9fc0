"""Offered programs are verified, and their answers ranked."""

from dsl.programs import Program
from reasoner.effort import Budget
from reasoner.search.scoreboard import Scoreboard
from reasoner.search.writing import write_program
from tests.support.pieces import grid
from tests.support.puzzles import puzzle_of

MIRROR, TURN = write_program("vertical_mirror(I)"), write_program("rot180(I)")
PUZZLE = puzzle_of(MIRROR.run, grid("123 456 123"), grid("7890 7890"), grid("12 34"))


def board():
    return Scoreboard(PUZZLE, Budget(10**6))


def programs(scores):
    return [candidate.program for candidate in scores.candidates()]


def test_the_shorter_program_leads_and_equal_answers_are_merged():
    scores = board()
    longer = write_program("horizontal_mirror(rot180(I))")
    for program, bits in ((longer, 30), (TURN, 20), (MIRROR, 10)):
        assert scores.offer(program, "a", bits)
    assert programs(scores) == [MIRROR, TURN]


def test_agreement_between_solvers_outweighs_a_few_bits():
    scores = board()
    scores.offer(MIRROR, "a", 10)
    scores.offer(TURN, "a", 13)
    scores.offer(write_program("rot90(rot90(I))"), "b", 25)
    assert programs(scores) == [TURN, MIRROR]


def test_the_second_attempt_goes_to_the_answer_that_more_programs_give():
    scores = board()
    for source, bits in (
        ("vertical_mirror(I)", 10),
        ("rot180(I)", 20),
        ("vertical_mirror(identity(I)) if len(I[0]) > 2 else rot90(I)", 23),
        ("vertical_mirror(I) if len(I[0]) > 2 else rot90(I)", 24),
    ):
        assert scores.offer(Program(f"def solver_virtual(I):\n    return {source}\n"), "a", bits)
    answers = [candidate.outputs[0] for candidate in scores.candidates()]
    assert answers == [grid("21 43"), grid("31 42"), grid("43 21")]


def test_an_answer_unlike_the_training_outputs_is_doubted():
    scores = board()
    blanking = write_program("condition_if_else(is_square(I) and len(I) == 2, ((0,),), rot180(I))")
    scores.offer(blanking, "a", 5)
    scores.offer(MIRROR, "a", 12)
    assert programs(scores) == [MIRROR, blanking]


def test_only_the_nearest_miss_is_kept_and_it_comes_last():
    scores = board()
    near = write_program("replace(vertical_mirror(I), BLUE, GREY)")
    for program in (write_program("rot90(I)"), near, write_program("crop_inside(I, frozenset())")):
        assert not scores.offer(program, "a")
    scores.offer(TURN, "a")
    assert [(c.program, c.verified) for c in scores.candidates()] == [(TURN, True), (near, False)]


def test_more_doubt_is_accepted_as_the_budget_runs_down():
    scores = board()
    scores.offer(MIRROR, "a", 15)
    assert scores.trusted
    assert (scores.settled_after(0), scores.settled_after(500_000)) == (False, True)
