"""The DSL source of an operator applied to its operands."""

from reasoner.search.engine.kinds import Kind, Mode, Rule
from reasoner.search.engine.operator import OWN_COLOR, Operator
from reasoner.search.expressions import as_function, substitute

CHOOSERS = {
    Rule.HIGHEST: "argmax(pieces, measure)",
    Rule.LOWEST: "argmin(pieces, measure)",
    Rule.RAREST: "odd_one_out(pieces, measure)",
    Rule.COMMONEST: "most_typical(pieces, measure)",
}
WANTED = {
    Rule.HIGHEST: "valmax(pieces, measure)",
    Rule.LOWEST: "valmin(pieces, measure)",
    Rule.RAREST: "measure(odd_one_out(pieces, measure))",
    Rule.COMMONEST: "measure(most_typical(pieces, measure))",
}
FILTERS = (Mode.KEEP, Mode.DROP, Mode.PICK)
PREDICATES = ("is_", "bordering", "touches", "contains", "horizontal_m", "vertical_m")


def needs_colors(operator: Operator, position: int, colored: bool) -> bool:
    """Return whether an operand must have colors, given whether the result must."""
    name = operator.operands[position]
    if position == 0 and (operator.mode in FILTERS or operator.tint == OWN_COLOR):
        return colored or name == "obj"
    return name in ("obj", "other") or (name == "piece" and colored)


def worded(operator: Operator, kind: Kind, colored: bool, single: bool) -> str:
    """Return the source of a result, over the operator's operand names and `pieces` for a list.

    `kind` is `OBJECT` where a list's union is meant. `single` says that a filter keeps exactly one
    piece of every grid.
    """
    call = operator.call
    if colored and operator.tint:
        call = f"recolor({operator.tint}, {call})"
    if operator.mode == Mode.COUNT:
        return "size(pieces)"
    if operator.source is not None:
        function = as_function(call, operator.operands[0])
        if operator.mode == Mode.APPLY:
            call = f"transform({function}, pieces)"
        elif single and kind == Kind.OBJECT and operator.mode != Mode.DROP and operator.rule < 0:
            return substitute(CHOOSERS[Rule(operator.rule)], measure=function)
        else:
            call = f"keep_if_condition(pieces, {_condition(operator, function)})"
    return call if kind == operator.result else f"union_all({call})"


def _condition(operator: Operator, measure: str) -> str:
    if operator.rule < 0:
        wanted = WANTED[Rule(operator.rule)].replace("measure", measure)
        condition = f"equals({measure}, {wanted})"
    elif operator.call.startswith(PREDICATES):
        condition = measure
    else:
        condition = f"equals({measure}, {operator.rule})"
    return condition if operator.mode == Mode.KEEP else f"compose(logical_not, {condition})"
