"""Symmetry repair, the reasoner paper's jigsaw solver: it restores what a picture has hidden."""

from collections.abc import Iterator

from dsl import ir
from dsl.ir import INPUT, Node
from dsl.primitives.patches import get_shape
from dsl.task import Pair
from reasoner.analysis import Analysis
from reasoner.analysis.symmetry import SCORED_PAIRS, Occlusion
from reasoner.effort import Budget
from reasoner.interpreter import evaluate
from reasoner.strategies.interface import Hypothesis, Problem

TRIGGER = 0.70
"""The reasoner paper's threshold of symmetry: at or below it, no repair is tried."""

FAR_CORNER = ir.parse_expression("color_at_location(I, decrement(get_shape(I)))")


def propose(problem: Problem, budget: Budget) -> Iterator[Hypothesis]:
    """Yield the repairs that reproduce every training pair, each costing its place among them."""
    pairs = sorted(problem.puzzle.train, key=_work)
    if all(pair.input == pair.output for pair in pairs):
        return
    for reading in problem.analysis.occlusions:
        if not budget.spend(sum(map(_work, reading.pairs[:SCORED_PAIRS]))):
            return
        repairs = _repairs(problem.analysis, reading) if reading.symmetry > TRIGGER else ()
        for place, repair in enumerate(repairs):
            output = (
                ir.call("changed_patch", INPUT, repair) if reading.answer == "patch" else repair
            )
            if all(
                budget.spend(2 * _work(pair)) and evaluate(output, [pair.input]) == (pair.output,)
                for pair in pairs
            ):
                yield Hypothesis(ir.returning(output), place)


def _repairs(analysis: Analysis, reading: Occlusion) -> Iterator[Node]:
    """Yield expressions for the repaired picture."""
    hidden: dict[str, object] = {} if reading.color is None else {"color": reading.color}
    if reading.answer == "extended":
        if reading.color is None and None not in reading.colors:
            hidden = {"color": FAR_CORNER}
        for dims in analysis.output_sizes():
            yield ir.call("repair_tiling", INPUT, **hidden, dims=dims)
        return
    if None not in reading.colors:
        yield ir.call("repair_symmetry", INPUT, **hidden)
        yield ir.call("repair_tiling", INPUT, **hidden)
    yield ir.call("denoise_symmetry", INPUT)
    yield ir.call("denoise_symmetry", INPUT, periods_only=True)


def _work(pair: Pair) -> int:
    return 500 + 4 * max(*get_shape(pair.input), *get_shape(pair.output)) ** 2
