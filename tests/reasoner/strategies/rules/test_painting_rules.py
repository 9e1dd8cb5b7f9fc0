import pytest

from dsl import ir
from dsl.extensions.orientation import rotate
from dsl.task import Pair, Puzzle
from reasoner.analysis import analysis_of
from reasoner.effort import Budget
from reasoner.strategies import rules as induction
from reasoner.strategies.interface import Problem
from reasoner.strategies.rules import propose_rules, propose_simple_rules
from reasoner.strategies.rules.cells.turning import TurningRules
from reasoner.strategies.rules.examples import AlignedExamples, backgrounds
from reasoner.strategies.rules.terms import GRID
from reasoner.strategies.rules.writing import painted
from tests.support.puzzles import proposed
from tests.support.scatter import PIECES, drawn, learn, noise, scene
from tests.support.sketches import sketch

STRATEGIES = [getattr(induction, name) for name in induction.__all__]


def cells_of(grid):
    return {(r, c): color for r, row in enumerate(grid) for c, color in enumerate(row)}


def red_under_blue_turns_green(seed):
    grid = noise(seed)
    cells = cells_of(grid)
    below_blue = [(r + 1, c) for (r, c), color in cells.items() if color == 1]
    return grid, drawn(grid, {at: 3 for at in below_blue if cells.get(at) == 2})


def test_a_cell_rule_is_an_intersection_of_named_sets():
    program = learn(propose_simple_rules, red_under_blue_turns_green)
    assert "O = fill(I, GREEN, red_cells & moved)" in program.source
    assert program.length == 5


def test_a_color_may_come_from_elsewhere_in_the_grid():
    def example(seed):
        grid = noise(seed, colors=(0, 0, 0, 5))
        grid = (noise(seed + 50, colors=(1, 2, 3, 4, 6))[0], *grid[1:])
        greys = [at for at, color in cells_of(grid).items() if color == 5]
        return grid, drawn(grid, {(r, c): grid[0][c] for r, c in greys})

    assert "edge_colors" in learn(propose_simple_rules, example).functions


def test_an_exception_is_painted_over_the_broad_rule():
    def example(seed):
        grid, pieces = scene(seed, colors=(5, 5, 5, 5))
        ranked = sorted((piece for _, piece in pieces), key=len)
        return grid, drawn(grid, {at: 1 if p is ranked[-1] else 2 for p in ranked for at in p})

    source = learn(propose_simple_rules, example).source
    assert source.index("RED") < source.index("BLUE")


def test_a_move_is_learnt_for_only_the_objects_that_make_it():
    def example(seed):
        grid, pieces = scene(seed, colors=(2, 2, 1, 3))
        red = [at for color, piece in pieces if color == 2 for at in piece]
        return grid, drawn(grid, dict.fromkeys(red, 0) | {(r + 1, c + 1): 2 for r, c in red})

    assert "DOWN_RIGHT" in learn(propose_simple_rules, example).source


def test_an_object_takes_the_color_of_its_twin():
    def example(seed):
        _, pieces = scene(seed, colors=(1 + seed, 7, 5, 5, 8))
        corners = [min(piece) for _, piece in pieces]
        shapes = [PIECES[1 + (seed + n) % 4] for n in (0, 1, 0, 1, 2)]

        def picture(colors):
            placed = zip(corners, shapes, colors, strict=True)
            cells = {(t + r, x + c): color for (t, x), shape, color in placed for r, c in shape}
            return drawn(((0,) * 14,) * 19, cells)

        first = (1, 2, 3, 4, 6, 9)[seed]
        return picture((first, 7, 5, 5, 8)), picture((first, 7, first, 7, 8))

    assert "silhouette" in learn(propose_rules, example).functions


def test_overlapping_drawings_are_painted_in_the_order_that_the_outputs_show():
    def example(seed):
        grid, pieces = scene(seed, colors=(1 + seed, 7, 8), pieces=PIECES[:3])
        painted = {}
        for color, piece in sorted(pieces, key=lambda entry: -len(entry[1])):
            rows, columns = zip(*piece, strict=True)
            painted |= {(r, c): color for r, c in cells_of(grid) if r in rows or c in columns}
        return grid, drawn(grid, painted)

    assert "sorted(objects, key=lambda obj: -" in learn(propose_simple_rules, example).source


def test_a_small_figure_is_learnt_and_stamped_beside_each_object():
    figure = ((-1, 1), (0, 2), (2, -1), (2, 2), (1, 3))

    def example(seed):
        grid, pieces = scene(seed, colors=(2, 2, 1), pieces=PIECES[:1] * 3)
        dots = [piece[0] for color, piece in pieces if color == 2]
        return grid, drawn(grid, {(r + a, c + b): 4 for r, c in dots for a, b in figure})

    assert "shift_by_vector({(-1, 1), (0, 2)," in learn(propose_simple_rules, example).source


def test_a_rule_seen_in_two_directions_is_applied_in_a_third():
    def example(turns, row):
        grid = drawn(((0,) * 9,) * 7, {(row, 1): 1, (row, 2): 2, (6 - row, 6): 2, (0, 4): 1})
        beam = drawn(grid, {(row, column): 3 for column in range(3, 9)})
        return Pair(rotate(grid, turns), rotate(beam, turns))

    test = example(2, 4)
    puzzle = Puzzle((example(0, 1), example(1, 2), example(1, 5)), (test.input,))
    examples = AlignedExamples(puzzle, backgrounds(analysis_of(puzzle))[0], Budget(10**7))
    rules = TurningRules(examples).propose((), 0)
    rule = min((r for r in rules if not examples.changed & ~r.region), key=lambda r: r.cost)
    program = ir.program_of(painted(GRID, [rule.step]))
    assert program.run(test.input) == test.output
    assert "for _ in range(4):" in program.source


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("side", [8, 5])
def test_no_rule_is_offered_for_outputs_that_are_noise(strategy, side):
    pairs = tuple(Pair(noise(seed), noise(seed + 9, side=side)) for seed in range(3))
    assert proposed(strategy, Puzzle(pairs, (noise(4),)), 300_000) == []


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("output", ["1", "11 11"])
def test_one_pair_of_blank_grids_gives_only_programs_that_fit(strategy, output):
    pair = Pair(sketch(".. .."), sketch(output))
    programs = proposed(strategy, Puzzle((pair,), (sketch("."),)), 500_000)
    assert [program.run(pair.input) for program in programs] == [pair.output] * len(programs)


def test_equal_budgets_give_equal_programs_for_equal_work():
    pairs = tuple(Pair(*red_under_blue_turns_green(seed)) for seed in range(3))
    budgets = Budget(400_000), Budget(400_000)
    first, second = (
        list(propose_rules(Problem(Puzzle(pairs, (noise(7),)), 0), each)) for each in budgets
    )
    assert first == second != []
    assert budgets[0].spent == budgets[1].spent


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("side", [128, 20])
def test_a_small_budget_stops_the_work_on_the_largest_grids(strategy, side):
    pairs = tuple(Pair(noise(seed, side=128), noise(seed + 9, side=side)) for seed in range(2))
    budget = Budget(20_000)
    assert list(strategy(Problem(Puzzle(pairs, (pairs[0].input,)), 0), budget)) == []
    assert budget.spent < 400_000
