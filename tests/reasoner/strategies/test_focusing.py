from dsl import ir
from reasoner.effort import Budget
from reasoner.hints import Hints, ProductionUsage
from reasoner.search import search
from reasoner.strategies import enumeration, focusing
from reasoner.strategies.interface import Problem
from tests.support.puzzles import SCENES, program_for, proposed, puzzle_of

RULE = program_for(
    "fill(I, GREY, halo(corner_indices(shift_by_vector(outbox(of_color(I, BLUE)), DOWN_RIGHT))))"
)
PUZZLE = puzzle_of(RULE.run, *SCENES)
USED = (
    "halo(patch)",
    "corner_indices(patch)",
    "shift_by_vector(piece, DOWN_RIGHT)",
    "outbox(patch)",
    "of_color(grid, color)",
)
UNLIKE = {"a": ("rot90(grid)",), "b": ("rot180(grid)",)}


def hinted(nearest):
    return Hints(usage=ProductionUsage(len(nearest), {}, {}, nearest))


def right(programs):
    return [one for one in programs if one.run(SCENES[-1]) == RULE.run(SCENES[-1])]


def test_two_tasks_productions_together_reach_what_the_whole_grammar_does_not():
    problem = Problem(PUZZLE, 10**6, hints=hinted({"c": USED[:2], "d": USED[2:]}))
    best, *_ = focusing.propose(problem, Budget(focusing.RUN_WORK))
    assert right([ir.program_of(best.body)])
    assert best.sources == ("c", "d")
    assert not right(proposed(enumeration.propose, PUZZLE, focusing.RUN_WORK))


def test_a_later_turn_goes_on_with_the_next_tasks():
    problem = Problem(PUZZLE, 10**6, hints=hinted({**UNLIKE, "c": USED}))
    first, second = (list(focusing.propose(problem, Budget(focusing.RUN_WORK))) for _ in range(2))
    assert not right(ir.program_of(one.body) for one in first)
    assert second[0].sources == ("c",)


def test_the_search_credits_the_task_whose_grammar_found_its_answer():
    best = search(PUZZLE, hints=hinted({"c": USED})).candidates[0]
    assert (best.outputs, best.hints) == ((RULE.run(SCENES[-1]),), ("c",))
