"""The DSL source of an operator applied to its operands."""

import re

from reasoner.search.engine.kinds import Kind, Mode, Rule
from reasoner.search.engine.operator import OWN_COLOR, Operator
from reasoner.search.expressions import PIECE, substitute

CHOOSERS = {
    Rule.HIGHEST: "argmax",
    Rule.LOWEST: "argmin",
    Rule.RAREST: "odd_one_out",
    Rule.COMMONEST: "most_typical",
}
EXTREMES = {Rule.HIGHEST: "valmax", Rule.LOWEST: "valmin"}
FILTERS = (Mode.KEEP, Mode.DROP, Mode.PICK)
PREDICATES = ("is_", "bordering", "touches", "contains")


def needs_colors(operator: Operator, position: int, colored: bool) -> bool:
    """Return whether an operand must have colors, given whether the result must."""
    name = operator.operands[position]
    if position == 0 and (operator.mode in FILTERS or operator.tint == OWN_COLOR):
        return colored or name == "obj"
    return name in ("obj", "other") or (name == "piece" and colored)


def worded(operator: Operator, kind: Kind, colored: bool, single: bool) -> str:
    """Return the source of a result, over the operator's operand names and `pieces` for a list.

    `kind` is `OBJECT` where a list's union is meant. `single` says that a filter keeps at most one
    piece of every grid.
    """
    call = operator.call
    if colored and operator.tint:
        call = f"recolor({operator.tint}, {call})"
    if operator.mode == Mode.COUNT:
        return "size(pieces)"
    if operator.source is not None:
        call = substitute(call, **{operator.operands[0]: PIECE})
        if operator.mode == Mode.APPLY:
            call = f"[{call} for {PIECE} in pieces]"
        elif single and kind == Kind.OBJECT and operator.mode != Mode.DROP and operator.rule < 0:
            return _chosen(call, Rule(operator.rule))
        else:
            call = f"[{PIECE} for {PIECE} in pieces if {_condition(operator, call)}]"
    return call if kind == operator.result else f"union_all({call})"


def _as_function(measure: str) -> str:
    plain = re.fullmatch(rf"(\w+)\({PIECE}\)", measure)
    return plain[1] if plain else f"lambda {PIECE}: {measure}"


def _chosen(measure: str, rule: Rule) -> str:
    return f"{CHOOSERS[rule]}(pieces, {_as_function(measure)})"


def _condition(operator: Operator, measure: str) -> str:
    keeps = operator.mode == Mode.KEEP
    if measure.startswith(PREDICATES):
        return measure if keeps else f"not {measure}"
    wanted = str(operator.rule)
    if operator.rule in EXTREMES:
        wanted = f"{EXTREMES[Rule(operator.rule)]}(pieces, {_as_function(measure)})"
    elif operator.rule < 0:
        wanted = substitute(measure, **{PIECE: _chosen(measure, Rule(operator.rule))})
    return f"{measure} {'==' if keeps else '!='} {wanted}"
