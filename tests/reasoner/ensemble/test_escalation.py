"""The default recipe: one conversation, and more only for a puzzle that it leaves unsettled."""

from collections import Counter
from dataclasses import replace

import pytest

from dsl.programs import Program, PythonProgram
from dsl.task import Pair, Puzzle
from reasoner.attempts import choose_attempts
from reasoner.ensemble import RECIPES, Recipe, ask_models, recipe_named
from reasoner.hints import Hints
from reasoner.llm_solvers.scratch import LONGEST_OUTPUT, run_python
from reasoner.models import AwaitingReplies, ConfigError, Models, Reply, Status
from reasoner.prompts import likely_tokens
from reasoner.sandbox import confinement
from reasoner.search import TRUSTED, SearchResult
from reasoner.solution import Candidate
from tests.support.models import scripted_models
from tests.support.prompting import HINTS, call, code, fenced, submit
from tests.support.tasks import flip_task

TASK = flip_task()
PUZZLE, [TEST], [ANSWER] = TASK.puzzle, TASK.test_inputs, TASK.test_outputs
IS_TEST = f"tuple(I[0]) == {TEST[0]}"
RIGHT = submit("I[::-1]", "Turn it over.")
CROPS_THE_TEST = submit(f"I[:0:-1] if {IS_TEST} else I[::-1]", "Turn it over, mostly.")

needs_confinement = pytest.mark.skipif(bool(confinement.missing()), reason="needs confinement")


def run(script, found=SearchResult(), hints=Hints(), puzzle=PUZZLE, **changes):  # noqa: B008
    models, provider = scripted_models(script)
    return ask_models(puzzle, found, hints, models, Recipe(**changes)), provider


def purposes(provider):
    return [request.purpose for request in provider.requests]


@pytest.mark.parametrize("reply", [RIGHT, code("I[::-1]")])
def test_a_first_program_that_fits_costs_one_call_with_a_short_reference(reply):
    findings, provider = run([reply])
    [best] = findings.candidates
    assert (best.outputs, best.verified, best.confidence) == ((ANSWER,), True, TRUSTED)
    assert (best.solver, type(best.program)) == ("program by scripted:model", Program)
    assert likely_tokens(provider.requests[0].system) < 2_000


def test_the_first_prompt_holds_the_hints_and_what_their_functions_do():
    [prompt] = run([RIGHT], hints=HINTS)[1].prompts()
    assert "Try a turn" in prompt
    assert "`rot180(grid)`: the grid turned half a circle." in prompt
    assert "a-stored-task" not in prompt


@pytest.mark.parametrize(("expression", "shown"), [("(I[-1], *I[1:])", True), ("I[:1]", False)])
def test_the_searchs_closest_program_is_shown_if_it_beats_doing_nothing(expression, shown):
    partial = Program(f"def solver_virtual(I):\n    return {expression}\n")
    [prompt] = run([RIGHT], found=SearchResult(partial=partial))[1].prompts()
    assert (expression in prompt, "wrong cells" in prompt) == (shown, shown)


def test_the_model_sees_its_wrong_cells_and_the_reference_that_it_asks_for():
    _, provider = run([f"{submit('I')}\n{call('look_up', 'cavity_fill')}", RIGHT])
    results, pair = provider.requests[1].messages[-1].text, PUZZLE.train[0]
    assert f"(0, 0) is {pair.input[0][0]} but should be {pair.output[0][0]}" in results
    assert "A cavity is `closed`" in results
    assert purposes(provider) == ["conversation-1"] * 2


@needs_confinement
def test_ordinary_python_is_an_answer_and_errors_name_its_own_lines():
    program = "import numpy as np\n\n\n\ndef solver_virtual(I):\n    return np.flipud({})"
    replies = [call("submit_program", program.format(given)) for given in ("I[9]", "I")]
    findings, provider = run(replies)
    assert "line 6: IndexError" in provider.requests[1].messages[-1].text
    best = findings.candidates[0]
    assert (best.outputs, type(best.program)) == ((ANSWER,), PythonProgram)


@needs_confinement
@pytest.mark.parametrize(
    ("script", "printed"),
    [
        ("show(rot180(test_inputs[0])[:1])", " ".join(map(str, TEST[-1][::-1]))),
        ("print(len(train), np.array(train[0]['output']).shape)", "3 (4, 5)"),
        ("from scipy import ndimage\nprint(ndimage.label([[1, 0, 1]])[1])", "2"),
        ("print('so far')\n1 / 0", "so far\nline 2: ZeroDivisionError: division by zero"),
        ("print(object())", "<object object>"),
        ("x = 1", "It printed nothing."),
    ],
)
def test_exploratory_code_has_the_grids_and_reports_what_it_prints(script, printed):
    assert run_python(script, PUZZLE) == printed


@needs_confinement
def test_exploratory_code_is_confined_and_its_output_is_capped(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    assert "PermissionError" in run_python(f"print(open({str(secret)!r}).read())", PUZZLE)
    assert len(run_python("print('x' * 10**6)", PUZZLE)) < LONGEST_OUTPUT + 100


def test_without_confinement_the_model_is_held_to_the_dsl(monkeypatch):
    monkeypatch.setattr(confinement, "missing", lambda: "this system has none")
    program = "import numpy\ndef solver_virtual(I):\n    return numpy.flipud(I)"
    findings, provider = run([call("submit_program", program), RIGHT])
    assert "run_python" not in provider.prompts()[0]
    assert "numpy is unavailable" in provider.prompts()[0]
    assert "this system has none" in provider.requests[1].messages[-1].text
    assert findings.candidates[0].outputs == (ANSWER,)


@pytest.mark.parametrize(
    ("expression", "complaint"),
    [
        (
            f"{ {p.input[0]: p.output for p in PUZZLE.train} }.get(I[0], I[1:])",
            "look up its answers",
        ),
        (f"I if {IS_TEST} else I[::-1]", "leaves test input 1 unchanged"),
        (f"I[99] if {IS_TEST} else I[::-1]", "fails on test input 1"),
    ],
)
def test_a_program_that_only_seems_to_fit_does_not_end_the_conversation(expression, complaint):
    findings, provider = run([submit(expression), RIGHT])
    assert complaint in provider.requests[1].messages[-1].text
    assert findings.candidates[0].outputs == (ANSWER,)


def test_agreeing_on_doing_nothing_never_makes_a_program_confident():
    findings, provider = run(lambda _: submit(f"I if {IS_TEST} else I[::-1]"), turns=1)
    assert "grid" in purposes(provider)
    assert max(one.confidence for one in findings.candidates) < 0.1


def test_a_doubted_program_gets_a_second_reading_and_the_second_attempt():
    findings, provider = run([CROPS_THE_TEST, RIGHT])
    assert purposes(provider) == ["conversation-1", "conversation-2"]
    for said in ("Turn it over, mostly.", "lacks something", "a different reading"):
        assert said in provider.prompts()[1]
    [attempts] = choose_attempts(PUZZLE, findings.candidates)
    assert [one.grid for one in attempts] == [ANSWER, ANSWER[:-1]]


def test_a_doubt_is_lifted_by_another_conversation_or_the_search_agreeing():
    findings, provider = run([CROPS_THE_TEST] * 2)
    assert (findings.candidates[0].confidence >= TRUSTED, len(provider.requests)) == (True, 2)
    assert findings.candidates[0].solver == "later program by scripted:model"
    agreeing = SearchResult((Candidate("search", (ANSWER[:-1],), verified=True),))
    assert run([CROPS_THE_TEST], found=agreeing)[0].candidates[0].confidence >= TRUSTED


def test_two_readings_in_one_reply_are_the_two_attempts_and_neither_is_relied_on():
    other = submit(f"rot180(I) if {IS_TEST} else I[::-1]")
    findings, _ = run([f"{RIGHT}\n{other}"])
    [(first, second)] = choose_attempts(PUZZLE, findings.candidates)
    assert (first.grid, second.grid) == (ANSWER, tuple(row[::-1] for row in ANSWER))
    assert first.confidence < TRUSTED


def test_only_a_failure_gets_more_conversations_grids_and_instructions():
    def script(request):
        return submit("I[1:]", "Drop a row.") if "conversation" in request.purpose else "?"

    _, provider = run(script, turns=2)
    asked = Counter(purposes(provider))
    assert list(asked)[:5] == [*(f"conversation-{n}" for n in (1, 2, 3)), "grid", "rule"]
    assert (asked["conversation-1"], asked["detection"]) == (2, 0)
    assert "Your next reply is the last" in provider.prompts("conversation-1")[1]
    assert "Drop a row." in provider.prompts("conversation-2")[0]
    assert "The closest program so far" in provider.prompts("conversation-3")[0]


@pytest.mark.parametrize(("reply", "calls"), [("Hmm.", 2), (Reply("", Status.TRUNCATED), 1)])
def test_a_model_that_submits_nothing_is_not_asked_on_and_on(reply, calls):
    _, provider = run(lambda _: reply, drafts=1, grids=False, instructions=False)
    assert len(provider.requests) == calls


def test_a_near_copy_of_the_first_attempt_yields_to_a_program_of_another_rule():
    best = ((1,) * 6,) * 6
    slip = ((0, *best[0][1:]), *best[1:])

    def script(request):
        if request.purpose == "grid":
            return fenced(best if request.sample else slip)
        return submit("I[1:]")

    findings, _ = run(script, turns=1, drafts=1, instructions=False, selector=False)
    assert [one.outputs for one in findings.candidates] == [(best,), (TEST[1:],), (slip,)]


def test_a_dry_run_gives_three_cases_for_every_stage():
    models = Models.open("openai:gpt-6.2-sol", dry_run=True)
    with pytest.raises(AwaitingReplies):
        ask_models(PUZZLE, SearchResult(), Hints(), models)
    stages, total = models.estimate.stages, models.estimate.total
    worst = {name: cases.worst.calls for name, cases in stages.items()}
    conversations = {"first conversation": 5, "more conversations": 10}
    assert worst == pytest.approx({**conversations, "grids": 5, "instructions": 26, "selector": 2})
    assert total.best.calls == 1
    assert 0 < total.best.cost < total.likely.cost < total.worst.cost


def test_one_pair_is_too_little_to_trust_one_conversation():
    puzzle = replace(PUZZLE, train=PUZZLE.train[:1])
    assert len(run([RIGHT] * 2, puzzle=puzzle)[1].requests) == 2


def test_a_classifier_may_repeat_a_training_output():
    rows = (((n, 0, 0), (0, 0, n)) for n in range(1, 5))
    *pairs, test = (Pair(grid, ((1 + grid[0][0] % 2,),)) for grid in rows)
    puzzle = Puzzle(tuple(pairs), (test.input,))
    findings, _ = run(lambda _: submit("((1 + I[0][0] % 2,),)"), puzzle=puzzle)
    assert (findings.candidates[0].outputs, findings.rejections) == ((test.output,), ())


def test_the_papers_recipe_is_its_ensemble_and_an_unknown_name_lists_the_choices():
    assert recipe_named("paper") == RECIPES["ensemble"]
    with pytest.raises(ConfigError, match=r"escalating.*paper"):
        recipe_named("cheap")
