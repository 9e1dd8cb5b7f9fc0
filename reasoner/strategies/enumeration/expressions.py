"""The tree of an operator applied to its operands."""

from functools import cache

from dsl import ir
from dsl.ir import Call, Name, Node, Type
from reasoner.grammar import OPERANDS
from reasoner.strategies.enumeration.kernels.nonterminals import Mode, Nonterminal, Selection
from reasoner.strategies.enumeration.operators import Operator

EACH, PIECES = Name("each"), Name("pieces")

CHOOSERS = {
    Selection.HIGHEST: "argmax",
    Selection.LOWEST: "argmin",
    Selection.RAREST: "odd_one_out",
    Selection.COMMONEST: "most_typical",
}
EXTREMES = {Selection.HIGHEST: "valmax", Selection.LOWEST: "valmin"}
TINTS = {"own": "recolor(most_common_color(patch), cells)", "given": "recolor(color, cells)"}


def needs_colors(operator: Operator, position: int, colored: bool) -> bool:
    """Return whether an operand must have colors, given whether the result must."""
    production = operator.production
    name = production.operands[position]
    if position == 0 and (production.keep or production.tint == "own"):
        return colored or name == "obj"
    return name in ("obj", "other") or (name == "piece" and colored)


@cache
def template(operator: Operator, result: Nonterminal, colored: bool, single: bool) -> Node:
    """Return the tree of a result, over the production's operand names and `pieces` for a list.

    `result` is `OBJECT` where a list's union is meant. `single` says that a filter keeps at most
    one piece of every grid.
    """
    production = operator.production
    node = production.expression
    if colored and production.tint:
        node = ir.expression(TINTS[production.tint], cells=node)
    if operator.source is not None and operator.mode != Mode.COUNT:
        node = ir.substitute(node, {production.operands[0]: EACH})
        chooses = operator.mode != Mode.DROP and operator.rule < 0
        if operator.mode == Mode.APPLY:
            node = ir.comprehension(node, EACH.id, PIECES)
        elif single and chooses and result == Nonterminal.OBJECT:
            return _chosen(node, Selection(operator.rule))
        else:
            node = ir.comprehension(EACH, EACH.id, PIECES, _condition(operator, node))
    return node if result == operator.result else ir.call("union_all", node)


def _key(measure: Node) -> Node:
    plain = isinstance(measure, Call) and measure.arguments == (EACH,) and not measure.keywords
    return measure.children[0] if plain else ir.abstraction(EACH.id, measure)


def _chosen(measure: Node, selection: Selection) -> Node:
    return ir.call(CHOOSERS[selection], PIECES, _key(measure))


def _condition(operator: Operator, measure: Node) -> Node:
    keeps = operator.mode == Mode.KEEP
    if operator.rule == 1 and ir.type_of(measure, OPERANDS) is Type.TRUTH:
        return measure if keeps else ir.expression("not a", a=measure)
    wanted = ir.literal(operator.rule)
    if operator.rule in EXTREMES:
        wanted = ir.call(EXTREMES[Selection(operator.rule)], PIECES, _key(measure))
    elif operator.rule < 0:
        wanted = ir.substitute(measure, {EACH.id: _chosen(measure, Selection(operator.rule))})
    return ir.expression("a == b" if keeps else "a != b", a=measure, b=wanted)
