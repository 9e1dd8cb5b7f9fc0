"""The bank: one expression for each distinct value, found in order of cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reasoner.effort import Budget
from reasoner.search.engine import growth
from reasoner.search.engine.catalog import catalog
from reasoner.search.engine.kinds import Kind
from reasoner.search.engine.operator import Operator
from reasoner.search.engine.sprite import Sprite
from reasoner.search.engine.store import (
    COST,
    MAX_COST,
    NODES,
    SPRITES,
    WORK,
    commit,
    draft,
    is_full,
    new_store,
)
from reasoner.search.engine.wording import needs_colors, worded
from reasoner.search.expressions import substitute

Nodes = NDArray[np.int32]

REUSE_COST = 3


@dataclass(frozen=True)
class Seed:
    """A grid, color or size that the bank starts from: its source, and its value on each grid."""

    expression: str
    kind: Kind
    cost: int
    values: tuple[Any, ...]


@cache
def compiled_catalog() -> tuple[growth.Kernels, NDArray[np.int64]]:
    """Return the kernels, and a row of `growth.Code` for each operator of the catalog."""
    operators = [operator for _, operator in catalog()]
    distinct = list(dict.fromkeys(operator.kernel for operator in operators))
    kernels = growth.no_kernels()
    for kernel in distinct:
        growth.add_kernel(kernels, kernel)

    def code(operator: Operator) -> growth.Code:
        how = distinct.index(operator.kernel), operator.option, operator.mode, operator.rule
        return growth.Code(*how, *operator.kinds, operator.result, operator.cost, operator.weight)

    return kernels, np.array([code(operator) for operator in operators], np.int64)


class Bank:
    """Values of expressions on all of a puzzle's grids at once.

    The first seed is the stage. `costs` gives each operator of the catalog its cost here.
    """

    def __init__(self, seeds: Sequence[Seed], costs: NDArray[np.int64], capacity: int) -> None:
        stage = seeds[0]
        self._seeds = (Seed(stage.expression, Kind.STAGE, 0, stage.values), *seeds)
        self._kernels, codes = compiled_catalog()
        self._codes = codes.copy()
        self._codes[:, growth.Code._fields.index("cost")] = costs
        self._next_operator: int | None = None
        self.store = new_store(len(stage.values), capacity)
        self.level = 0
        """The cost of the values being found now; all cheaper ones are in."""

    @property
    def finished(self) -> bool:
        """Whether the bank can grow no more."""
        return self.level > MAX_COST or is_full(self.store)

    def grow(self, budget: Budget, max_cost: int = MAX_COST) -> None:
        """Add values, cheapest first, until the budget is spent or all up to `max_cost` are in."""
        store = self.store
        while self.level <= max_cost and not self.finished and not budget.exhausted:
            if self._next_operator is None:
                self._plant()
            before = int(store.used[WORK])
            limit = before + 1000 * budget.left
            self._next_operator = growth.grow(
                store, self._kernels, self._codes, self.level, self._next_operator or 0, limit
            )
            budget.spend(50 + (int(store.used[WORK]) - before) // 1000)
            if self._next_operator == len(self._codes):
                self.level, self._next_operator = self.level + 1, None

    def nodes(self, kind: Kind) -> Nodes:
        """Return the nodes of a kind, cheapest first."""
        return self.store.members[kind, : self.store.cheaper[kind, -1]]

    def costs(self, nodes: Nodes) -> NDArray[np.int64]:
        """Return what each node's expression costs."""
        return np.asarray(self.store.origins[nodes, COST], np.int64)

    def field(self, nodes: Nodes, field: int) -> NDArray[np.int32]:
        """Return one of `store`'s sprite fields, with a row per node and a column per grid."""
        return np.asarray(self.store.sprites[self.store.spans[nodes, :-1], field])

    def expression(self, node: int, colored: bool = True) -> str:
        """Return a node's source. Unless `colored`, an object may be given as its locations."""
        index, first, second, kind, _ = map(int, self.store.origins[node])
        if index < 0:
            return self._seeds[~index].expression
        operator = catalog()[index][1]
        operands = {"stage": self._seeds[0].expression}
        for position, (name, operand) in enumerate(
            zip(operator.operands, (first, second), strict=True)
        ):
            name = "pieces" if position == 0 and operator.source else name
            operands[name] = self.expression(operand, needs_colors(operator, position, colored))
        return substitute(worded(operator, Kind(kind), colored, self._is_single(node)), **operands)

    def repeated_cost(self, nodes: Iterable[int]) -> int:
        """Return how much less the nodes cost together, with each shared part paid for once."""
        seen: set[int] = set()
        pending, saved = list(nodes), 0
        while pending:
            node = pending.pop()
            index, first, second, _, cost = self.store.origins[node].tolist()
            if node in seen:
                saved += max(0, cost - REUSE_COST)
            elif index >= 0:
                pending += first, second
            seen.add(node)
        return saved

    def _is_single(self, node: int) -> bool:
        """Return whether a node is the union of a list that was too short to store."""
        origins = self.store.origins
        return bool((origins[node - 1, :3] != origins[node, :3]).any())

    def _plant(self) -> None:
        for index, seed in enumerate(self._seeds):
            if seed.cost == self.level and self._draft(seed):
                commit(self.store, (~index, 0, 0, int(seed.kind), seed.cost))

    def _draft(self, seed: Seed) -> bool:
        """Draft a seed's values, and return whether there was room for them all."""
        store = self.store
        span = store.spans[store.used[NODES]]
        span[:] = store.used[SPRITES] + np.arange(len(span))
        for value in seed.values:
            if is_full(store):
                return False
            draft(store, as_sprite(value, seed.kind), seed.kind < Kind.COLOR)
        return True


def as_sprite(value: Any, kind: Kind) -> Sprite:
    """Return a grid, a size, a color or a number as a sprite."""
    nothing = np.empty((0, 0), np.int8)
    if kind == Kind.SIZE:
        return Sprite(nothing, value[0], value[1], 0)
    if kind in (Kind.COLOR, Kind.NUMBER):
        return Sprite(nothing, 0, 0, int(value))
    return Sprite(np.array(value, np.int8), 0, 0, 0)
