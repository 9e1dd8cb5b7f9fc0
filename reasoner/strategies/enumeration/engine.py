"""The engine: it grows a bank of values for a problem, and assembles the outputs from it."""

from collections.abc import Iterator, Sequence

from dsl import ir
from dsl.ir import INPUT, Type
from dsl.primitives.patches import get_shape
from reasoner.effort import Budget
from reasoner.grammar.conditioning import costs_on
from reasoner.strategies.enumeration.bank import Bank, Seed
from reasoner.strategies.enumeration.layers import Assembler, targets_of
from reasoner.strategies.enumeration.mosaic import mosaics
from reasoner.strategies.enumeration.sizes import predict_sizes
from reasoner.strategies.interface import ORIGINAL, Hypothesis, Problem

MEASURING_COST = 8
"""How far the bank that predicts sizes is grown."""

GROWTH_SHARE = 0.7
"""The part of a budget that goes to growing the bank. Assembly takes the rest."""

WORK_PER_NODE = 5
MAX_NODES = 900_000
MAX_EXACT = 5
ORIGINAL_COST = 2
"""After a first step the input itself may still hold a key, a color or a template."""


class Engine:
    """An enumeration that can be taken up again with more budget. `seeds` are more to build on."""

    def __init__(self, problem: Problem, seeds: Sequence[Seed] = ()) -> None:
        self._problem, self._analysis, self._seeds = problem, problem.analysis, seeds
        self._targets = targets_of(self._analysis.outputs)
        self._bank: Bank | None = None

    def advance(self, budget: Budget) -> Iterator[Hypothesis]:
        """Yield what the bank gives once it has grown: exact programs, then first steps."""
        bank = self.grown(budget)
        assembler = Assembler(bank, self._targets, budget)
        exact, partial = assembler.assemblies()
        bases = assembler.stages()
        if self._analysis.keeps_shape:
            steps = partial[:2] + bases[:1]
        else:
            exact += mosaics(bank, self._analysis.outputs)
            steps = bases[:3] + partial[:1] + bases[3:]
            budget.spend(1500)
        for one in (*sorted(exact, key=lambda one: one.cost)[:MAX_EXACT], *steps):
            yield Hypothesis(ir.returning(one.expression), one.cost, errors=one.errors)

    def grown(self, budget: Budget) -> Bank:
        """Return the bank, once it has grown with its share of a budget."""
        bank = self._bank = self._bank or self._new_bank(budget)
        with budget.part(GROWTH_SHARE * budget.left) as growing:
            bank.grow(growing)
        return bank

    def _new_bank(self, budget: Budget) -> Bank:
        analysis, grammar = self._analysis, self._problem.grammar
        budget.spend(1500 + analysis.cells // 2)
        seeds, costs = list(self._starting_values()), costs_on(grammar, analysis)
        if not analysis.keeps_shape:
            small = Bank(seeds, grammar.productions, costs, 2000)
            with budget.part(0.3 * budget.left) as measuring:
                small.grow(measuring, MEASURING_COST)
            budget.spend(3000)
            if small.level:
                seeds += predict_sizes(small, list(map(get_shape, analysis.outputs)))
        capacity = min(MAX_NODES, 1000 + self._problem.allowance // WORK_PER_NODE)
        return Bank(seeds, grammar.productions, costs, capacity)

    def _starting_values(self) -> Iterator[Seed]:
        analysis = self._analysis
        yield Seed(INPUT, Type.GRID, 0, analysis.inputs)
        if originals := self._problem.originals:
            yield Seed(ORIGINAL, Type.GRID, ORIGINAL_COST, originals)
        yield from self._seeds
        wanted = [("get_shape", Type.VECTOR, 0)] if analysis.keeps_shape else []
        if None not in analysis.separators:
            yield Seed(ir.call("separator_color", INPUT), Type.COLOR, 3, analysis.separators)
            wanted = wanted or [("summarize_panels", Type.GRID, 4)]
        for function, type, cost in wanted:
            if values := analysis.values(expression := ir.call(function, INPUT)):
                yield Seed(expression, type, cost, values)
