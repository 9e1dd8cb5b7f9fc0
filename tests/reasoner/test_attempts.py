from dsl.task import Pair, Puzzle
from reasoner.attempts import FALLBACK, KNOWN, choose_attempts
from reasoner.solution import Attempt, Candidate

INPUT, A, B, C = (((color,),) for color in range(4))
PUZZLE = Puzzle((), (INPUT,))


def test_the_given_order_stands_and_repeats_are_passed_over():
    candidates = [
        Candidate("grids", (A,)),
        Candidate("grids", (A,)),
        Candidate("instructions", (B,)),
        Candidate("grids", (C,)),
        Candidate("search", (A,), verified=True, hints=("source",)),
    ]
    assert choose_attempts(PUZZLE, candidates) == (
        (Attempt(A, "grids"), Attempt(B, "instructions")),
    )


def test_each_test_input_is_answered_on_its_own_and_gaps_are_labelled():
    first, second = choose_attempts(Puzzle((), (INPUT, C)), [Candidate("search", (A, None))])
    assert first == (Attempt(A, "search"), Attempt(INPUT, FALLBACK))
    assert second == (Attempt(C, FALLBACK), Attempt(C, FALLBACK))


def test_a_test_input_that_is_a_training_input_gets_the_known_output_first():
    puzzle = Puzzle((Pair(B, C), Pair(INPUT, A)), (INPUT,))
    ((first, second),) = choose_attempts(puzzle, [Candidate("grids", (B,))])
    assert (first, second) == (Attempt(A, KNOWN, confidence=1.0), Attempt(B, "grids"))
    ((first, _),) = choose_attempts(puzzle, [Candidate("grids", (B,)), Candidate("search", (A,))])
    assert first == Attempt(A, "search")
