"""Samplers: each redraws one example of a task, keeping one kind of structure.

A sampler only proposes. `mining.generating.invariants` decides whether the result suits the task.
A new one is a function of an `Example` and a random source, listed here with a name and a weight.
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

SAMPLERS: Mapping[str, tuple[Sampler, float]] = {
    "reshaped-recounted": (partial(layout.rearranged, reshape=True, recount=True), 6),
    "reshaped": (partial(layout.rearranged, reshape=True), 4),
    "recounted": (partial(layout.rearranged, recount=True), 3),
    "reshaped-aligned": (partial(layout.rearranged, reshape=True, align=True), 3),
    "aligned": (partial(layout.rearranged, align=True), 1.5),
    "rearranged": (layout.rearranged, 1),
    "by_panel": (regions.by_panel, 4),
    "by_object": (regions.by_object, 2),
    "retextured": (regions.retextured, 3),
    "replanted": (regions.replanted, 2),
    "regrown": (regions.regrown, 1.5),
    "repatterned": (patterns.repatterned, 6),
    "relayered": (layers.relayered, 2),
    "relocated": (layers.relocated, 1),
    "by_color": (layers.by_color, 1),
    "recolored": (layers.recolored, 0.3),
    "stretched": (lines.stretched, 1.5),
    "respaced": (lines.respaced, 0.5),
    "rescaled": (lines.rescaled, 0.5),
    "spliced": (lines.spliced, 0.5),
    "reordered": (lines.reordered, 0.5),
}
"""Those that depart furthest from the example weigh most, and so are tried first."""
