"""Predicting the output's size from the heights, widths and counts in a small bank."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from dsl import ir
from dsl.types import MAX_SIDE, Vector
from reasoner.strategies.enumeration.bank import Bank, Seed
from reasoner.strategies.enumeration.kernels.arena import HEIGHT, VALUE, WIDTH
from reasoner.strategies.enumeration.kernels.nonterminals import Nonterminal

CONSTANT_COST = 3
MAX_RULES = 2
FREE_COST = 5
"""Every output needs some size, so this much of a rule's cost is waived."""

SCALES = ((1, 1), (2, 1), (3, 1), (1, 2), (1, 3), (4, 1), (5, 1), (1, 4), (1, 5))
"""Multipliers and divisors, likeliest first."""

MEASURE = ir.Name("measure")


@dataclass(frozen=True)
class Length:
    """An expression for one side of the output, and its value on every grid."""

    expression: ir.Node
    cost: int
    values: tuple[int, ...]


def predict_sizes(bank: Bank, known: list[Vector]) -> list[Seed]:
    """Return the simplest rules that give the known sizes, each with other sizes for the tests."""
    heights, widths = (_lengths(bank, [size[axis] for size in known], axis) for axis in (0, 1))
    rules = sorted(product(heights, widths), key=lambda sides: _cost(*sides))
    best = [sides for sides in rules if _cost(*sides) <= _cost(*rules[0]) + 6][:MAX_RULES]
    return [
        Seed(
            _size(height, width),
            ir.Type.VECTOR,
            max(0, _cost(height, width) - FREE_COST),
            tuple(zip(height.values, width.values, strict=True)),
        )
        for height, width in best
    ]


def _cost(height: Length, width: Length) -> int:
    """Return the cost of two sides. A rule that serves both is paid for once."""
    alike = ir.substitute(height.expression, {"get_height": ir.Name("get_width")})
    fixed = {type(height.expression), type(width.expression)} == {ir.Constant}
    return height.cost + (0 if alike is width.expression or fixed else width.cost)


def _size(height: Length, width: Length) -> ir.Node:
    match height.expression, width.expression:
        case ir.Call(ir.Name("get_height"), one), ir.Call(ir.Name("get_width"), other) if (
            one == other
        ):
            return ir.call("get_shape", *one)
    return ir.literal((height.expression, width.expression))


def _lengths(bank: Bank, known: list[int], axis: int) -> list[Length]:
    """Return the cheapest rule for one side per prediction."""
    found = list(_measured_lengths(bank, np.array(known), axis))
    if len(set(known)) == 1:
        grids = bank.arena.spans.shape[1] - 1
        found.append(Length(ir.literal(known[0]), CONSTANT_COST, (known[0],) * grids))
    cheapest: dict[tuple[int, ...], Length] = {}
    for length in sorted(found, key=lambda length: length.cost):
        cheapest.setdefault(length.values, length)
    return list(cheapest.values())[:3]


def _measured_lengths(bank: Bank, known: np.ndarray, axis: int) -> Iterator[Length]:
    """Yield rules of the form `measure * a // b + c`, or `measure * a side of the stage`."""
    values, costs, source = _measures(bank, axis)
    sides, _, side_source = _measures(bank, axis, limit=1)
    forms: list[tuple[np.ndarray, int, ir.Node]]
    forms = [(values * sides[0], 4, ir.call("multiply", MEASURE, side_source(0)))]
    for rank, (times, over) in enumerate(SCALES):
        form: ir.Node = (
            ir.call("multiply", MEASURE, times) if times > 1 else ir.call("divide", MEASURE, over)
        )
        whole = values[:, : len(known)] % over == 0
        scaled = np.where(whole.all(axis=1, keepdims=True), values * times // over, -MAX_SIDE)
        forms.append((scaled, min(rank, 3) + (over > 1), form if rank else MEASURE))
    for scaled, extra, form in forms:
        offsets = known[0] - scaled[:, 0]
        predicted = scaled + offsets[:, None]
        fits = (predicted[:, : len(known)] == known).all(axis=1) & (abs(offsets) <= 4)
        fits &= ((predicted > 0) & (predicted <= MAX_SIDE)).all(axis=1)
        totals = costs + extra + np.where(offsets, 3 + abs(offsets), 0)
        for index in sorted(np.flatnonzero(fits)[:200], key=totals.__getitem__)[:2]:
            expression = ir.substitute(form, {MEASURE.id: source(index)})
            if offset := int(offsets[index]):
                expression = ir.call("add" if offset > 0 else "subtract", expression, abs(offset))
            yield Length(expression, int(totals[index]), tuple(predicted[index].tolist()))


def _measures(
    bank: Bank, axis: int, limit: int = 600
) -> tuple[np.ndarray, np.ndarray, Callable[[int], ir.Node]]:
    """Return the bank's measures, a row each, their costs, and a way to get one's expression."""
    pictures = np.concatenate(
        [bank.nodes(Nonterminal.GRID)[:limit], bank.nodes(Nonterminal.OBJECT)[:limit]]
    )
    sides = [(HEIGHT, "get_height"), (WIDTH, "get_width")]
    groups = [
        (pictures, *sides[axis], 0),
        (pictures, *sides[1 - axis], 2),
        (bank.nodes(Nonterminal.NUMBER)[2:limit], VALUE, "", 0),
    ]
    sources = [(node, form) for nodes, _, form, _ in groups for node in nodes.tolist()]

    def source(index: int) -> ir.Node:
        node, form = sources[index]
        measured = bank.expression(node, colored=False)
        return ir.call(form, measured) if form else measured

    values = np.concatenate([bank.field(nodes, field) for nodes, field, _, _ in groups])
    costs = np.concatenate(
        [bank.costs(nodes) + np.sign(bank.costs(nodes)) + extra for nodes, _, _, extra in groups]
    )
    return values.astype(np.int64), costs, source
