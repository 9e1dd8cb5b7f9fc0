"""What each operator costs on one puzzle."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from dsl.color import COLORS, Color
from dsl.geometry.components import background_of
from dsl.task import Puzzle
from reasoner.search.engine.catalog import Family, catalog
from reasoner.search.engine.operator import Operator
from reasoner.search.engine.store import MAX_COST

SURCHARGES = {True: {Family.RESHAPING: 5}, False: {Family.DRAWING: 2}}
"""By whether outputs have their inputs' sizes: what is added to the cost of a family."""

SEE_BACKGROUND = frozenset({"foreground", "color_layers", "find_objects"})


def operator_costs(puzzle: Puzzle, same_size: bool, favored: frozenset[str]) -> NDArray[np.int64]:
    """Return the cost of each operator of the catalog; one that calls `favored` gets 1 off."""
    on_black = sum(background_of(grid) == Color.BLACK for grid in puzzle.inputs)
    costs = _usual_costs(same_size, 2 * on_black >= len(puzzle.inputs), favored).copy()
    palettes = [set().union(*pair.input, *pair.output) for pair in puzzle.train]
    # The catalog starts with the colors. One costs more the fewer pairs show it.
    for color in COLORS:
        pairs = sum(color in palette for palette in palettes)
        costs[color] += (
            0 if pairs == len(palettes) else 2 if pairs > 1 else 4 if pairs else MAX_COST
        )
    return costs


@lru_cache(maxsize=16)
def _usual_costs(same_size: bool, on_black: bool, favored: frozenset[str]) -> NDArray[np.int64]:
    def cost(family: Family, operator: Operator) -> int:
        names = operator.names
        unlikely_background = bool(names & SEE_BACKGROUND) and ("BLACK" in names) != on_black
        discount = operator.cost > 1 and bool(names & favored)
        return operator.cost + SURCHARGES[same_size].get(family, 0) + unlikely_background - discount

    return np.array([cost(*entry) for entry in catalog()], np.int64)
