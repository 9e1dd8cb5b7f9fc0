"""Strokes: what one action would paint for each object, and how much of that is right."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from dsl.primitives.kinds import is_object
from dsl.primitives.painting import fill, paint_onto_grid
from dsl.primitives.patches import to_indices
from reasoner.induction.board import union
from reasoner.induction.objects.population import Member, Population
from reasoner.induction.study import Comparison
from reasoner.induction.terms import CANVAS, Term, call, infix

UNDER_COST = 0.4
SCOUTED_PAIRS = 2


@dataclass(frozen=True)
class Stroke:
    """An action, and for each member the cells it paints and those of them that it gets wrong.

    `undefined` is the set of members that the action cannot be applied to.
    """

    paint: Term
    regions: Sequence[int]
    errors: Sequence[int]
    undefined: int
    cost: float


class Painter:
    """Tries drawings on a population, and keeps those that help in two pairs or more."""

    def __init__(self, study: Comparison, population: Population, colors: Sequence[Term]) -> None:
        self._study, self._population, self._members = study, population, population.members
        self._colors = colors
        changing = [n for n, pair in enumerate(study.pairs) if pair & study.changed]
        self._support = min(2, len(changing))
        changing.sort(key=lambda number: population.grids[number].bit_count())
        self._scouts = [m for m in self._members if m.grid in changing[:SCOUTED_PAIRS]]
        self._seen: dict[tuple[int | None, ...], float] = {}

    def footprints(self, patch: Term) -> list[int | None]:
        """Return the cells of a patch for each member, or `None` where it has no value."""
        return [self._footprint(member, patch) for member in self._members]

    def drawn(self, patch: Term) -> Iterator[Stroke]:
        """Yield the strokes of a term for an object or for locations."""
        if self._study.budget.exhausted or not any(self._may_help(m, patch) for m in self._scouts):
            return
        regions = self.footprints(patch)
        if any(is_object(member.scope[patch] or ()) for member in self._members):
            errors = [self._miscolored(member, patch) for member in self._members]
            paint = call(paint_onto_grid, CANVAS, patch, cost=0)
            yield from self._kept(paint, regions, errors)
            patch = call(to_indices, patch, cost=0.3)
        yield from self.filled(lambda: patch, regions)

    def filled(self, shape: Callable[[], Term], regions: Sequence[int | None]) -> Iterator[Stroke]:
        """Yield the strokes that fill these regions, wholly or only where the input is blank."""
        study = self._study
        study.budget.spend(2 + len(regions) // 3)
        hopeful = [
            (place, region & study.changed)
            for place, region in enumerate(regions)
            if region and region & study.changed and not region & study.stays_blank
        ]
        if len({self._members[place].grid for place, _ in hopeful}) < self._support:
            return
        term = shape()
        under = [region and region & study.blank for region in regions]
        variants = [(term, regions), (infix(term, "&", study.blank_cells), under)]
        for (cells, covered), cost in zip(
            variants, (term.cost, term.cost + UNDER_COST), strict=True
        ):
            if self._seen.get(key := tuple(covered), cost + 1) > cost:
                self._seen[key] = cost
                yield from self._colored(cells.costing(cost), covered, hopeful)

    def _colored(
        self, cells: Term, regions: Sequence[int | None], hopeful: Sequence[tuple[int, int]]
    ) -> Iterator[Stroke]:
        study = self._study
        study.budget.spend(20 + len(self._inks) * (2 + len(hopeful) // 3))
        for color, goals in self._inks:
            helped = {
                self._members[place].grid
                for place, changed in hopeful
                if 2 * (changed & (goals[place] or 0)).bit_count() >= changed.bit_count()
            }
            if len(helped) >= self._support:
                pairs = zip(regions, goals, strict=True)
                painted = [None if goal is None else region for region, goal in pairs]
                errors = [
                    (r or 0) & study.train & ~(g or 0) for r, g in zip(painted, goals, strict=True)
                ]
                yield from self._kept(call(fill, CANVAS, color, cells, cost=0), painted, errors)

    @cached_property
    def _inks(self) -> list[tuple[Term, list[int | None]]]:
        """Each distinct color term, with the cells whose goal is its color for each member."""
        inks: dict[tuple[int | None, ...], Term] = {}
        for color in sorted(self._colors, key=lambda color: color.cost):
            inks.setdefault(tuple(self._population.values(color)), color)
        planes = self._study.goal_planes
        return [
            (color, [None if value is None else planes[value] for value in values])
            for values, color in inks.items()
        ]

    def _kept(
        self, paint: Term, regions: Sequence[int | None], errors: Sequence[int]
    ) -> Iterator[Stroke]:
        study, painted = self._study, [region or 0 for region in regions]
        study.budget.spend(15 + len(regions))
        gained = union(
            region & ~wrong
            for region, wrong in zip(painted, errors, strict=True)
            if not wrong & study.stays_blank
        )
        if study.support(gained & study.changed) >= self._support:
            undefined = self._population.subset(region is None for region in regions)
            yield Stroke(paint, painted, errors, undefined, paint.cost)

    def _may_help(self, member: Member, patch: Term) -> bool:
        """Return whether a patch covers some changed cell, and spoils no blank that stays."""
        region = self._footprint(member, patch) or 0
        if not region & self._study.changed:
            return False
        spoilt = self._miscolored(member, patch) if is_object(member.scope[patch]) else region
        return not spoilt & region & self._study.stays_blank

    def _footprint(self, member: Member, patch: Term) -> int | None:
        known = patch in member.scope
        value = member.scope[patch]
        self._study.budget.spend(2 if known else 25 + len(member.obj) + len(value or ()) // 2)
        return None if value is None else self._study.footprint(member.grid, value)

    def _miscolored(self, member: Member, patch: Term) -> int:
        """Return the cells of an object that differ from the output."""
        if member.grid >= self._study.pair_count:
            return 0
        goal = self._study.puzzle.train[member.grid].output
        height, width = len(goal), len(goal[0])
        wrong = (
            (row, column)
            for color, (row, column) in member.scope[patch] or ()
            if 0 <= row < height and 0 <= column < width and goal[row][column] != color
        )
        return self._study.board.bits(member.grid, wrong)
