import json
from collections import Counter
from dataclasses import replace

import pytest

from dsl.programs import Program
from dsl.task import Pair, Puzzle
from reasoner.attempts import choose_attempts
from reasoner.detection import Detection
from reasoner.effort import Effort
from reasoner.ensemble import ABLATIONS, Recipe, ask_for_program, ask_models, author
from reasoner.hints import Hints
from reasoner.models import AwaitingReplies, ConfigError, Models
from reasoner.search import SearchResult
from reasoner.solution import Candidate
from tests.support.models import scripted_models
from tests.support.prompting import ANSWER, HINTS, UPSIDE_DOWN, code, fenced, grid

FOUND = SearchResult(
    candidates=(Candidate("search", (grid("7"),)),),
    detections=tuple(
        Detection("gravity_fall", pair, (), "things sink", 0.5, False, False) for pair in (0, 1)
    ),
    partial=Program("def solver_virtual(I):\n    return rot90(I)\n"),
)
SOLVING = {"program", "program_revision", "grid", "rule", "rule_revision", "rule_answer"}


def mediocre(request):
    """A model whose replies are all well formed, and whose last option is the right one."""
    return {
        "background": '{"color": null}',
        "shapes": '{"objects": []}',
        "detection": '{"patterns": []}',
        "program": code("I"),
        "program_revision": code("I"),
        "grid": fenced(grid("2" if request.sample else "3")),
        "rule_check": fenced(grid("4")),
        "rule_answer": fenced(ANSWER),
        "selection": "<choice>2</choice>",
    }.get(request.purpose, "<rule>Guess.</rule>")


def full(**changes):
    return replace(ABLATIONS["full"], **changes)


def run(script=mediocre, recipe=ABLATIONS["full"], found=FOUND):
    models, provider = scripted_models(script)
    return ask_models(UPSIDE_DOWN, found, HINTS, models, recipe), provider


def test_a_puzzle_that_search_solved_costs_nothing():
    solved = SearchResult(candidates=(Candidate("search", (ANSWER,), verified=True, confidence=1),))
    findings, provider = run(found=solved)
    assert (findings.candidates, provider.requests) == (solved.candidates, [])


def test_a_verified_program_comes_first_and_stops_the_spending():
    findings, provider = run(lambda r: code("I[::-1]") if r.purpose == "program" else mediocre(r))
    best = findings.candidates[0]
    assert (best.outputs, best.verified, author(best)) == ((ANSWER,), True, "scripted:model")
    assert provider.requests[-1].purpose == "program"


def test_the_selector_decides_both_attempts():
    findings, _ = run()
    [(first, second)] = choose_attempts(UPSIDE_DOWN, findings.candidates)
    assert (first.grid, first.solver) == (ANSWER, "instructions by scripted:model")
    assert (second.grid, second.verified) == (grid("3"), False)
    assert findings.candidates[-1] == FOUND.candidates[0]


def test_without_a_selector_each_solver_gets_an_attempt():
    findings, _ = run(recipe=full(selector=False))
    [attempts] = choose_attempts(UPSIDE_DOWN, findings.candidates)
    assert [attempt.grid for attempt in attempts] == [grid("2"), ANSWER]


@pytest.mark.parametrize("own", [True, False])
@pytest.mark.parametrize("retrieved", [True, False])
def test_each_kind_of_hint_is_in_every_solvers_prompt_or_in_none(own, retrieved):
    _, provider = run(recipe=full(pattern_hints=own, retrieved_hints=retrieved))
    for purpose in SOLVING:
        text = provider.prompts(purpose)[0]
        parts = ("gravity_fall(I)` explains 50%", "return rot90(I)", "objects of test input 1")
        assert [part in text for part in parts] == [own] * 3
        assert ("Try a turn" in text) is retrieved


@pytest.mark.slow
def test_a_models_pattern_steers_the_search_to_a_verified_answer():
    # Only the yellow ring is filled.
    def rings(inside, shift):
        rows = ("00000000", "04440222", f"04{inside}40202", "04440222", "00000000")
        return grid("/".join(row + "0" * shift for row in rows))

    puzzle = Puzzle(tuple(Pair(rings(0, n), rings(6, n)) for n in (1, 2)), (rings(0, 3),))
    arguments = [{"name": "of", "value": "YELLOW"}, {"name": "color", "value": "PINK"}]
    sighting = {"evidence": "a hole", "pattern": "cavity_fill", "arguments": arguments}
    models, provider = scripted_models(lambda _: json.dumps({"patterns": [sighting]}))
    findings = ask_for_program(puzzle, SearchResult(), Hints(), models, full(perception=False))
    assert (findings.candidates[0].outputs, findings.candidates[0].verified) == (
        (rings(6, 3),),
        True,
    )
    assert "cavity_fill(I, of=YELLOW, color=PINK)" in findings.candidates[0].program.source
    assert [detection.survived for detection in findings.detections] == [True, True]
    assert Counter(request.purpose for request in provider.requests) == {"detection": 10}


def test_nonsense_ends_in_rejections_and_the_searchs_own_guess():
    findings, provider = run(lambda _: "Bananas {[(")
    assert findings.candidates == FOUND.candidates
    unparsed = [
        asked for asked in provider.requests if asked.purpose not in ("rule", "rule_revision")
    ]
    assert len(findings.rejections) == len(unparsed) > 20


@pytest.mark.parametrize(
    ("row", "detections", "grids", "rules", "selections"),
    [
        ("baseline", 0, 1, 0, 0),
        ("voting-only", 0, 5, 0, 0),
        ("hints-only", 10, 1, 0, 0),
        ("hints-and-voting", 10, 5, 0, 0),
        ("instructions-only", 0, 0, 3, 0),
        ("ensemble", 10, 5, 3, 2),
    ],
)
def test_the_papers_rows_use_only_the_papers_stages(row, detections, grids, rules, selections):
    solved = replace(
        FOUND, candidates=(Candidate("search", (ANSWER,), verified=True, confidence=1),)
    )
    findings, provider = run(recipe=ABLATIONS[row], found=solved)
    asked = Counter(request.purpose for request in provider.requests)
    counts = [asked[name] for name in ("detection", "grid", "rule", "selection", "program")]
    assert counts == [detections, grids, rules, selections, 0]
    assert all(map(author, findings.candidates))


def test_a_dry_run_counts_the_first_round_of_every_stage():
    models, provider = scripted_models([], dry_run=True)
    with pytest.raises(AwaitingReplies):
        ask_models(UPSIDE_DOWN, FOUND, HINTS, models, full(perception=False))
    assert (models.estimate.calls, provider.requests) == (10 + 3 + 5 + 3 + 1, [])


def test_answering_a_folder_round_by_round_solves_the_puzzle(tmp_path):
    recipe = full(pattern_hints=False, drafts=1)

    def rerun():
        return ask_for_program(UPSIDE_DOWN, FOUND, HINTS, Models.open(f"folder:{tmp_path}"), recipe)

    for answer in (code("I"), code("I[::-1]")):
        with pytest.raises(AwaitingReplies, match="awaiting 1 reply"):
            rerun()
        replies = (
            str(path).replace(".prompt.", ".reply.") for path in tmp_path.glob("*.prompt.md")
        )
        [missing] = [tmp_path / path for path in replies if not (tmp_path / path).exists()]
        missing.write_text(answer)
    assert rerun().candidates[0].outputs == (ANSWER,)


@pytest.mark.parametrize(
    "fields", [{"samples": 2}, {"samples": 11}, {"rounds": 0}, {"effort": "hard"}]
)
def test_a_recipe_out_of_range_is_refused(fields):
    with pytest.raises(ConfigError, match=next(iter(fields))):
        Recipe(**fields)


def test_a_recipe_takes_its_effort_by_name():
    assert Recipe(effort="deep").effort is Effort.DEEP


@pytest.mark.slow
def test_a_real_model_too_small_to_reason_leaves_only_rejections():
    models = Models.open("hf:HuggingFaceTB/SmolLM2-135M-Instruct", max_tokens=4)
    recipe = full(pattern_hints=False, samples=1, drafts=1, rounds=1)
    findings = ask_models(UPSIDE_DOWN, FOUND, Hints(), models, recipe)
    assert findings.candidates == FOUND.candidates
    assert [rejection.stage for rejection in findings.rejections] == ["program", "grid", "rule"]


def test_a_search_program_that_may_fit_by_chance_yields_to_a_models():
    lucky = SearchResult(candidates=(Candidate("search", (grid("7"),), verified=True),))
    findings, _ = run(
        lambda r: code("I[::-1]") if r.purpose == "program" else mediocre(r), found=lucky
    )
    assert [one.outputs for one in findings.candidates[:2]] == [(ANSWER,), (grid("7"),)]


def untrusted(output, confidence):
    fit = Candidate("search", (output,), verified=True, confidence=confidence)
    return SearchResult(candidates=(fit,))


@pytest.mark.parametrize(
    ("output", "confidence", "order"),
    [
        ("7", 0.1, ["2", "3"]),
        ("7", 0.4, ["2", "7"]),
        ("7", 0.8, ["7", "2"]),
        ("3", 0.1, ["3", "2"]),
    ],
)
def test_an_untrusted_program_ranks_among_the_models_grids_by_evidence(output, confidence, order):
    # Four of the five samples are 2, and one is 3.
    recipe = full(instructions=False, selector=False)
    findings, _ = run(recipe=recipe, found=untrusted(grid(output), confidence))
    [attempts] = choose_attempts(UPSIDE_DOWN, findings.candidates)
    assert [attempt.grid for attempt in attempts] == list(map(grid, order))


def test_an_untrusted_program_stops_no_stage_and_is_one_of_the_selectors_options():
    _, provider = run(found=untrusted(grid("7"), 0.5))
    assert {"program", "grid", "rule"} < {request.purpose for request in provider.requests}
    assert "\n7\n" in provider.prompts("selection")[0]


def test_the_findings_name_the_pattern_hints_that_the_prompts_held():
    sighting = {"evidence": "a hole", "pattern": "cavity_fill", "arguments": []}
    detected = json.dumps({"patterns": [sighting]})
    findings, provider = run(lambda r: detected if r.purpose == "detection" else mediocre(r))
    assert findings.patterns == ("cavity_fill", "gravity_fall")
    assert "Pattern `cavity_fill`" in provider.prompts("grid")[0]
    assert run(recipe=full(pattern_hints=False))[0].patterns == ()
