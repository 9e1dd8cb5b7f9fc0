from dsl.task import Puzzle
from reasoner.attempts import FALLBACK, choose_attempts
from reasoner.solution import Attempt, Candidate

INPUT, A, B, C = (((color,),) for color in range(4))
PUZZLE = Puzzle((), (INPUT,))


def test_a_verified_candidate_comes_first_and_repeats_are_passed_over():
    candidates = [
        Candidate("grids", (A,)),
        Candidate("instructions", (B,)),
        Candidate("grids", (C,)),
        Candidate("search", (A,), verified=True, hints=("source",)),
    ]
    assert choose_attempts(PUZZLE, candidates) == (
        (Attempt(A, "search", verified=True, hints=("source",)), Attempt(B, "instructions")),
    )


def test_each_test_input_is_answered_on_its_own_and_gaps_are_labelled():
    first, second = choose_attempts(Puzzle((), (INPUT, C)), [Candidate("search", (A, None))])
    assert first == (Attempt(A, "search"), Attempt(INPUT, FALLBACK))
    assert second == (Attempt(C, FALLBACK), Attempt(C, FALLBACK))
