"""The engine finds short expressions that carry over to the test input."""

import numpy as np
import pytest

from dsl.task import Pair, Puzzle
from reasoner.effort import Budget
from reasoner.search.engine.bank import Bank, Seed
from reasoner.search.engine.costs import operator_costs
from reasoner.search.engine.enumeration import Engine
from reasoner.search.engine.kinds import Kind
from reasoner.search.engine.store import COST, NODES
from reasoner.search.expressions import evaluate
from reasoner.search.writing import write_program
from tests.support.pieces import grid
from tests.support.puzzles import SCENES, puzzle_of

RULES = {
    "a layer in a fixed color": "fill(I, YELLOW, union_all(holes(foreground(I))))",
    "two layers, one over the other": (
        "fill(fill(I, GREY, halo(of_color(I, RED))), GREEN, argmax(find_objects(I), size))"
    ),
    "a color read from the input": "fill(I, least_common_color(I), foreground(I))",
    "a mapped list": "fill(I, PINK, union_all([outbox(each) for each in find_objects(I)]))",
    "a crop of a chosen object": (
        "rot180(smallest_subgrid_containing(argmax(find_objects(I), size), I))"
    ),
    "a size that is a multiple": "upscale(I, 2)",
    "a size that is a count": "create_grid(RED, (1, size(find_objects(I))))",
    "a mosaic": "horizontal_concat(horizontal_concat(I, rot180(I)), horizontal_mirror(I))",
}


def findings(puzzle, work=150_000):
    return Engine(puzzle, work).advance(Budget(work))


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_the_cheapest_assembly_answers_the_test(rule):
    truth = write_program(rule).run
    best = findings(puzzle_of(truth, *SCENES)).exact[0]
    assert evaluate(best.expression, SCENES) == tuple(map(truth, SCENES))


def test_a_rule_that_explains_part_of_the_change_is_offered_as_a_first_step():
    draw = np.random.default_rng(0)
    part = write_program("fill(I, YELLOW, of_color(I, BLUE))").run

    def with_noise(scene):
        cells = np.array(part(scene))
        cells[-1, draw.choice(8, 3, replace=False)] = draw.choice([5, 6, 7, 8, 9], 3, replace=False)
        return tuple(map(tuple, cells.tolist()))

    found = findings(puzzle_of(with_noise, *SCENES), 30_000)
    assert found.exact == []
    assert evaluate(found.steps[0].expression, SCENES) == tuple(map(part, SCENES))


def bank_of(puzzle, capacity=50_000):
    seed = Seed("I", Kind.GRID, 0, puzzle.inputs)
    return Bank([seed], operator_costs(puzzle, True, frozenset()), capacity)


def test_growing_in_instalments_gives_the_same_bank_as_growing_at_once():
    puzzle = puzzle_of(lambda scene: scene, *SCENES)
    at_once, bit_by_bit = bank_of(puzzle), bank_of(puzzle)
    at_once.grow(Budget(10**9), max_cost=8)
    while bit_by_bit.level <= 8:
        bit_by_bit.grow(Budget(3000), max_cost=8)
    count = at_once.store.used[NODES]
    assert count == bit_by_bit.store.used[NODES] > 300
    assert (at_once.store.origins[:count] == bit_by_bit.store.origins[:count]).all()
    assert (np.diff(at_once.store.origins[:count, COST]) >= 0).all()


def test_equal_values_are_kept_once():
    symmetric = grid("121 202 121")
    bank = bank_of(Puzzle((Pair(symmetric, symmetric),), ()))
    bank.grow(Budget(10**9), max_cost=9)
    values = [evaluate(bank.expression(node), [symmetric]) for node in bank.nodes(Kind.GRID)]
    assert len(values) == len(set(values)) > 1


def test_a_full_bank_stops_growing():
    bank = bank_of(puzzle_of(lambda scene: scene, *SCENES), capacity=100)
    bank.grow(Budget(10**9))
    assert bank.finished
    assert 90 < bank.store.used[NODES] <= 100


def test_favored_functions_cost_less():
    puzzle = puzzle_of(lambda scene: scene, *SCENES)
    savings = operator_costs(puzzle, True, frozenset()) - operator_costs(
        puzzle, True, frozenset({"outbox"})
    )
    assert set(savings) == {0, 1}
