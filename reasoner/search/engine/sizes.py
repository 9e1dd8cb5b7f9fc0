"""Predicting the output's size from what a small bank has measured."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from dsl.types import MAX_SIDE, Vector
from reasoner.search.engine.bank import Bank, Seed
from reasoner.search.engine.kinds import Kind
from reasoner.search.engine.store import HEIGHT, VALUE, WIDTH

CONSTANT_COST = 3
MAX_RULES = 2
FREE_COST = 5
"""Every output needs some size, so this much of a rule's cost is waived."""

SCALES = ((1, 1), (2, 1), (3, 1), (1, 2), (1, 3), (4, 1), (5, 1), (1, 4), (1, 5))
"""Multipliers and divisors, likeliest first."""


@dataclass(frozen=True)
class Length:
    """An expression for one side of the output, and its value on every grid."""

    expression: str
    cost: int
    values: tuple[int, ...]


def predict_sizes(bank: Bank, known: list[Vector]) -> list[Seed]:
    """Return the simplest rules that give the known sizes, each with other sizes for the tests."""
    heights, widths = (_lengths(bank, [size[axis] for size in known], axis) for axis in (0, 1))
    rules = sorted(product(heights, widths), key=lambda sides: _cost(*sides))
    best = [sides for sides in rules if _cost(*sides) <= _cost(*rules[0]) + 6][:MAX_RULES]
    return [
        Seed(
            _source(height, width),
            Kind.SIZE,
            max(0, _cost(height, width) - FREE_COST),
            tuple(zip(height.values, width.values, strict=True)),
        )
        for height, width in best
    ]


def _cost(height: Length, width: Length) -> int:
    """Return the cost of two sides. A rule that serves both is paid for once."""
    alike = height.expression.replace("get_height", "get_width") == width.expression
    fixed = height.expression.isdigit() and width.expression.isdigit()
    return height.cost + (0 if alike or fixed else width.cost)


def _source(height: Length, width: Length) -> str:
    measured = height.expression.removeprefix("get_height")
    if width.expression == f"get_width{measured}":
        return f"get_shape{measured}"
    return f"({height.expression}, {width.expression})"


def _lengths(bank: Bank, known: list[int], axis: int) -> list[Length]:
    """Return the cheapest rule for one side per prediction."""
    found = list(_measured_lengths(bank, np.array(known), axis))
    if len(set(known)) == 1:
        grids = bank.store.spans.shape[1] - 1
        found.append(Length(str(known[0]), CONSTANT_COST, (known[0],) * grids))
    cheapest: dict[tuple[int, ...], Length] = {}
    for length in sorted(found, key=lambda length: length.cost):
        cheapest.setdefault(length.values, length)
    return list(cheapest.values())[:3]


def _measured_lengths(bank: Bank, known: np.ndarray, axis: int) -> Iterator[Length]:
    """Yield rules of the form `measure * a // b + c`, or `measure * a side of the stage`."""
    values, costs, source = _measures(bank, axis)
    sides, _, side_source = _measures(bank, axis, limit=1)
    forms: list[tuple[np.ndarray, int, str]] = [
        (values * sides[0], 4, f"multiply({{}}, {side_source(0)})")
    ]
    for rank, (times, over) in enumerate(SCALES):
        form = f"multiply({{}}, {times})" if times > 1 else f"divide({{}}, {over})"
        whole = values[:, : len(known)] % over == 0
        scaled = np.where(whole.all(axis=1, keepdims=True), values * times // over, -MAX_SIDE)
        forms.append((scaled, min(rank, 3) + (over > 1), form if rank else "{}"))
    for scaled, extra, form in forms:
        offsets = known[0] - scaled[:, 0]
        predicted = scaled + offsets[:, None]
        fits = (predicted[:, : len(known)] == known).all(axis=1) & (abs(offsets) <= 4)
        fits &= ((predicted > 0) & (predicted <= MAX_SIDE)).all(axis=1)
        totals = costs + extra + np.where(offsets, 3 + abs(offsets), 0)
        for index in sorted(np.flatnonzero(fits)[:200], key=totals.__getitem__)[:2]:
            expression, offset = form.format(source(index)), int(offsets[index])
            if offset:
                expression = f"{'add' if offset > 0 else 'subtract'}({expression}, {abs(offset)})"
            yield Length(expression, int(totals[index]), tuple(predicted[index].tolist()))


def _measures(
    bank: Bank, axis: int, limit: int = 600
) -> tuple[np.ndarray, np.ndarray, Callable[[int], str]]:
    """Return the bank's measures, a row each, their costs, and a way to get one's source."""
    pictures = np.concatenate([bank.nodes(Kind.GRID)[:limit], bank.nodes(Kind.OBJECT)[:limit]])
    sides = [(HEIGHT, "get_height({})"), (WIDTH, "get_width({})")]
    groups = [
        (pictures, *sides[axis], 0),
        (pictures, *sides[1 - axis], 2),
        (bank.nodes(Kind.NUMBER)[2:limit], VALUE, "{}", 0),
    ]
    sources = [(node, form) for nodes, _, form, _ in groups for node in nodes.tolist()]

    def source(index: int) -> str:
        node, form = sources[index]
        return form.format(bank.expression(node, colored=False))

    values = np.concatenate([bank.field(nodes, field) for nodes, field, _, _ in groups])
    costs = np.concatenate(
        [bank.costs(nodes) + np.sign(bank.costs(nodes)) + extra for nodes, _, _, extra in groups]
    )
    return values.astype(np.int64), costs, source
