"""The bank: one expression for each distinct value, enumerated in order of cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dsl import ir
from dsl.ir import Type
from reasoner.effort import Budget
from reasoner.grammar import Production
from reasoner.grammar.productions import STAGE
from reasoner.strategies.enumeration.expressions import PIECES, needs_colors, template
from reasoner.strategies.enumeration.interpreting import as_sprite, interpret
from reasoner.strategies.enumeration.kernels import growth
from reasoner.strategies.enumeration.kernels.arena import (
    COST,
    MAX_COST,
    NODES,
    SPRITES,
    WORK,
    commit,
    draft,
    is_full,
    new_arena,
)
from reasoner.strategies.enumeration.kernels.callback import handlers
from reasoner.strategies.enumeration.kernels.nonterminals import Nonterminal
from reasoner.strategies.enumeration.operators import NONTERMINALS, table_of

Nodes = NDArray[np.int32]

REUSE_COST = 3


@dataclass(frozen=True, eq=False)
class Seed:
    """An expression that the bank starts from, and its value on each grid."""

    expression: ir.Node
    type: Type
    cost: int
    values: tuple[Any, ...]


class Bank:
    """Values of expressions on all of a puzzle's grids at once.

    The first seed is the stage. `costs` gives each production its cost here.
    """

    def __init__(
        self,
        seeds: Sequence[Seed],
        productions: tuple[Production, ...],
        costs: Sequence[int],
        capacity: int,
    ) -> None:
        stage = seeds[0]
        self._seeds = (replace(stage, cost=0), *seeds)
        self._productions, self._table = productions, table_of(productions)
        self._codes = self._table.codes.copy()
        cost = self._codes[:, growth.Code._fields.index("cost")]
        cost[:] = np.maximum(cost + np.array(costs)[self._table.indices], 0)
        self._next_operator: int | None = None
        self.arena = new_arena(len(stage.values), capacity)
        self.level = 0
        """The cost of the values being found now; all cheaper ones are in."""

    @property
    def finished(self) -> bool:
        """Whether the bank can grow no more."""
        return self.level > MAX_COST or is_full(self.arena)

    def grow(self, budget: Budget, max_cost: int = MAX_COST) -> None:
        """Add values, cheapest first, until the budget is spent or all up to `max_cost` are in."""
        arena = self.arena
        handlers.current = {
            index: partial(interpret, production, arena)
            for index, production in enumerate(self._productions)
            if not production.kernel
        }
        while self.level <= max_cost and not self.finished and not budget.exhausted:
            if self._next_operator is None:
                self._plant()
            before = int(arena.used[WORK])
            limit = before + 1000 * budget.left
            self._next_operator = growth.grow(
                arena, self._table.kernels, self._codes, self.level, self._next_operator or 0, limit
            )
            budget.spend(50 + (int(arena.used[WORK]) - before) // 1000)
            if self._next_operator == len(self._codes):
                self.level, self._next_operator = self.level + 1, None

    def nodes(self, kind: Nonterminal) -> Nodes:
        """Return the nodes of a kind, cheapest first."""
        return self.arena.members[kind, : self.arena.cheaper[kind, -1]]

    def costs(self, nodes: Nodes) -> NDArray[np.int64]:
        """Return what each node's expression costs."""
        return np.asarray(self.arena.origins[nodes, COST], np.int64)

    def field(self, nodes: Nodes, field: int) -> NDArray[np.int32]:
        """Return one of `arena`'s sprite fields, with a row per node and a column per grid."""
        return np.asarray(self.arena.sprites[self.arena.spans[nodes, :-1], field])

    def expression(self, node: int, colored: bool = True) -> ir.Node:
        """Return a node's tree. Unless `colored`, an object may be given as its locations."""
        index, first, second, result, _ = self.arena.origins[node].tolist()
        if index < 0:
            return self._seeds[~int(index)].expression
        operator = self._table.operators[index]
        operands = {STAGE: self._seeds[0].expression}
        for position, operand in enumerate((first, second)):
            listed = position == 0 and operator.source
            name = PIECES.id if listed else operator.production.operands[position]
            operands[name] = self.expression(operand, needs_colors(operator, position, colored))
        form = template(operator, Nonterminal(result), colored, self._is_single(node))
        return ir.substitute(form, operands)

    def productions(self, nodes: Iterable[int]) -> set[Production]:
        """Return all the productions that some nodes are made with."""
        found, pending = set(), list(nodes)
        while pending:
            index, first, second, *_ = self.arena.origins[pending.pop()].tolist()
            if index >= 0:
                found.add(self._table.operators[index].production)
                pending += first, second
        return found

    def repeated_cost(self, nodes: Iterable[int]) -> int:
        """Return how much less the nodes cost together, with each shared part paid for once."""
        seen: set[int] = set()
        pending, saved = list(nodes), 0
        while pending:
            node = pending.pop()
            index, first, second, _, cost = self.arena.origins[node].tolist()
            if node in seen:
                saved += max(0, cost - REUSE_COST)
            elif index >= 0:
                pending += first, second
            seen.add(node)
        return saved

    def _is_single(self, node: int) -> bool:
        """Return whether a node is the union of a list that was too short to arena."""
        origins = self.arena.origins
        return bool((origins[node - 1, :3] != origins[node, :3]).any())

    def _plant(self) -> None:
        for index, seed in enumerate(self._seeds):
            if seed.cost == self.level and self._draft(seed):
                nonterminal = NONTERMINALS[seed.type] if index else Nonterminal.STAGE
                commit(self.arena, (~index, 0, 0, int(nonterminal), seed.cost))

    def _draft(self, seed: Seed) -> bool:
        """Draft a seed's values, and return whether there was room for them all."""
        arena = self.arena
        span = arena.spans[arena.used[NODES]]
        span[:] = arena.used[SPRITES] + np.arange(len(span))
        for value in seed.values:
            if is_full(arena):
                return False
            draft(arena, as_sprite(value, seed.type), seed.type in (Type.GRID, Type.PATCH))
        return True
