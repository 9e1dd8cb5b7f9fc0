"""Detectors of objects that leave their place."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from dsl.geometry.directions import unit_step
from dsl.patterns.attach_to_similar import attach_to_similar
from dsl.patterns.dismantle_objects import dismantle_objects
from dsl.patterns.gravity_fall import gravity_fall
from dsl.patterns.move_to_color import Spot, move_to_color
from dsl.patterns.move_to_goal import Halt, move_to_goal
from dsl.patterns.rearrange_objects import rearrange_objects
from dsl.patterns.support.figure import Figure
from dsl.patterns.support.heading import COMPASS, Heading
from dsl.types import Vector
from reasoner.detection.change import Change
from reasoner.detection.detectors.lines import BEARINGS
from reasoner.detection.differences import OBJECT_VIEWS, Differences
from reasoner.detection.proposal import Options, Proposal
from reasoner.detection.selectors import Role, Selector

NAMES: dict[Vector, Heading] = {steps[0]: name for name, steps in COMPASS.items() if not steps[1:]}
SIDES = ("down", "up", "left", "right")


def falls(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects, or loose cells, that left their place."""
    for pick in _movers(diffs):
        then: Options = {"color": diffs.inks[1:], "through": [True], "leave": ["copy", "trail"]}
        seeds: Options = {"direction": [*SIDES, "outward", "tip", "opening", "to accent"]}
        yield Proposal(gravity_fall, pick, "the {} end up against something", seeds, then)


def journeys(diffs: Differences) -> Iterator[Proposal]:
    """Propose the offsets at which objects reappear, and the others they may be heading for."""
    if diffs.recolors and not diffs.erases:
        for pick in diffs.named(OBJECT_VIEWS[:1], ("cells", None), ("all", "largest")):
            copied: Options = {"leave": ["copy"], "link": ["in line"], "stop": get_args(Halt)[1:]}
            yield Proposal(move_to_goal, pick, "the {} show up again at others", copied)
    for pick in _movers(diffs):
        then: Options = {
            "color": diffs.inks[1:],
            "steps": [1, 2, "size", "height", "width"],
            "leave": ["copy", "trail"],
        }
        for rows, columns in _offsets(diffs, pick):
            if 0 in (rows, columns) or abs(rows) == abs(columns):
                name, far = NAMES[unit_step(rows, columns)], max(abs(rows), abs(columns))
                seeds: Options = {"direction": [name], "steps": [far, "height", "width"]}
            else:
                seeds = {"offset": [(rows, columns)]}
            yield Proposal(move_to_goal, pick, "the {} reappear at an offset", seeds, then)
        if pick.view != "cells":
            seeds = {"direction": [*BEARINGS[2:], "toward", "away"], "steps": [1]}
            yield Proposal(move_to_goal, pick, "the {} shift a little", seeds, then)
        for target in diffs.targets(pick)[:3]:
            seeds = {"target": [target], "stop": get_args(Halt), "link": ["nearest", "in line"]}
            then = {**then, "link": ["same color", "same shape", "same row", "same column"]}
            yield Proposal(move_to_goal, pick, "the {} draw near to others", seeds, then)


def attachments(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects that left their place, for one of their own color or a hole."""
    if not _movers(diffs):
        return
    seeds: Options = {
        "rule": ["head on", "overlap", "cavity"],
        "strays": ["keep", "remove"],
        "through": [True],
    }
    then: Options = {"turns": ["rotations", "any"], "steps": [1]}
    roles: list[Role] = [("all", None), ("cells", None), ("all", "commonest color")]
    for pick in dict.fromkeys((*diffs.named(OBJECT_VIEWS[:1], *roles), *_movers(diffs)[:3])):
        yield Proposal(attach_to_similar, pick, "the {} join others", seeds, then)


def homecomings(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects that left their place, for the middle or the side of some color."""
    for pick in _movers(diffs):
        if pick.view != "cells":
            seeds: Options = {"target": diffs.targets(pick)[:5], "place": get_args(Spot)[:3]}
            then: Options = {"place": get_args(Spot), "color": diffs.inks[1:], "leave": ["copy"]}
            yield Proposal(move_to_color, pick, "the {} come level with others", seeds, then)


def rearrangements(diffs: Differences) -> Iterator[Proposal]:
    """Propose all objects when the output has the same ones in other places."""
    for index in diffs.indexes(OBJECT_VIEWS[:1]) if diffs.erases and diffs.adds else ():
        counts = ((c.before.solid.bit_count(), c.after.solid.bit_count()) for c in diffs.changes)
        if not index.crowded and all(before == after for before, after in counts):
            seeds: Options = {
                "order": ["size"],
                "along": ["row", "column"],
                "descending": [False, True],
                "pack": ["in place", "start", "end"],
                "align": ["keep", "end"],
            }
            then: Options = {
                "order": ["height", "width", "left to right", "top to bottom"],
                "align": ["start"],
                "spacing": [1],
                "colors": ["in place"],
            }
            yield Proposal(rearrange_objects, index.everything, "the {} swap places", seeds, then)


def breakups(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects that lose some of their cells and keep others."""

    def breaks(change: Change, figure: Figure) -> bool:
        return figure.size > 1 and bool(figure.region & change.erased)

    evidence = "parts of the {} come off"
    for pick in list(diffs.picks(breaks, OBJECT_VIEWS[:2]))[:3] if diffs.erases else ():
        yield Proposal(dismantle_objects, pick, evidence, {"into": ["layers"]}, {"steps": [2, 3]})
        if diffs.adds:
            seeds: Options = {
                "into": ["colors", "quarters", "hit"],
                "direction": ["outward", "away", "down"],
                "steps": [None, 1],
            }
            then: Options = {
                "direction": [*SIDES, "inward", "toward"],
                "steps": [2, 3],
                "into": ["cells"],
            }
            yield Proposal(dismantle_objects, pick, evidence, seeds, then)


@lru_cache(maxsize=4)
def _movers(diffs: Differences) -> tuple[Selector, ...]:
    if not diffs.erases or diffs.erases > 0.95:
        return ()
    objects = diffs.picks(Change.alters, purity=0.3)
    return (*objects, *diffs.picks(Change.alters, ["cells"], most=1, purity=0.2))


def _offsets(diffs: Differences, pick: Selector) -> list[Vector]:
    """Return the offsets at which most of a pick's objects find their shape newly drawn."""
    votes: Counter[Vector] = Counter()
    samples = diffs.samples(pick)
    for change, figure in samples:
        board = change.before
        (top, left), *_ = cells = list(board.locations(figure.region))
        diffs.budget.spend(20 + 2 * len(cells))
        drawn = change.after.solid & (change.changed | board.plane(figure.color))
        found = board.anchors(((row - top, column - left) for row, column in cells), drawn)
        if found.bit_count() < 40:
            votes.update((row - top, column - left) for row, column in board.locations(found))
    del votes[0, 0]
    return sorted(votes, key=lambda offset: (-votes[offset], abs(offset[0]) + abs(offset[1])))[:2]
