from dataclasses import replace

from reasoner.llm_solvers.context import PromptContext, hints_text
from reasoner.llm_solvers.grids import sample_grids
from reasoner.llm_solvers.voting import best_two, vote
from reasoner.models import Reply, Status
from tests.support.prompting import ANSWER, HINTS, UPSIDE_DOWN, fenced, grid, prompting


def test_the_vote_can_be_a_grid_that_no_sample_drew():
    assert vote([grid("911"), grid("191"), grid("119")]) == grid("111")


def test_the_shape_is_voted_on_before_the_cells():
    samples = [grid("9"), grid("9"), grid("12"), grid("13"), grid("43")]
    assert best_two(samples) == [grid("13"), grid("9")]


def test_a_tied_cell_goes_to_the_commonest_sample():
    assert vote([grid("10"), grid("11"), grid("22"), grid("22")]) == grid("22")


def test_unusable_samples_are_rejected_and_have_no_vote():
    cut = [Reply(fenced(grid("555/555")), Status.TRUNCATED)] * 3
    prompter, provider = prompting([*cut, "No idea.", fenced(ANSWER)])
    [candidate] = sample_grids(PromptContext(UPSIDE_DOWN, HINTS), prompter, samples=5)
    assert (candidate.outputs, candidate.verified) == ((ANSWER,), False)
    assert (candidate.solver, candidate.hints) == ("grids by scripted:model", ("a-stored-task",))
    reasons = [rejection.reason for rejection in prompter.rejections]
    assert reasons == ["the reply was truncated"] * 3 + ["the reply holds no grid"]
    assert all(request.temperature > 0 for request in provider.requests)


def test_each_test_input_has_its_own_vote():
    puzzle = replace(UPSIDE_DOWN, test_inputs=(grid("1"), grid("2")))
    prompter, _ = prompting(["3", "3", "3", "4", "5", "5"])
    candidates = sample_grids(PromptContext(puzzle), prompter, samples=3)
    assert [one.outputs for one in candidates] == [(grid("3"), grid("5")), (None, grid("4"))]


def test_hints_show_all_they_hold_but_not_whose_they_are():
    text = hints_text(HINTS)
    for part in ("2 1", "rot180(I)", "1. Turn the grid", "turn them. (rot180)", "def topple"):
        assert part in text
    assert "a-stored-task" not in text
    assert PromptContext(UPSIDE_DOWN).advice == ""
