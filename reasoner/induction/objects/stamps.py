"""Learning a small figure that is drawn in the same place beside every object of a kind."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from dsl.primitives.patches import shift_by_vector, upper_left_corner
from dsl.types import Location
from reasoner.induction.board import union
from reasoner.induction.objects.population import Population
from reasoner.induction.objects.properties import OWN_COLOR
from reasoner.induction.study import Comparison
from reasoner.induction.terms import OBJ, Term, call, literal

CORNER = call(upper_left_corner, OBJ, cost=0)
REACH = range(-4, 6)
FEWEST_SIGHTINGS = 3
LARGEST_STAMP = 25


def stamps(study: Comparison, population: Population) -> Iterator[Term]:
    """Yield terms for figures that all the objects, or all of one color, have beside them."""
    corners: dict[int, int] = defaultdict(int)
    placed = zip(population.values(OWN_COLOR), population.values(CORNER), strict=True)
    for member, (color, corner) in zip(population.members, placed, strict=True):
        corners[color] |= study.board.bits(member.grid, [corner]) & study.train
    kinds = [{color: cells} for color, cells in corners.items()] + [corners] * (len(corners) > 1)
    figures = {figure for kind in kinds for figure in _figures(study, kind)}
    for figure in sorted(figures, key=sorted):
        if 1 < len(figure) <= LARGEST_STAMP:
            offsets = literal(figure, cost=2.5 + len(figure) / 2.5).named("figure")
            yield call(shift_by_vector, offsets, CORNER, cost=0)


def _figures(study: Comparison, corners: dict[int, int]) -> Iterator[frozenset[Location]]:
    """Yield, for each color and for the object's own, the offsets at which blanks turn to it."""
    board, anchors = study.board, union(corners.values())
    if anchors.bit_count() < FEWEST_SIGHTINGS:
        return
    study.budget.spend(int(150 * study.pace))
    figures: dict[int | None, set[Location]] = defaultdict(set)
    for step in product(REACH, REACH):
        landed = board.shift(anchors, step) & study.blank
        if landed & study.stays_blank or study.support(landed) < min(2, study.pair_count):
            continue
        for color, plane in enumerate(study.goal_planes):
            if not landed & ~plane:
                figures[color].add(step)
        own = (board.shift(cells, step) & ~study.goal_planes[c] for c, cells in corners.items())
        if not landed & union(own):
            figures[None].add(step)
    yield from map(frozenset, figures.values())
