from dsl.programs import Program, PythonProgram
from dsl.task import Pair
from reasoner.grammar import default_grammar, focused, guided
from reasoner.hints import ProductionUsage
from reasoner.strategies.adaptation.derivation import derivation
from tests.support.puzzles import SCENES

GRAMMAR = default_grammar()
OUTBOX, CORNERS = "outbox(patch)", "corner_indices(patch)"

FRAMING = Program("""
def solver_virtual(I):
    blue = {(i, j) for i, row in enumerate(I) for j, color in enumerate(row) if color == BLUE}
    rows, columns = [i for i, _ in blue], [j for _, j in blue]
    top, left, bottom, right = min(rows) - 1, min(columns) - 1, max(rows) + 1, max(columns) + 1
    frame = {
        (i, j)
        for i in range(top, bottom + 1)
        for j in range(left, right + 1)
        if i in (top, bottom) or j in (left, right)
    }
    O = fill(I, GREY, frame)
    return O
""")
PAIRS = [Pair(scene, FRAMING.run(scene)) for scene in SCENES]


def test_a_program_is_derived_by_what_it_computes_and_not_by_what_it_calls():
    assert "outbox" not in FRAMING.functions
    assert OUTBOX in {one.name for one in derivation(FRAMING, PAIRS)}


def test_a_programs_values_teach_where_its_outputs_are_out_of_reach():
    noisy = [Pair(pair.input, ((at, 7, 3), (9, at, 6))) for at, pair in enumerate(PAIRS)]
    opaque = PythonProgram("def solve(grid):\n    return grid\n", "solve")
    assert OUTBOX in {one.name for one in derivation(FRAMING, noisy)}
    assert OUTBOX not in {one.name for one in derivation(opaque, noisy)}


def shifts(tasks, near):
    return guided(GRAMMAR, ProductionUsage(tasks, {OUTBOX: 0.05, CORNERS: 0.05}, near)).shifts


def test_what_near_tasks_use_gets_cheaper_and_the_rest_dearer():
    usual, moved = shifts(600, {OUTBOX: 0.05, CORNERS: 0.05}), shifts(600, {OUTBOX: 0.6})
    assert moved[OUTBOX] <= usual[OUTBOX] - 3
    assert usual[CORNERS] < moved[CORNERS] <= 2


def test_a_few_tasks_hardly_move_a_cost():
    assert set(shifts(2, {OUTBOX: 0.6}).values()) == {0}


def test_without_usage_the_grammar_is_the_default():
    assert guided(GRAMMAR, None) is GRAMMAR


def test_a_focused_grammar_makes_its_own_productions_cheap_and_the_rest_dear():
    costs = {one.name: one.cost for one in GRAMMAR.productions}
    moved = focused(GRAMMAR, {OUTBOX}).shifts
    assert (costs[OUTBOX] + moved[OUTBOX], moved[CORNERS]) == (2, 2)
    assert "RED" not in moved
