"""What each production costs on one puzzle."""

from functools import lru_cache

from dsl.color import Color
from reasoner.analysis import Analysis
from reasoner.grammar.productions import Grammar, Production

ASSUME_BACKGROUND = frozenset({"foreground", "color_layers", "find_objects"})
UNUSABLE = 100


def costs_on(grammar: Grammar, analysis: Analysis) -> list[int]:
    """Return each production's cost, given the puzzle's sizes, background and colors."""
    on_black = 2 * analysis.commonest.count(Color.BLACK) >= len(analysis.inputs)
    costs = list(_usual_costs(grammar, analysis.keeps_shape, on_black))
    palettes = [set().union(*pair.input, *pair.output) for pair in analysis.puzzle.train]
    for place, production in enumerate(grammar.productions):
        if (color := Color.__members__.get(production.call)) is not None:
            pairs = sum(color in palette for palette in palettes)
            costs[place] += 0 if pairs == len(palettes) else {0: UNUSABLE, 1: 4}.get(pairs, 2)
    return costs


@lru_cache(maxsize=16)
def _usual_costs(grammar: Grammar, same_size: bool, on_black: bool) -> tuple[int, ...]:
    surcharges = grammar.surcharges["same_size" if same_size else "other_size"]

    def cost(production: Production) -> int:
        names = set(production.expression.reads)
        unlikely_background = bool(names & ASSUME_BACKGROUND) and ("BLACK" in names) != on_black
        surcharge = surcharges.get(production.family, 0)
        usual = production.cost + surcharge + unlikely_background
        return max(min(usual, 1), usual + grammar.shifts.get(production.name, 0))

    return tuple(map(cost, grammar.productions))
