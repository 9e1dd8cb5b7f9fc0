from dataclasses import replace
from functools import partial

import pytest

from dsl import ir
from dsl.extensions.colors import map_colors
from dsl.programs import Program
from reasoner.effort import Budget, Effort
from reasoner.hints import Hints
from reasoner.interpreter import MemoInterpreter, metering
from reasoner.search import search
from reasoner.strategies.adaptation import composition, propose
from reasoner.strategies.adaptation.local_search import adapt
from reasoner.strategies.interface import Problem
from tests.support.leads import lead, solver
from tests.support.pieces import grid
from tests.support.puzzles import SCENES, puzzle_of

SHADOW = "O = fill_background(I, GREY, cast_rays(I, of_color(I, RED), DOWN))"
ECHO = """
    dot = center(of_color(I, RED))
    ring = shift_to_origin(of_color(I, BLUE))
    O = fill_background(I, GREY, {(dot[0] + j - 1, dot[1] + 2 * i - 2) for i, j in ring})
"""
"""A rule that the search's own operators cannot express."""

RECOLORED = tuple(map_colors(scene, {1: 4, 2: 8, 3: 6}) for scene in SCENES)
ECHO_RECOLORED = ECHO.replace("RED", "WHITE").replace("BLUE", "YELLOW").replace("GREY", "BROWN")


def problem_of(puzzle, *leads):
    return Problem(puzzle, 200_000, hints=Hints(leads=leads))


def adapted(rule, *leads, inputs=SCENES, work=400_000):
    puzzle = puzzle_of(solver(rule).run, *inputs)
    return list(propose(problem_of(puzzle, *leads), Budget(work)))


def agrees(found, rule, inputs=SCENES):
    return [ir.program_of(found.body).run(given) for given in inputs] == list(
        map(solver(rule).run, inputs)
    )


def test_colors_are_assigned_anew():
    best, *_ = adapted(ECHO_RECOLORED, lead(ECHO), inputs=RECOLORED)
    assert agrees(best, ECHO_RECOLORED, RECOLORED)
    assert best.sources == ("stored",)


def test_a_color_that_varies_between_pairs_is_read_from_the_grid():
    inputs = [map_colors(scene, {2: 6 + number}) for number, scene in enumerate(SCENES)]
    rule = SHADOW.replace("RED", "least_common_color(I)")
    assert agrees(adapted(rule, lead(SHADOW), inputs=inputs)[0], rule, inputs)


@pytest.mark.parametrize(
    ("stored", "old", "new"),
    [
        (SHADOW, "DOWN", "LEFT"),
        (ECHO, "2 * i", "3 * i"),
        (ECHO, "+ j", "- j"),
        ("O = fill(I, GREY, largest(find_objects(I)))", "largest", "smallest"),
        ("O = fill(I, GREY, halo(of_color(I, RED)))", "RED)", "RED), diagonal=False"),
    ],
)
def test_one_part_of_a_lead_is_refitted(stored, old, new):
    rule = stored.replace(old, new)
    best, *_ = adapted(rule, lead(stored))
    assert agrees(best, rule)
    assert not agrees(best, stored)


def test_a_lead_for_one_figure_is_run_on_each():
    stored = "O = fill_background(I, GREY, corner_indices(outbox(foreground(I, BLACK))))"
    rule = """
        figures = find_objects(I, BLACK)
        O = fill(I, GREY, union_all(corner_indices(outbox(figure)) for figure in figures))
    """
    inputs = [
        grid("00000000 01100000 00000000 00000000 00000100 00000100 00000000"),
        grid("00000000 00000100 00000000 00000000 01110000 00000000 00000000"),
        grid("00000000 01000000 01000110 00000110 00000000 00000000 00000000"),
    ]
    assert agrees(adapted(rule, lead(stored), inputs=inputs)[0], rule, inputs)


@pytest.mark.parametrize(
    ("combine", "count"),
    [
        (composition.as_pictures, 10),
        (composition.as_seeds, 3),
        (partial(composition.as_first_step, False), 1),
        (partial(composition.as_first_step, True), 1),
    ],
)
def test_what_a_lead_draws_is_combined_with_a_rule_it_lacks(combine, count):
    rule = ECHO + "    O = replace(O, GREEN, ORANGE)"
    problem = problem_of(puzzle_of(solver(rule).run, *SCENES))
    found = adapt(problem.analysis, [lead(ECHO)], Budget(8_000))
    assert not any(one.exact for one in found)
    best, *_ = composition.built_on(found[:count], combine, problem, Budget(200_000))
    assert agrees(best, rule)
    assert best.sources == ("stored",)


def test_only_the_lead_that_helped_is_named():
    leads = lead("O = horizontal_mirror(I)", "other"), lead(ECHO, "relative")
    assert adapted(ECHO, *leads)[0].sources == ("relative",)


def test_edits_make_a_program_longer():
    unchanged, edited = (
        adapted(rule, lead(ECHO))[0] for rule in (ECHO, ECHO.replace("2 *", "3 *"))
    )
    assert edited.cost > unchanged.cost


def test_the_same_work_gives_the_same_programs_whatever_is_cached():
    puzzle, runs = puzzle_of(solver(ECHO.replace("2 *", "3 *")).run, *SCENES), []
    metering.metered_code.cache_clear()
    for _ in range(2):
        budget = Budget(100_000)
        runs.append((list(propose(problem_of(puzzle, lead(ECHO)), budget)), budget.spent))
    assert runs[0] == runs[1]
    assert runs[0][0]


def test_a_lead_that_never_ends_is_cut_short():
    endless = replace(lead(SHADOW), program=solver("O = I\nwhile O:\n    O = rot90(O)"))
    budget = Budget(60_000)
    assert not list(propose(problem_of(puzzle_of(solver(ECHO).run, *SCENES), endless), budget))
    assert 0 < budget.spent < 80_000


def test_the_search_credits_replay_with_what_it_cannot_solve_alone():
    rule = solver(ECHO_RECOLORED)
    puzzle, answer = puzzle_of(rule.run, *RECOLORED), (rule.run(RECOLORED[-1]),)
    assert answer not in [each.outputs for each in search(puzzle, Effort.QUICK).candidates]
    best = search(puzzle, Effort.QUICK, Hints(leads=(lead(ECHO),))).candidates[0]
    assert (best.outputs, best.solver, best.hints) == (answer, "replay", ("stored",))


def test_a_lead_that_bears_out_an_answer_ends_the_search_sooner():
    rule = "O = fill_background(I, GREY, halo(of_color(I, RED)))"
    puzzle = puzzle_of(solver(rule).run, *SCENES)
    alone, hinted = search(puzzle), search(puzzle, hints=Hints(leads=(lead(rule),)))
    assert hinted.candidates[0].outputs == alone.candidates[0].outputs
    assert hinted.work < alone.work / 2


def test_work_spent_on_hints_does_not_make_the_search_settle_sooner():
    rule = solver("O = fill_background(I, GREY, halo(of_color(I, RED)))")
    puzzle = puzzle_of(rule.run, *SCENES)
    alone, charged = search(puzzle), search(puzzle, hints=Hints(work=1_500_000))
    assert (charged.candidates, charged.work) == (alone.candidates, alone.work + 1_500_000)


def test_a_lead_that_the_meter_cannot_follow_answers_without_running_in_this_process(monkeypatch):
    rule = solver(ECHO)
    puzzle, answer = puzzle_of(rule.run, *SCENES), (rule.run(SCENES[-1]),)
    hints, ran, call = (
        Hints(leads=(lead(ECHO + "    f'{O}'"),)),
        [],
        Program.call,
    )
    monkeypatch.setattr(
        Program, "call", lambda self, *given: ran.append(self.source) or call(self, *given)
    )
    monkeypatch.setattr(MemoInterpreter, "run", lambda *_: pytest.fail("a lead ran here"))
    best = search(puzzle, Effort.QUICK, hints).candidates[0]
    assert (best.outputs, best.solver, best.verified) == (answer, "replay", True)
    assert best.program.source not in ran
