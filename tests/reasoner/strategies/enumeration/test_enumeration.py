"""The engine finds short expressions that carry over to the test input."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from dsl import ir
from dsl.task import Pair, Puzzle
from reasoner.analysis import analysis_of
from reasoner.effort import Budget
from reasoner.grammar import Production, default_grammar
from reasoner.grammar.conditioning import costs_on
from reasoner.interpreter import evaluate
from reasoner.strategies.enumeration import propose
from reasoner.strategies.enumeration.bank import Bank, Seed
from reasoner.strategies.enumeration.kernels import cache
from reasoner.strategies.enumeration.kernels.arena import COST, NODES
from reasoner.strategies.enumeration.kernels.nonterminals import Nonterminal
from reasoner.strategies.interface import Problem
from tests.support.pieces import grid
from tests.support.puzzles import SCENES, program_for, puzzle_of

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


GRAMMAR = default_grammar()


def answers(puzzle, work=150_000, grammar=GRAMMAR):
    """Return whether the first hypothesis is exact, and what it makes of the scenes."""
    best = next(propose(Problem(puzzle, work, grammar), Budget(work)))
    return not best.errors, tuple(map(ir.program_of(best.body).run, SCENES))


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_the_cheapest_assembly_answers_the_test(rule):
    truth = program_for(rule).run
    assert answers(puzzle_of(truth, *SCENES)) == (True, tuple(map(truth, SCENES)))


def test_a_rule_that_explains_part_of_the_change_is_offered_as_a_first_step():
    draw = np.random.default_rng(0)
    part = program_for("fill(I, YELLOW, of_color(I, BLUE))").run

    def with_noise(scene):
        cells = np.array(part(scene))
        cells[-1, draw.choice(8, 3, replace=False)] = draw.choice([5, 6, 7, 8, 9], 3, replace=False)
        return tuple(map(tuple, cells.tolist()))

    assert answers(puzzle_of(with_noise, *SCENES), 30_000) == (False, tuple(map(part, SCENES)))


def bank_of(puzzle, capacity=50_000):
    seed = Seed(ir.INPUT, ir.Type.GRID, 0, puzzle.inputs)
    return Bank([seed], GRAMMAR.productions, costs_on(GRAMMAR, analysis_of(puzzle)), capacity)


def test_growing_in_instalments_gives_the_same_bank_as_growing_at_once():
    puzzle = puzzle_of(lambda scene: scene, *SCENES)
    at_once, bit_by_bit = bank_of(puzzle), bank_of(puzzle)
    at_once.grow(Budget(10**9), max_cost=8)
    while bit_by_bit.level <= 8:
        bit_by_bit.grow(Budget(3000), max_cost=8)
    count = at_once.arena.used[NODES]
    assert count == bit_by_bit.arena.used[NODES] > 300
    assert (at_once.arena.origins[:count] == bit_by_bit.arena.origins[:count]).all()
    assert (np.diff(at_once.arena.origins[:count, COST]) >= 0).all()


def test_equal_values_are_kept_once():
    symmetric = grid("121 202 121")
    bank = bank_of(Puzzle((Pair(symmetric, symmetric),), ()))
    bank.grow(Budget(10**9), max_cost=9)
    values = [evaluate(bank.expression(node), [symmetric]) for node in bank.nodes(Nonterminal.GRID)]
    assert len(values) == len(set(values)) > 1


def test_a_full_bank_stops_growing():
    bank = bank_of(puzzle_of(lambda scene: scene, *SCENES), capacity=100)
    bank.grow(Budget(10**9))
    assert bank.finished
    assert 90 < bank.arena.used[NODES] <= 100


def test_a_shift_changes_its_own_production_alone():
    analysis = analysis_of(puzzle_of(lambda scene: scene, *SCENES))
    cheaper = costs_on(replace(GRAMMAR, shifts={"outbox(patch)": -1}), analysis)
    saved = np.subtract(costs_on(GRAMMAR, analysis), cheaper)
    assert [GRAMMAR.productions[at].call for at in np.flatnonzero(saved)] == ["outbox(patch)"]


def test_one_entry_adds_a_production_defined_by_an_expression():
    knight = "shift_by_vector(diagonal_mirror(shift_to_origin(piece)), (2, 3))"
    truth = program_for(f"fill(I, GREY, {knight.replace('piece', 'of_color(I, BLUE)')})").run
    puzzle, solved = puzzle_of(truth, *SCENES), (True, tuple(map(truth, SCENES)))
    assert answers(puzzle) != solved
    assert answers(puzzle, grammar=GRAMMAR.extended(Production(knight, ir.Type.PATCH, 4))) == solved


def test_a_change_to_any_compiled_file_changes_the_cache(tmp_path, monkeypatch):
    kernels = shutil.copytree(Path(cache.__file__).parent, tmp_path / "kernels")
    monkeypatch.setattr(cache, "__file__", str(kernels / "cache.py"))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    before = cache.cache_folder.__wrapped__()
    with (kernels / "sprite.py").open("a") as helpers:
        helpers.write("# Upgraded.\n")
    assert cache.cache_folder.__wrapped__() != before


def test_machines_that_share_a_home_folder_do_not_share_kernels(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    before = cache.cache_folder.__wrapped__()
    monkeypatch.setattr("llvmlite.binding.get_host_cpu_name", lambda: "another")
    assert cache.cache_folder.__wrapped__() != before


def test_a_cache_that_cannot_be_written_gives_way_to_a_temporary_one(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file" / "cache"))
    folder = cache.cache_folder.__wrapped__()
    assert folder.is_dir()
    assert tmp_path not in folder.parents
    assert cache.cache_folder.__wrapped__() == folder  # As a worker would find it.
