from reasoner.llm_solvers.context import PromptContext
from reasoner.llm_solvers.grid_replies import read_grid
from reasoner.llm_solvers.instructions import follow_instructions
from reasoner.models import CallFailed
from tests.support.prompting import ANSWER, HINTS, UPSIDE_DOWN, fenced, grid, prompting, shown

READINGS = {
    "FLIP": lambda rows: rows[::-1],
    "NEARLY": lambda rows: (rows[1], (*rows[0][:2], 9)),
    "COPY": lambda rows: rows,
}


def model(drafts, revision="COPY again", pooled="COPY once more"):
    """A model that writes the given rules, and follows any rule by its first word."""

    def script(request):
        text = request.messages[-1].text
        written = {"rule_revision": revision, "rule_pooling": pooled}
        if request.purpose == "rule":
            return f"<rule>{drafts[request.sample]}</rule>"
        if request.purpose in written:
            return f"<rule>{written[request.purpose]}</rule>"
        reading = READINGS.get(text.partition("# Instructions")[2].split()[0])
        return fenced(reading(read_grid(text))) if reading else CallFailed("no", 400)

    return prompting(script)


def test_a_perfect_rule_answers_first_and_is_not_revised():
    prompter, provider = model(["COPY", "FLIP"])
    first, second = follow_instructions(PromptContext(UPSIDE_DOWN), prompter, drafts=2)
    assert (first.outputs, second.outputs) == ((ANSWER,), UPSIDE_DOWN.test_inputs)
    assert not first.verified
    assert {request.purpose for request in provider.requests} == {
        "rule",
        "rule_check",
        "rule_answer",
    }


def test_a_rule_is_checked_on_every_pair_with_that_pairs_output_hidden():
    prompter, provider = model(["FLIP"])
    follow_instructions(PromptContext(UPSIDE_DOWN, HINTS), prompter, drafts=1)
    first, second = UPSIDE_DOWN.train
    checks = provider.prompts("rule_check")
    for check, hidden, other in zip(checks, (first, second), (second, first), strict=True):
        assert shown(hidden.input) in check
        assert shown(hidden.output) not in check
        assert shown(other.output) in check


def test_the_best_rule_is_revised_from_its_wrong_cells():
    prompter, provider = model(["COPY", "NEARLY"], revision="FLIP")
    first, _ = follow_instructions(PromptContext(UPSIDE_DOWN), prompter, drafts=2)
    assert first.outputs == (ANSWER,)
    assert "Pair 1: (1, 2) is 9 but should be 3." in provider.prompts("rule_revision")[0]
    assert provider.prompts("rule_pooling") == []


def test_rules_that_still_fail_are_pooled():
    prompter, provider = model(["COPY", "NEARLY"], pooled="FLIP")
    first, _ = follow_instructions(PromptContext(UPSIDE_DOWN), prompter, drafts=2)
    assert first.outputs == (ANSWER,)
    [pooling] = provider.prompts("rule_pooling")
    assert pooling.index("NEARLY") < pooling.index("COPY again")


def test_a_failed_call_scores_zero():
    prompter, _ = model(["BROKEN", "NEARLY"], revision="BROKEN", pooled="BROKEN")
    [only] = follow_instructions(PromptContext(UPSIDE_DOWN), prompter, drafts=2)
    assert only.outputs == (grid("001/999"),)
    assert [one.stage for one in prompter.rejections].count("rule_check") == 2
