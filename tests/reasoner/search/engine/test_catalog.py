"""Each kernel, run through the bank, gives what its operator's DSL source gives."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reasoner.effort import Budget
from reasoner.search.engine.bank import Bank, Seed
from reasoner.search.engine.catalog import catalog
from reasoner.search.engine.kinds import Kind, Mode
from reasoner.search.engine.sprite import CLEAR
from reasoner.search.engine.store import KIND, NODES, OPERATOR, load
from reasoner.search.expressions import evaluate
from tests.support.pieces import grid

OPERATORS = [operator for _, operator in catalog()]
LISTS = (Kind.PIECES, Kind.KEPT, Kind.IMAGES)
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


def is_basic(operator):
    """Return whether an operator is among the few that supply one operand of every kind."""
    plain = ("BLACK", "BLUE", "RED", "2", "foreground(grid)", "of_color(grid, color)")
    return (
        operator.call in (*plain, "find_objects(grid, multicolor=True)")
        or (operator.call == "shift_by_vector(piece, UP)" and operator.source == Kind.PIECES)
        or (operator.call == "uppermost(patch)" and operator.mode == Mode.DROP)
    )


BASIC_COSTS = np.array([1 if is_basic(operator) else 99 for operator in OPERATORS])


def bank_for(stage, index):
    """Return a bank of basic values, and of what one operator makes of them."""
    costs = BASIC_COSTS.copy()
    costs[index] = min(costs[index], 3)
    sizes = [Seed(str(dims), Kind.SIZE, 0, (dims,)) for dims in ((2, 3), (9, 11))]
    bank = Bank([Seed("I", Kind.GRID, 0, (stage,)), *sizes], costs, 2000)
    bank.grow(Budget(10**9), max_cost=7)
    return bank


def stored(bank, node):
    """Return a node's value, with each object as a dictionary from location to color."""
    store, kind = bank.store, bank.store.origins[node, KIND]
    sprites = [load(store.cells, store.sprites, index) for index in range(*store.spans[node])]
    if kind == Kind.GRID:
        return tuple(map(tuple, sprites[0].cells.tolist()))
    if kind in (Kind.COLOR, Kind.NUMBER):
        return sprites[0].value
    return [
        {(top + i, left + j): color for (i, j), color in np.ndenumerate(cells) if color != CLEAR}
        for cells, top, left, _ in sprites
    ]


def computed(bank, node, stage):
    """Return what a node's source gives, in the same form. The highest color shows on top."""
    (value,) = evaluate(bank.expression(node), [stage])
    kind = bank.store.origins[node, KIND]
    if kind != Kind.OBJECT and kind not in LISTS:
        return value
    objects = value if kind in LISTS else [value]
    return [{location: color for color, location in sorted(obj)} for obj in objects]


def compare(stage, index, limit):
    """Assert that an operator's first results equal the DSL's, and return how many there were."""
    bank = bank_for(stage, index)
    nodes = np.flatnonzero(bank.store.origins[: bank.store.used[NODES], OPERATOR] == index)[:limit]
    for node in nodes:
        assert computed(bank, node, stage) == stored(bank, node), bank.expression(node)
    return len(nodes)


def test_every_call_in_the_catalog_agrees_with_its_kernel_on_some_scene():
    unchecked = {operator.call for operator in OPERATORS}
    for stage in SCENES:
        for index, operator in enumerate(OPERATORS):
            if operator.call in unchecked and compare(stage, index, limit=3):
                unchecked.remove(operator.call)
    assert unchecked == set()


@settings(max_examples=300)
@given(grids, st.integers(0, len(OPERATORS) - 1))
def test_kernels_agree_with_the_dsl_on_random_grids(stage, index):
    compare(stage, index, limit=4)


@pytest.mark.slow
@settings(max_examples=15)
@given(grids)
def test_all_kernels_agree_with_the_dsl_on_the_same_random_grid(stage):
    assert sum(compare(stage, index, limit=4) for index in range(len(OPERATORS)))
