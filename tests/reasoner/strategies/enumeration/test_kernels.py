"""Each kernel, run through the bank, gives what its production's expression gives."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dsl import ir
from dsl.ir import Type
from reasoner.effort import Budget
from reasoner.grammar import OPERANDS, default_grammar
from reasoner.interpreter import evaluate
from reasoner.strategies.enumeration.bank import Bank, Seed
from reasoner.strategies.enumeration.kernels.arena import KIND, NODES, OPERATOR, load
from reasoner.strategies.enumeration.kernels.nonterminals import Nonterminal
from reasoner.strategies.enumeration.kernels.sprite import CLEAR
from reasoner.strategies.enumeration.operators import table_of
from tests.support.pieces import grid

PRODUCTIONS = default_grammar().productions
BASIC = (
    *("BLACK", "BLUE", "RED", "2", "foreground(grid)", "of_color(grid, color)"),
    *("find_objects(grid, multicolor=True)", "shift_by_vector(piece, UP)", "uppermost(patch)"),
)
"""A few productions that supply one operand of every kind."""

LISTS = (Nonterminal.PIECES, Nonterminal.KEPT, Nonterminal.IMAGES)
SCENES = (
    grid("""
        11111000200 10101000200 11111000000 00000020030 02200000000
        02100100300 00000000000 33300222011 33300202011 33300222000
    """),
    grid("1111111 1200012 1030012 1111111 1001221"),
    grid("1212 3434 1212"),
    grid("1002 0000 2001"),
    grid("1000 0000 0020"),
    grid("3333333331 4444433313 4323433333 4444431333 3333333333 1333333353"),
    grid("33333 31333 31332"),
)

grids = st.integers(2, 7).flatmap(
    lambda width: st.lists(
        st.tuples(*[st.sampled_from((0, 0, 0, 1, 1, 2, 3))] * width), min_size=2, max_size=7
    ).map(tuple)
)


def bank_for(stage, productions, index):
    """Return a bank of basic values, and of what one production makes of them."""
    costs = [
        1 + 3 * bool(one.keep or one.mapped) if one.call in BASIC else 99 for one in productions
    ]
    costs[index] = min(costs[index], 4)
    sizes = [Seed(ir.literal(dims), Type.VECTOR, 0, (dims,)) for dims in ((2, 3), (9, 11))]
    bank = Bank([Seed(ir.INPUT, Type.GRID, 0, (stage,)), *sizes], productions, costs, 4000)
    bank.grow(Budget(10**9), max_cost=9)
    return bank


def stored(bank, node):
    """Return a node's value, with each object as a dictionary from location to color."""
    arena, kind = bank.arena, bank.arena.origins[node, KIND]
    sprites = [load(arena.cells, arena.sprites, index) for index in range(*arena.spans[node])]
    if kind == Nonterminal.GRID:
        return tuple(map(tuple, sprites[0].cells.tolist()))
    if kind in (Nonterminal.COLOR, Nonterminal.NUMBER):
        return sprites[0].value
    return [
        {(top + i, left + j): color for (i, j), color in np.ndenumerate(cells) if color != CLEAR}
        for cells, top, left, _ in sprites
    ]


def computed(bank, node, stage):
    """Return what a node's source gives, in the same form. The highest color shows on top."""
    (value,) = evaluate(bank.expression(node), [stage])
    kind = bank.arena.origins[node, KIND]
    if kind != Nonterminal.OBJECT and kind not in LISTS:
        return value
    objects = value if kind in LISTS else [value]
    return [{location: color for color, location in sorted(obj)} for obj in objects]


def compare(stage, index, limit, productions=PRODUCTIONS):
    """Assert that each operator's first results equal the DSL's, and return how many there were."""
    bank, count = bank_for(stage, productions, index), 0
    origins = bank.arena.origins[: bank.arena.used[NODES], OPERATOR]
    for operator in np.flatnonzero(table_of(productions).indices == index):
        for node in np.flatnonzero(origins == operator)[:limit]:
            assert computed(bank, node, stage) == stored(bank, node), bank.expression(node)
            count += 1
    return count


def test_every_production_agrees_with_its_kernel_on_some_scene():
    unchecked = {production.call for production in PRODUCTIONS}
    for stage in SCENES:
        for index, production in enumerate(PRODUCTIONS):
            if production.call in unchecked and compare(stage, index, limit=3):
                unchecked.remove(production.call)
    assert unchecked == set()


@settings(max_examples=300)
@given(grids, st.integers(0, len(PRODUCTIONS) - 1))
def test_kernels_agree_with_the_dsl_on_random_grids(stage, index):
    compare(stage, index, limit=4)


@pytest.mark.slow
@settings(max_examples=15)
@given(grids)
def test_all_kernels_agree_with_the_dsl_on_the_same_random_grid(stage):
    assert sum(compare(stage, index, limit=4) for index in range(len(PRODUCTIONS)))


@pytest.mark.parametrize(
    "call",
    [
        *("rot90(grid)", "halo(patch)", "only_color(obj, color)", "least_common_color(obj)"),
        *("find_objects(grid)", "get_height(patch)", "resize(grid, dims)", "count_colors(obj)"),
    ],
)
def test_a_production_without_its_kernel_gives_the_same_values(call):
    index = [production.call for production in PRODUCTIONS].index(call)
    plain = (
        *PRODUCTIONS[:index],
        replace(PRODUCTIONS[index], kernel=""),
        *PRODUCTIONS[index + 1 :],
    )
    assert sum(compare(stage, index, 4, plain) for stage in SCENES[:3])


def test_declared_types_agree_with_inferred_ones():
    both = [(one.type, ir.type_of(one.expression, OPERANDS)) for one in PRODUCTIONS if not one.keep]
    assert {declared is inferred for declared, inferred in both if inferred} == {True}
