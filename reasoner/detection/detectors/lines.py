"""Detectors of what is drawn in lines: fills, rays, bridges and cones."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import get_args

from dsl.geometry.directions import ALL_DIRECTIONS, ORTHOGONALS, scaled
from dsl.patterns.connect_bridges import Span, connect_bridges
from dsl.patterns.diagonal_fill import Diagonal, diagonal_fill
from dsl.patterns.horizontal_fill import horizontal_fill
from dsl.patterns.ray_cast import ray_cast
from dsl.patterns.scatter_fill import scatter_fill
from dsl.patterns.support.beams import Source, Turn, start_of
from dsl.patterns.support.figure import Figure
from dsl.patterns.support.heading import COMPASS, Bearing, Heading, directions
from dsl.patterns.support.stage import Stage
from dsl.patterns.vertical_fill import vertical_fill
from dsl.types import Grid, Vector
from reasoner.detection.change import Change
from reasoner.detection.differences import OBJECT_VIEWS, Differences
from reasoner.detection.proposal import Options, Proposal
from reasoner.detection.selectors import Selector

BEARINGS: tuple[Heading, ...] = get_args(Bearing)
SOURCES: tuple[Source, ...] = get_args(Source)


def horizontal_fills(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects whose rows change from their sides on."""
    return _fills(diffs, horizontal_fill, ("horizontal", "left", "right"))


def vertical_fills(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects whose columns change from their ends on."""
    return _fills(diffs, vertical_fill, ("vertical", "up", "down"))


def diagonal_fills(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects from whose corners changed cells lead away."""
    for pick in _emitters(diffs):
        if headings := lit_headings(diffs, pick, "tip", get_args(Diagonal)):
            seeds: Options = {"direction": headings, "stop": ["object"]}
            then: Options = {
                "color": diffs.inks,
                "bounce": [True],
                "take_color": [True],
                "source": SOURCES,
            }
            yield Proposal(diagonal_fill, pick, "diagonals leave the {}", seeds, then)


def rays(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects from which changed cells lead away, in fixed ways or their own."""
    for pick in _emitters(diffs):
        then: Options = {
            **_beam_options(diffs),
            "turn": get_args(Turn),
            "second_color": ["background", *diffs.new_colors[:2], "accent"],
            "crossing_color": diffs.new_colors,
            "take_color": [True],
        }
        shapely = any(figure.size > 1 for _, figure in diffs.samples(pick))
        for source in SOURCES if shapely else SOURCES[:1]:
            if headings := lit_headings(diffs, pick, source, (*COMPASS, *BEARINGS)):
                seeds: Options = {"direction": headings, "source": [source], **_cautious(diffs)}
                yield Proposal(ray_cast, pick, "lines of changed cells leave the {}", seeds, then)
                if source == "whole":
                    short = {**seeds, "length": [2], "direction": headings[:1]}
                    yield Proposal(ray_cast, pick, "short lines leave the {}", short, then)
        targets = diffs.targets(pick)
        seeds = {"direction": ["toward", "away"], "target": targets[:3], **_cautious(diffs)}
        then = {**then, "target": targets, "link": ["in line", "same color", "touching"]}
        yield Proposal(ray_cast, pick, "lines run from the {} to or from others", seeds, then)


def cones(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects beside which an area changes, not just a line."""
    if not any(
        change.before.interior(change.added | change.before.solid) for change in diffs.changes
    ):
        return
    then: Options = {
        "color": diffs.inks,
        "second_color": ["own", *diffs.new_colors],
        "border_color": diffs.new_colors,
        "stair": [(2, 1), (1, 2)],
        "stop": ["object"],
        "take_color": [True],
    }
    for pick in list(_emitters(diffs))[:2]:
        seeds: Options = {
            "direction": ["up", "down", "left", "right", "opening", "tip"],
            "source": ["tip", "back"],
            "second_color": diffs.new_colors[:2] if len(diffs.new_colors) > 1 else [None],
        }
        yield Proposal(scatter_fill, pick, "a widening area changes beside the {}", seeds, then)


def bridges(diffs: Differences) -> Iterator[Proposal]:
    """Propose objects that face each other across changed cells."""
    if not diffs.adds:
        return
    then: Options = {
        "color": diffs.inks,
        "span": get_args(Span),
        "middle_color": diffs.new_colors,
        "path": ["all", "horizontal", "vertical"],
        "blocked": [True],
        "over": [True],
        "reach": [1, 2, 3],
    }

    def faces(change: Change, figure: Figure) -> bool:
        board = change.before
        lines = (board.sweep(figure.region, step, board.empty) for step in ORTHOGONALS)
        return change.touches(figure) or any(line & change.added for line in lines)

    evidence = "changed cells lie between the {} and others"
    straight = ["horizontal", "vertical", "diagonal"]
    for pick in diffs.named(["single-color-4"], ("all", "commonest color")):
        yield Proposal(connect_bridges, pick, evidence, {"path": ["orthogonal", "diagonal"]}, then)
    for pick in diffs.picks(faces, ("single-color-4", "multicolor-8")):
        seeds: Options = {"path": [*straight, "box", "row first"], "blocked": [True]}
        yield Proposal(connect_bridges, pick, evidence, seeds, then)
        seeds = {"span": ["middle", "inset"], "target": [None, "all"], "blocked": [True]}
        yield Proposal(connect_bridges, pick, evidence, seeds, then)
        yield Proposal(connect_bridges, pick, evidence, {"reach": [1], "path": straight[:2]}, then)
        for target in ("all", *diffs.targets(pick)[1:4]):
            paths = ["orthogonal", "diagonal", "row first", "column first"]
            seeds = {"target": [target], "path": paths, "blocked": [True]}
            yield Proposal(connect_bridges, pick, evidence, seeds, then)


def lit_headings(
    diffs: Differences, pick: Selector, source: Source, headings: Sequence[Heading]
) -> list[Heading]:
    """Return the widest headings along which the first cells beyond a pick's objects changed."""
    samples = diffs.samples(pick)
    diffs.budget.spend(len(samples) * (10 + 2 * len(headings)))
    lit: dict[tuple[frozenset[Vector], ...], Heading] = {}
    states = [_lit_steps(change, figure, source) for change, figure in samples]
    for heading in headings if any(bright for bright, _ in states) else ():
        ways = tuple(_ways(figure, heading) for _, figure in samples)
        right = sum(len(way & bright) for way, (bright, _) in zip(ways, states, strict=True))
        wrong = sum(len(way & dark) for way, (_, dark) in zip(ways, states, strict=True))
        if right > 4 * wrong:
            lit.setdefault(ways, heading)
    return [lit[ways] for ways in sorted(lit, key=lambda ways: -sum(map(len, ways)))[:4]]


@lru_cache(maxsize=1024)
def _ways(figure: Figure, heading: Heading) -> frozenset[Vector]:
    return frozenset(directions(Stage(figure.board, (), ()), figure, heading))


@lru_cache(maxsize=512)
def _lit_steps(change: Change, figure: Figure, source: Source) -> tuple[set[Vector], set[Vector]]:
    """Return the steps along which a beam's first cells changed, and those where they did not."""
    board = change.before
    bright: set[Vector] = set()
    dark: set[Vector] = set()
    for step in ALL_DIRECTIONS:
        start = start_of(figure, source, step)
        inside = start | board.sweep(start, step, figure.region)
        first = board.shift(inside, step) & ~figure.region
        second = board.shift(inside, scaled(step, 2)) & ~figure.region
        if any(cells and not cells & ~change.changed for cells in (first, second)):
            bright.add(step)
        elif first & board.empty & ~change.changed:
            dark.add(step)
    return bright, dark


@lru_cache(maxsize=4)
def _emitters(diffs: Differences) -> tuple[Selector, ...]:
    if not diffs.adds + diffs.recolors or diffs.erases > 0.3:
        return ()
    spreading = list(diffs.picks(Change.spreads, OBJECT_VIEWS[:1], most=1))[:1]
    roles = diffs.named(OBJECT_VIEWS[::2], ("all", None), ("cells", None))
    return tuple(dict.fromkeys((*spreading, *diffs.picks(Change.touches), *roles)))


def _cautious(diffs: Differences) -> Options:
    return {"stop": ["object"]} if diffs.adds else {"over": [True]}


def _beam_options(diffs: Differences) -> Options:
    return {
        "color": diffs.inks,
        "stop": ["edge", *diffs.shared_colors[:3]],
        "length": [None, 1, 2, 3, "size", "height", "width"],
        "over": [True] if diffs.recolors else [],
        "source": SOURCES,
    }


def _fills(
    diffs: Differences, operator: Callable[..., Grid], sides: Sequence[Heading]
) -> Iterator[Proposal]:
    for pick in _emitters(diffs):
        for side in lit_headings(diffs, pick, "whole", sides)[:1]:
            seeds: Options = {"side": ["both" if side == sides[0] else side], **_cautious(diffs)}
            evidence = f"changed cells continue the {{}} ({side})"
            yield Proposal(operator, pick, evidence, seeds, _beam_options(diffs))
