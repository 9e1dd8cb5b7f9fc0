"""Detectors of areas that take a color: cavities, boundaries and rhythms."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from dsl.color import as_color
from dsl.patterns.alternate_fill import Rhythm, alternate_fill, beats
from dsl.patterns.boundary_fill import Area, area_of, boundary_fill
from dsl.patterns.cavity_fill import Outline, cavities_of, cavity_fill
from dsl.patterns.support.figure import Figure
from dsl.patterns.support.heading import COMPASS
from dsl.patterns.support.ink import Ink
from dsl.patterns.support.stage import Stage
from reasoner.detection.change import Change
from reasoner.detection.detectors.lines import BEARINGS, lit_headings
from reasoner.detection.differences import OBJECT_VIEWS, Differences
from reasoner.detection.proposal import Options, Proposal

CAVITY_KINDS = ("all", "squares", "rectangles", "largest", "smallest", "cells", "odd", "edge")


def cavities(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects that hold a cavity which was filled."""
    if not diffs.adds:
        return
    filled = [
        {part.bit_count() for part in change.before.components(change.added, diagonal=False)}
        for change in diffs.changes
    ]
    sizes = sorted(set.union(*filled))
    for outline in get_args(Outline):
        if outline == "edge" and not all(map(_fills_regions, diffs.changes)):
            continue
        views = OBJECT_VIEWS[: 1 if outline == "edge" else 2]
        for pick in list(diffs.picks(partial(_holds_filling, outline), views))[:4]:
            evidence = "background within the {} is filled"
            seeds: Options = {"outline": [outline], "color": diffs.inks[:3]}
            then: Options = {"color": diffs.inks, "depth": [1, 2], "cavities": CAVITY_KINDS}
            yield Proposal(cavity_fill, pick, evidence, seeds, then)
            if outline != "cup":
                yield Proposal(
                    cavity_fill, pick, evidence, {**seeds, "cavities": CAVITY_KINDS[1:]}, then
                )
            if outline != "cup" and len(sizes) <= 4:
                yield Proposal(cavity_fill, pick, evidence, {**seeds, "size": sizes}, then)


def _fills_regions(change: Change) -> bool:
    """Return whether what was added ends only where the background does."""
    beside = change.before.grow(change.added, diagonal=False) & ~change.added
    return not beside & change.before.empty


def _holds_filling(outline: Outline, change: Change, figure: Figure) -> bool:
    if outline == "edge":
        return bool(change.before.grow(figure.region, diagonal=False) & change.added)
    if outline == "closed":
        return bool(figure.holes & change.added)
    if not figure.box & change.added & ~figure.holes:
        return False
    hollows = cavities_of(Stage(change.before, (figure,), ()), outline)
    return any(hollow.region & change.added for hollow in hollows)


def boundaries(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects whose box, outline, interior or the like changed throughout."""
    if not diffs.changes:
        return
    then: Options = {
        "color": [*diffs.inks, "background"],
        "thickness": [2, 3, "width", "height"],
        "over": [True] if diffs.recolors else [],
    }
    for area in get_args(Area):
        views = (
            (*OBJECT_VIEWS, "by-color", "clusters")
            if area in ("box", "frame")
            else OBJECT_VIEWS[:2]
        )
        for pick in diffs.picks(partial(_shows_area, area), views):
            color = (
                [*diffs.new_colors[:2], "other", "background"]
                if diffs.adds < 0.5
                else diffs.inks[:2]
            )
            seeds: Options = {"area": [area], "color": color}
            if area in ("box", "margin") and not diffs.adds:
                seeds = {**seeds, "over": [True]}
            yield Proposal(boundary_fill, pick, f"the {area} of the {{}} changes", seeds, then)
    for pick in diffs.picks(Change.touches, OBJECT_VIEWS[:2]) if diffs.adds else ():
        if sides := lit_headings(diffs, pick, "whole", (*COMPASS, *BEARINGS)):
            seeds = {"area": ["outline"], "side": sides}
            yield Proposal(boundary_fill, pick, "cells change along a side of the {}", seeds, then)


def _shows_area(area: Area, change: Change, figure: Figure) -> bool:
    if not change.touches(figure) and area not in ("box", "margin", "corners", "center"):
        return False
    region = area_of(Stage(change.before, (), ()), figure, area)
    if area in ("interior", "rim", "center"):
        return bool(region) and not region & ~change.changed and region != figure.region
    others = region & ~figure.region
    return change.covers(region) or (not change.added and bool(others & change.changed))


def rhythms(diffs: Differences) -> Iterator[Proposal]:
    """Propose the colors that the output shows, in turn, across partly changed objects."""

    def speckled(change: Change, figure: Figure) -> bool:
        return figure.size > 3 and bool(figure.box & change.changed)

    for pick in list(diffs.picks(speckled, OBJECT_VIEWS[:2]))[:2] if diffs.changes else ():
        change, figure = max(diffs.samples(pick), key=lambda sample: sample[1].size)
        for area in ("object", "interior", "gaps"):
            for rhythm in get_args(Rhythm):
                for from_end in (False, True):
                    diffs.budget.spend(figure.height * figure.width)
                    if colors := _cycle(change, figure, beats(figure, rhythm, area, from_end)):
                        seeds: Options = {
                            "colors": [colors],
                            "rhythm": [rhythm],
                            "area": [area],
                            "from_end": [from_end],
                        }
                        yield Proposal(alternate_fill, pick, "colors take turns in the {}", seeds)


def _cycle(change: Change, figure: Figure, regions: dict[int, int]) -> tuple[Ink, ...]:
    """Return the shortest cycle of colors that the output shows on the beats, if it has one."""
    names: dict[int, Ink] = {figure.color: "own", change.before.background: "background"}
    shown: dict[int, Ink] = {}
    for beat, region in regions.items():
        color, *others = change.after.colors(region)
        if others:
            return ()
        shown[beat] = names.get(color, as_color(color))
    for period in range(2, 5):
        cycle = {beat % period: ink for beat, ink in shown.items()}
        repeats = len(shown) > period == len(cycle) and len(set(cycle.values())) > 1
        if repeats and all(cycle[beat % period] == ink for beat, ink in shown.items()):
            return tuple(cycle[beat] for beat in range(period))
    return ()
