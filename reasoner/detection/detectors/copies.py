"""Detectors of new cells that copy old ones: stamps, images, completions and repeats."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import get_args

from dsl.color import as_color
from dsl.patterns.grow_pattern import grow_pattern
from dsl.patterns.match_pattern import match_pattern
from dsl.patterns.replace_objects import Anchor, replace_objects
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.symmetrize import Symmetry, symmetrize
from dsl.types import Grid
from reasoner.detection.change import Change
from reasoner.detection.differences import OBJECT_VIEWS, Differences
from reasoner.detection.proposal import Options, Proposal
from reasoner.detection.selectors import Role, Selector

STAMP_REACH = 3
MOTIFS: tuple[Role, ...] = (("multicolor", None), ("largest", None), ("all", "cells"))
"""The picks that tend to name a motif."""
MARKS: tuple[Role, ...] = (("all", "multicolor"), ("all", "largest"))
"""The picks that tend to name the marks that say where a motif goes."""
WHOLES: tuple[Role, ...] = (("all", None), ("largest", None))


def replacements(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects at which the same picture appears, be it new or another object."""
    if not diffs.changes or diffs.erases > 0.95:
        return
    then: Options = {"color": diffs.inks, "keep": ["both", "neither", "objects"], "over": [False]}
    marks = diffs.picks(Change.touches, OBJECT_VIEWS[:2])
    for pick in dict.fromkeys((*diffs.named(["multicolor-8"], *MARKS), *marks)):
        for shape, color in _stamps(diffs, pick):
            seeds: Options = {"shape": [shape], "color": [color], "over": [True, False]}
            yield Proposal(replace_objects, pick, "one picture appears at the {}", seeds, then)
        if templates := diffs.targets(pick)[1:]:
            seeds = {"template": templates[:3], "anchor": get_args(Anchor)[:3]}
            links = ["same color", "same shape", "in line"]
            more = {**then, "link": links, "anchor": ["stretch"], "template": templates}
            yield Proposal(replace_objects, pick, "copies of an object cover the {}", seeds, more)


def _stamps(diffs: Differences, pick: Selector) -> Iterator[tuple[Grid, str | None]]:
    """Yield the picture that the outputs show around a pick's objects, if they are of one size."""
    samples = diffs.samples(pick, 12)
    sizes = {(figure.height, figure.width) for _, figure in samples}
    if len(samples) < 2 or len(sizes) > 1 or max(size := sizes.pop()) > 4:
        return
    rows, columns = (range(-STAMP_REACH, side + STAMP_REACH) for side in size)
    diffs.budget.spend(len(rows) * len(columns) * len(samples))
    blank = as_color(samples[0][0].before.background)
    for own in (False, True) if len({figure.color for _, figure in samples}) > 1 else (False,):
        cells = {at: _usual_color(samples, at, own) for at in product(rows, columns)}
        drawn = [at for at, color in cells.items() if color is not None]
        if len(drawn) < 2:
            continue
        tall, wide = (max(0, *(max(-at[n], at[n] - size[n] + 1) for at in drawn)) for n in (0, 1))
        inks = {at: as_color((blank + 1) % 10 if own else cells[at] or 0) for at in drawn}
        window = range(-tall, size[0] + tall), range(-wide, size[1] + wide)
        picture = tuple(tuple(inks.get((r, c), blank) for c in window[1]) for r in window[0])
        yield picture, "own" if own else None


def _usual_color(
    samples: list[tuple[Change, Figure]], offset: tuple[int, int], own: bool
) -> int | None:
    """Return the color nearly always drawn at an offset from the objects, or 0 for their own."""
    seen: Counter[int] = Counter()
    for change, figure in samples:
        row, column = figure.bounds.top + offset[0], figure.bounds.left + offset[1]
        cell = change.before.cell(row, column)
        if cell & change.after.empty:
            return None
        if cell & (change.changed | figure.region):
            color = change.after.grid[row][column]
            seen[(color == figure.color) - 1 if own else color] += 1
    color, count = seen.most_common(1)[0] if seen else (-1, 0)
    return color if color >= 0 and count >= max(2, 0.7 * seen.total()) else None


def reflections(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects when the output adds no more than their images could."""
    grows = (c.added.bit_count() <= 7 * c.before.solid.bit_count() for c in diffs.changes)
    if not diffs.changes or not all(grows):
        return
    then: Options = {
        "symmetry": get_args(Symmetry),
        "color": [*diffs.new_colors, "target", "other"],
        "over": [True] if diffs.recolors else [],
        "mode": ["flip", "duplicate"],
    }
    mode = ["flip" if diffs.erases > 0.2 or not diffs.adds else "add"]
    evidence = "the new cells mirror or turn the {}"
    basic = ["left-right", "up-down", "falling", "half turn", "quarter turn"]
    sides = ["toward", "to accent", "opening", "tip", "right", "down", "left", "up"]
    wholes = diffs.named(("foreground", "multicolor-8", "by-color"), *WHOLES)
    picks = list(dict.fromkeys((*wholes, *_colors(diffs, "by-color"))))[:6]
    if diffs.erases:
        picks[:0] = diffs.picks(Change.alters, OBJECT_VIEWS[:1], most=1, purity=0.9)
    for pick in picks:
        compact = all(figure.height * figure.width <= 150 for _, figure in diffs.samples(pick))
        abouts = ["grid", "self", "fit"] if compact and mode == ["add"] else ["grid", "self"]
        for about in abouts if pick.view != "foreground" or diffs.adds else abouts[:1]:
            seeds: Options = {"about": [about], "symmetry": basic, "mode": mode}
            yield Proposal(symmetrize, pick, evidence, seeds, then)
        if pick.of != "all" or pick.but is not None:
            targets = diffs.targets(pick)[:3]
            seeds = {"about": ["target"], "target": targets, "symmetry": ["facing", "both"]}
            yield Proposal(symmetrize, pick, evidence, {**seeds, "mode": mode}, then)
        seeds = {"about": ["side"], "symmetry": ["facing"], "direction": sides, "mode": mode}
        yield Proposal(symmetrize, pick, evidence, seeds, then)


def matches(diffs: Differences) -> Iterator[Proposal]:
    """Propose motifs that other cells may hint at, and blocks among the cells that changed."""
    if not diffs.changes:
        return
    operation = ["remove"] if diffs.erases > 0.9 else ["move" if diffs.erases else "fill"]
    then: Options = {"turns": ["mirrors", "rotations"], "scales": [4], "color": diffs.new_colors}
    for pick in diffs.named(["multicolor-8"], *MOTIFS) if diffs.adds else ():
        if all(figure.size < 60 for _, figure in diffs.samples(pick)):
            seeds: Options = {"turns": ["none", "any"], "operation": operation}
            yield Proposal(match_pattern, pick, "parts of the {} are completed", seeds, then)
    lost = {color for change in diffs.changes for color in change.before.colors(change.changed)}
    on_color = [as_color(lost.pop()) if len(lost) == 1 and diffs.recolors else None]
    colors = [None] if diffs.erases > 0.9 else diffs.new_colors[:1]
    then = {"size": [(1, 1), (1, 3), (3, 1)], "overlap": [False], "turns": ["any"]}
    seeds = {"operation": operation, "on_color": on_color, "color": colors}
    blocks = {"template": ["block", "largest block"], "size": [(2, 2), (3, 3)], **seeds}
    for pick in diffs.named(["by-color"], *WHOLES[:1]):
        yield Proposal(match_pattern, pick, "solid blocks stand out", blocks, then)
    extremes = diffs.named(["by-color"], ("largest", None), ("smallest", None))
    for pick in dict.fromkeys((*extremes, *_colors(diffs, "by-color"))):
        shapes = ["shape"] if all(f.size < 30 for _, f in diffs.samples(pick)) else []
        seeds = {**seeds, "template": ["panel", *shapes], "color": [None, "own", *colors]}
        yield Proposal(match_pattern, pick, "what the {} show or divide recurs", seeds, then)


def growths(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects as seeds when the output mostly adds to the background."""
    if diffs.adds < 0.7:
        return
    ways = ["all", "orthogonal", "diagonal", "horizontal", "vertical"]
    then: Options = {
        "color": diffs.inks,
        "direction": ways,
        "repeat": [None, 1, 2],
        "spacing": [0, 1, 2],
        "stop": ["object"],
    }
    spreading = diffs.picks(Change.spreads, OBJECT_VIEWS[:1], most=1)
    touching = diffs.picks(Change.touches, OBJECT_VIEWS[:1])
    for pick in list(dict.fromkeys((*spreading, *touching)))[:3]:
        seeds: Options = {"layout": ["flood", "rings", "diamonds"]}
        yield Proposal(grow_pattern, pick, "color spreads from the {}", seeds, then)
    for pick in diffs.named(("foreground", "multicolor-8", "by-color"), *WHOLES[:1]):
        seeds = {"layout": ["period", "sequence"], "direction": ways[2:]}
        turned = {"direction": [*ways, "along", "right", "down", "left", "up"]}
        yield Proposal(grow_pattern, pick, "the repeat within the {} goes on", seeds, turned)
    evidence, sides = "the {} repeat", ["right", "down", "left", "up", "toward"]
    wholes = diffs.named(OBJECT_VIEWS[:2], *WHOLES)
    for pick in list(dict.fromkeys((*wholes, *_colors(diffs, "single-color-8"))))[:5]:
        seeds = {"direction": sides, "spacing": [0, 1], "repeat": [1]}
        yield Proposal(grow_pattern, pick, evidence, seeds, then)
        seeds = {"spacing": [None], "direction": ["toward", "away", "right", "down"]}
        yield Proposal(grow_pattern, pick, evidence, seeds, then)
        seeds = {"layout": ["rings"], "spacing": [None, 1]}
        yield Proposal(grow_pattern, pick, evidence, seeds, then)


def _colors(diffs: Differences, view: Grouping) -> Iterator[Selector]:
    return diffs.named([view], *((color, None) for color in diffs.shared_colors[:3]))
