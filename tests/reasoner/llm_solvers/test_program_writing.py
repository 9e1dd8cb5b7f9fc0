import pytest

from dsl.programs import Program
from reasoner.llm_solvers.context import PromptContext
from reasoner.llm_solvers.drafts import candidates_of
from reasoner.llm_solvers.programs import write_programs
from tests.support.prompting import ANSWER, HINTS, UPSIDE_DOWN, code, grid, prompting


def write(replies, drafts=1, rounds=3):
    prompter, provider = prompting(replies)
    written = write_programs(PromptContext(UPSIDE_DOWN, HINTS), prompter, drafts, rounds)
    return candidates_of(written), prompter.rejections, provider


@pytest.mark.parametrize(
    ("first_try", "feedback"),
    [
        (code("I"), "Pair 1: (0, 0) is 1 but should be 4;"),
        (code("I[:1]"), "Pair 2: the result is 1x3 but should be 2x3."),
        (code("I[7]"), "Pair 1: line 2: IndexError"),
        (code("open('secrets')"), "line 2: FileNotFoundError"),
        (code("I["), "It was refused: line 2:"),
        (code("I[::-1] if I[0][0] < 9 else I[7]"), "But it fails on test input 1: line 2:"),
        (
            code("I[::-1] if I != ((1, 2, 3), (4, 5, 6)) else (I[1], I[0])"),
            "a training input is written",
        ),
    ],
)
def test_a_program_is_shown_where_it_fails_and_revised(first_try, feedback):
    candidates, [rejection], provider = write([first_try, code("I[::-1]")])
    assert (candidates[0].outputs, candidates[0].verified) == ((ANSWER,), True)
    assert rejection.text in provider.prompts("program_revision")[0]
    assert feedback in provider.prompts("program_revision")[0]
    assert len(provider.requests) == 2


def test_a_reply_without_code_is_followed_by_a_fresh_try():
    [candidate], [rejection], provider = write(["I give up.", code("I[::-1]")])
    assert candidate.verified
    assert rejection.reason == "the reply does not define solver_virtual"
    assert len(provider.prompts("program")) == 2


def test_without_a_verified_program_the_closest_is_offered_unverified():
    replies = [code("I"), code("(I[1], I[1])"), code("I[7]"), code("I")]
    [candidate, _], rejections, _ = write(replies, drafts=2, rounds=2)
    assert (candidate.outputs, candidate.verified) == ((grid("001/001"),), False)
    assert len(rejections) == 4


def test_a_program_takes_in_just_the_chunks_it_needs():
    [candidate], _, _ = write([code("topple(I)")])
    assert Program(candidate.program.source).run(UPSIDE_DOWN.test_inputs[0]) == ANSWER
    assert "def backwards" in candidate.program.source
    assert "def idle" not in candidate.program.source


def test_a_programs_own_helper_is_not_replaced_by_a_chunk():
    own = "def idle(rows):\n    return rows[::-1]\n\ndef solver_virtual(I):\n    return idle(I)\n"
    [candidate], _, _ = write([own])
    assert candidate.verified
    assert candidate.program.source.count("def idle") == 1
