"""One detector per pattern. Each reads the pairs' differences and proposes where to start."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import repeat
from typing import TypeAlias

from dsl.patterns.catalog import PATTERNS
from reasoner.detection.change import Change
from reasoner.detection.detectors import areas, copies, lines, moves, recoloring
from reasoner.detection.differences import Differences
from reasoner.detection.proposal import Proposal

Detector: TypeAlias = Callable[[Differences], Iterator[Proposal]]

DETECTORS: Mapping[str, Detector] = {
    "remove_objects": recoloring.removals,
    "color_objects": recoloring.recolorings,
    "cavity_fill": areas.cavities,
    "boundary_fill": areas.boundaries,
    "connect_bridges": lines.bridges,
    "horizontal_fill": lines.horizontal_fills,
    "vertical_fill": lines.vertical_fills,
    "diagonal_fill": lines.diagonal_fills,
    "ray_cast": lines.rays,
    "gravity_fall": moves.falls,
    "move_to_goal": moves.journeys,
    "attach_to_similar": moves.attachments,
    "move_to_color": moves.homecomings,
    "replace_objects": copies.replacements,
    "symmetrize": copies.reflections,
    "match_pattern": copies.matches,
    "grow_pattern": copies.growths,
    "alternate_fill": areas.rhythms,
    "scatter_fill": lines.cones,
    "rearrange_objects": moves.rearrangements,
    "dismantle_objects": moves.breakups,
    "compose_small_objects": recoloring.compositions,
}
"""In the order in which they run, the cheap and the often useful first."""


def proposals(all_diffs: Sequence[Differences]) -> Iterator[tuple[Differences, Proposal]]:
    """Yield the detectors' proposals in rounds, so that each is heard before the work runs out."""
    plain: list[Detector] = [
        partial(by_signature, name) for name in PATTERNS if name not in DETECTORS
    ]
    streams = [
        zip(repeat(diffs), detector(diffs))
        for detector in (*DETECTORS.values(), *plain)
        for diffs in all_diffs
    ]
    while streams:
        for stream in list(streams):
            if heard := next(stream, None):
                yield heard
            else:
                streams.remove(stream)


def by_signature(name: str, diffs: Differences) -> Iterator[Proposal]:
    """Yield proposals for a pattern with no detector: its defaults, refined by its own words."""
    pattern = PATTERNS[name]
    options = {
        parameter.name: diffs.inks if parameter.name == "color" else parameter.options
        for parameter in pattern.parameters
        if parameter.name not in ("of", "but", "view")
    }
    for pick in diffs.picks(Change.touches) if diffs.changes else ():
        yield Proposal(pattern.operator, pick, "cells change at the {}", refinements=options)
