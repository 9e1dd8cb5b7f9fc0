"""Detectors of objects that vanish, change color, or add up to something else."""

from collections.abc import Iterator
from typing import get_args

from dsl.color import as_color
from dsl.patterns.color_objects import color_objects
from dsl.patterns.compose_small_objects import compose_small_objects
from dsl.patterns.remove_objects import remove_objects
from dsl.patterns.support.figure import Figure
from dsl.patterns.support.kinds import ORDERS, Order
from dsl.patterns.support.stage import Link, stage_of
from dsl.primitives.patches import get_shape
from reasoner.detection.change import Change
from reasoner.detection.differences import OBJECT_VIEWS, Differences
from reasoner.detection.proposal import Options, Proposal
from reasoner.detection.selectors import Role, Selector

LINKS: tuple[Link, ...] = get_args(Link)


def removals(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects that are gone from the output."""

    def vanishes(change: Change, figure: Figure) -> bool:
        return not figure.region & ~change.erased

    for pick in diffs.picks(vanishes, purity=0.2) if diffs.erases else ():
        evidence = "the {} are gone"
        yield Proposal(remove_objects, pick, evidence)
        if all(vanishes(*sample) for sample in diffs.samples(pick)) or diffs.erases < 0.9:
            continue
        seeds: Options = {"count": [1], "order": get_args(Order)[:5], "descending": [False, True]}
        yield Proposal(remove_objects, pick, evidence, seeds, {"count": [2, 3]})
        seeds = {"link": LINKS[1:], "linked": [True, False]}
        yield Proposal(remove_objects, pick, evidence, seeds, {"target": diffs.targets(pick)})


def recolorings(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects that keep their cells but not their color."""

    def repainted(change: Change, figure: Figure) -> bool:
        return bool(figure.region & change.recolored) and not figure.region & change.erased

    evidence = "the {} change color"
    for pick in diffs.named(["foreground"], ("all", None)) if diffs.recolors else ():
        yield Proposal(color_objects, pick, evidence, {"color": ["reversed"]})
    for pick in diffs.picks(repainted, purity=0.2) if diffs.recolors else ():
        then: Options = {"color": diffs.inks, "target": diffs.targets(pick), "link": LINKS}
        parts = ["whole", "main", "accent"] if pick.view == "multicolor-8" else ["whole"]
        colors = [*diffs.new_colors, "target", "rarest", "accent", "reversed"]
        yield Proposal(color_objects, pick, evidence, {"color": colors, "part": parts}, then)
        yield Proposal(
            color_objects,
            pick,
            evidence,
            {"link": LINKS[1:], "target": diffs.targets(pick)[:2]},
            then,
        )
        yield from _ranked(diffs, pick)


def _ranked(diffs: Differences, pick: Selector) -> Iterator[Proposal]:
    """Propose the colors that the pair with most objects gives them in each order."""
    members = list(diffs.index(pick.view).members(pick))
    pairs = [at for at, _ in members]
    fullest = max(pairs, key=pairs.count)
    figures, after = [f for at, f in members if at == fullest], diffs.changes[fullest].after
    for order in get_args(Order)[:5] if len(figures) < 12 else ():
        ranks = sorted({(ORDERS[order](f), after.colors(f.region)[0]) for f in figures})
        colors = tuple(as_color(color) for _, color in ranks)
        if len(dict(ranks)) < len(ranks) or len(set(colors)) < 2:
            continue
        for descending, listed in enumerate((colors, colors[::-1])):
            period = next(n for n in range(1, 13) if listed[n:] == listed[:-n])
            if period <= 4:
                seeds: Options = {
                    "colors": [listed[:period]],
                    "order": [order],
                    "descending": [bool(descending)],
                }
                yield Proposal(color_objects, pick, f"the {{}} are colored by {order}", seeds)


def compositions(diffs: Differences) -> Iterator[Proposal]:
    """Propose small objects as the parts of an output of another size, or as a key to colors."""
    if diffs.changes:
        keys: list[Role] = [("multicolor", "largest"), ("smallest", None), ("all", "largest")]
        for pick in diffs.named(["multicolor-8"], *keys) if diffs.recolors > 0.5 else ():
            seeds: Options = {"layout": ["scheme", "legend"]}
            evidence = "colors change as the {} show"
            yield Proposal(compose_small_objects, pick, evidence, seeds, {"keep": [False]})
        return
    shrinks = all(len(p.output) * len(p.output[0]) <= 64 for p in diffs.puzzle.train)
    parts: list[Role] = [("all", None), ("all", "cells"), ("all", "largest")]
    for pick in diffs.named(OBJECT_VIEWS[:2], *parts):
        layouts = ["map", "assemble"] * shrinks + ["fractal"] * _squares_to_output(diffs, pick)
        yield Proposal(
            compose_small_objects, pick, "the {} add up to the output", {"layout": layouts}
        )


def _squares_to_output(diffs: Differences, pick: Selector) -> bool:
    """Return whether the objects' fractal has the first output's size. Drawing it takes long."""
    pair = diffs.puzzle.train[0]
    stage = stage_of(pair.input, pick.of, pick.but, pick.view, diffs.background)
    if not stage.acting:
        return False
    whole = Figure(stage.board, stage.acting)
    return (whole.height**2, whole.width**2) == get_shape(pair.output)
