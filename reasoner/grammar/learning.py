"""Fitting the costs of productions to the tasks that resemble a puzzle.

A cost is a code length, so a production that near tasks use twice as often as others gets a bit
cheaper. Every cost also moves a little toward the code length that the whole store implies.
"""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from reasoner.grammar.productions import Grammar, Production
from reasoner.hints import ProductionUsage

SMOOTHING, UNSEEN = 0.01, 0.003
"""Added to shares of tasks, so that a production which few tasks use says little."""

STORE_WEIGHT = 0.2
HALF_TRUSTED = 30
"""With this many tasks to learn from, costs move half as far as they would with very many."""

MAX_SURCHARGE = 2
"""No production becomes so dear that a puzzle unlike its neighbors is out of reach."""

FOCUSED_COST = 2


def guided(grammar: Grammar, usage: ProductionUsage | None) -> Grammar:
    """Return a grammar with its costs shifted toward what similar tasks used."""
    if usage is None:
        return grammar
    calls = _calls(grammar)
    costs = np.array([one.cost for one in calls])
    near, overall = (
        np.array([shares.get(one.name, 0.0) for one in calls])
        for shares in (usage.near, usage.overall)
    )
    shifts = np.log2((overall + SMOOTHING) / (near + SMOOTHING))
    shifts += STORE_WEIGHT * (-np.log2(overall + UNSEEN) - costs)
    shifts *= usage.tasks / (usage.tasks + HALF_TRUSTED)
    # The total probability stays as it was, and with it the size of each level of the enumeration.
    shifts += np.log2(np.exp2(-costs - shifts).sum() / np.exp2(-costs).sum())
    whole = np.minimum(shifts.round(6).round(), MAX_SURCHARGE).astype(int).tolist()
    return replace(grammar, shifts={one.name: by for one, by in zip(calls, whole, strict=True)})


def focused(grammar: Grammar, names: Collection[str]) -> Grammar:
    """Return a grammar in which some productions are all cheap, and every other one is dearer."""
    shifts = {
        one.name: min(0, FOCUSED_COST - one.cost) if one.name in names else MAX_SURCHARGE
        for one in _calls(grammar)
    }
    return replace(grammar, shifts=shifts)


def _calls(grammar: Grammar) -> list[Production]:
    """Return all but the constants, which are priced by the puzzle's own colors and sizes."""
    return [one for one in grammar.productions if one.expression.children]
