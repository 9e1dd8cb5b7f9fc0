"""Samplers: each redraws one example of a task, keeping one kind of structure.

A sampler only proposes. `mining.generating.invariants` decides whether the result suits the task.
A new one is a function of an `Example` and a random source, registered here with its weight.
"""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import TypeAlias

from mining.generating.sampling import layers, layout, lines, patterns, regions
from mining.generating.sampling.examples import Cells, Example, examples_of

__all__ = ["SAMPLERS", "Cells", "Example", "Sampler", "examples_of"]

Sampler: TypeAlias = Callable[[Example, Random], Cells | None]
"""Returns `None` if the example lacks the structure that it works on."""

SAMPLERS: Mapping[Sampler, float] = {
    partial(layout.rearranged, reshape=True, recount=True): 6,
    partial(layout.rearranged, reshape=True): 4,
    partial(layout.rearranged, recount=True): 3,
    partial(layout.rearranged, reshape=True, align=True): 3,
    partial(layout.rearranged, align=True): 1.5,
    layout.rearranged: 1,
    regions.by_panel: 4,
    regions.by_object: 2,
    regions.retextured: 3,
    regions.replanted: 2,
    patterns.repatterned: 6,
    layers.relayered: 2,
    layers.recolored: 0.3,
    lines.stretched: 1.5,
    lines.respaced: 0.5,
    lines.rescaled: 0.5,
    lines.spliced: 0.5,
    lines.reordered: 0.5,
}
"""Those that depart furthest from the example weigh most, and so are tried first."""
