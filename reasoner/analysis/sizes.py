"""Rules for the output's size: on each axis a constant, or the input's side scaled or extended."""

from collections.abc import Sequence
from itertools import product

from dsl.ir import Node, call, expression, literal
from dsl.types import Vector


def size_rules(source: Node, given: Sequence[Vector], wanted: Sequence[Vector]) -> list[Node]:
    """Return expressions that give each `wanted` size from the size `given` of a source grid."""
    pairs = list(zip(given, wanted, strict=False))
    heights, widths = (
        _side_rules(call(measure, source), [(before[axis], after[axis]) for before, after in pairs])
        for axis, measure in enumerate(("get_height", "get_width"))
    )
    alike = [(heights[rule], widths[rule]) for rule in heights if rule in widths]
    return list(map(literal, alike or list(product(heights.values(), widths.values()))[:1]))


def _side_rules(side: Node, pairs: Sequence[Vector]) -> dict[str, Node]:
    """Return the rules that give one side of every output, by their kind, likeliest first."""
    before, after = pairs[0]
    if all(given == wanted for given, wanted in pairs):
        return dict.fromkeys(("multiple", "margin"), side)
    ratio, margin = after // max(before, 1), after - before
    rules = {
        "multiple": ("multiply(side, ratio)", all(b == a * ratio for a, b in pairs)),
        "square": ("multiply(side, side)", all(b == a * a for a, b in pairs)),
        "fixed": ("after", all(b == after for _, b in pairs)),
        "margin": ("add(side, margin)", all(b == a + margin for a, b in pairs)),
    }
    values = {"side": side, "ratio": ratio, "margin": margin, "after": after}
    return {kind: expression(form, **values) for kind, (form, holds) in rules.items() if holds}
