"""Hypotheses are verified, and their answers ranked."""

from dsl import ir
from reasoner.effort import Budget
from reasoner.search.ranking import Ranker
from reasoner.search.reductions import Reduction
from reasoner.search.schedule import ENUMERATION, SIMPLE_RULES
from reasoner.search.verification import Verifier
from reasoner.strategies.interface import Hypothesis
from tests.support.pieces import grid
from tests.support.puzzles import program_for, puzzle_of

MIRROR, TURN = "vertical_mirror(I)", "rot180(I)"
MIRRORED, TURNED = grid("21 43"), grid("43 21")
PUZZLE = puzzle_of(program_for(MIRROR).run, grid("123 456 123"), grid("7890 7890"), grid("12 34"))


def verified(*offers):
    verifier = Verifier(PUZZLE, Budget(10**6))
    for source, cost, *strategy in offers:
        hypothesis = Hypothesis(ir.returning(ir.parse_expression(source)), cost)
        whole = Reduction("", PUZZLE, PUZZLE.inputs)
        verifier.offer(hypothesis, *(strategy or [ENUMERATION]), whole)
    return verifier


def ranked(*offers):
    return Ranker(PUZZLE).candidates(verified(*offers).fits, work=100_000)


def test_the_shorter_program_leads_and_equal_answers_are_merged():
    found = ranked(("horizontal_mirror(rot180(I))", 30), (TURN, 20), (MIRROR, 10))
    assert [one.program for one in found] == [program_for(MIRROR), program_for(TURN)]


def test_a_rival_answer_lowers_the_confidence_and_together_they_stay_below_one():
    (alone,), (first, second) = ranked((MIRROR, 10)), ranked((MIRROR, 10), (TURN, 10))
    assert first.confidence == second.confidence < 0.5 < alone.confidence < 1


def test_agreement_between_solvers_outweighs_a_few_bits():
    found = ranked((MIRROR, 10), (TURN, 12), ("rot90(rot90(I))", 8, SIMPLE_RULES))
    assert [one.outputs[0] for one in found] == [TURNED, MIRRORED]


def test_an_answer_unlike_the_training_outputs_ranks_lower():
    blanking = "condition_if_else(is_square(I) and len(I) == 2, ((0,),), rot180(I))"
    assert ranked((blanking, 5), (MIRROR, 12))[0].outputs == (MIRRORED,)


def test_only_the_nearest_miss_is_kept():
    near = "replace(vertical_mirror(I), BLUE, GREY)"
    verifier = verified(("rot90(I)", 5), (near, 5), ("crop_inside(I, frozenset())", 5))
    assert verifier.fits == []
    assert (verifier.miss.outputs, verifier.miss.verified) == ((grid("25 43"),), False)
