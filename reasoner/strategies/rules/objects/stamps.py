"""Learning a small figure that is drawn in the same place beside every object of a kind."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from dsl.geometry.bitboard import union
from dsl.primitives.patches import shift_by_vector, upper_left_corner
from dsl.types import Location
from reasoner.strategies.rules.examples import AlignedExamples
from reasoner.strategies.rules.objects.population import Population
from reasoner.strategies.rules.objects.properties import OWN_COLOR
from reasoner.strategies.rules.terms import OBJ, Term, call, literal

CORNER = call(upper_left_corner, OBJ, cost=0)
REACH = range(-4, 6)
FEWEST_SIGHTINGS = 3
LARGEST_STAMP = 25


def stamps(examples: AlignedExamples, population: Population) -> Iterator[Term]:
    """Yield terms for figures that all the objects, or all of one color, have beside them."""
    corners: dict[int, int] = defaultdict(int)
    placed = zip(population.values(OWN_COLOR), population.values(CORNER), strict=True)
    for member, (color, corner) in zip(population.members, placed, strict=True):
        corners[color] |= examples.board.bits(member.grid, [corner]) & examples.train
    kinds = [{color: cells} for color, cells in corners.items()] + [corners] * (len(corners) > 1)
    figures = {figure for kind in kinds for figure in _figures(examples, kind)}
    for figure in sorted(figures, key=sorted):
        if 1 < len(figure) <= LARGEST_STAMP:
            offsets = literal(figure, cost=2.5 + len(figure) / 2.5)
            yield call(shift_by_vector, offsets, CORNER, cost=0)


def _figures(examples: AlignedExamples, corners: dict[int, int]) -> Iterator[frozenset[Location]]:
    """Yield, for each color and for the object's own, the offsets at which blanks turn to it."""
    board, anchors = examples.board, union(corners.values())
    if anchors.bit_count() < FEWEST_SIGHTINGS:
        return
    examples.budget.spend(int(150 * examples.pace))
    figures: dict[int | None, set[Location]] = defaultdict(set)
    for step in product(REACH, REACH):
        landed = board.shift(anchors, step) & examples.blank
        if landed & examples.stays_blank or examples.support(landed) < min(2, examples.pair_count):
            continue
        for color, plane in enumerate(examples.goal_planes):
            if not landed & ~plane:
                figures[color].add(step)
        own = (board.shift(cells, step) & ~examples.goal_planes[c] for c, cells in corners.items())
        if not landed & union(own):
            figures[None].add(step)
    yield from map(frozenset, figures.values())
