"""Strokes: what one action would paint for each object, and how much of that is right."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from dsl.extensions.selection import box_area
from dsl.geometry.bitboard import union
from dsl.primitives.argument_types import is_object
from dsl.primitives.containers import size
from dsl.primitives.painting import fill, paint_onto_grid
from dsl.primitives.patches import to_indices, uppermost
from reasoner.strategies.rules.examples import AlignedExamples
from reasoner.strategies.rules.objects.population import Member, Population
from reasoner.strategies.rules.terms import (
    CANVAS,
    OBJ,
    Term,
    call,
    infix,
    ordered_by,
    without_indices,
)

UNDER_COST = 0.4
SCOUTED_PAIRS = 2
ORDERS = (call(size, OBJ), call(box_area, OBJ, cost=1.2), call(uppermost, OBJ, cost=1.5))


@dataclass(frozen=True)
class PaintAction:
    """An action, and for each member the cells it paints and those of them that it gets wrong.

    `undefined` is the set of members that the action cannot be applied to. A stroke that is right
    only if all objects are painted in some order has the term for that order in `objects`.
    """

    paint: Term
    regions: Sequence[int]
    errors: Sequence[int]
    undefined: int
    cost: float
    objects: Term | None = None

    def hopeful(self, examples: AlignedExamples) -> int:
        """Return the cells painted right, leaving out objects that spoil a blank which stays."""
        both = zip(self.regions, self.errors, strict=True)
        return union(region & ~wrong for region, wrong in both if not wrong & examples.stays_blank)


def overlapping(population: Population, stroke: PaintAction) -> Iterator[PaintAction]:
    """Yield the stroke in each order in which later objects paint over all its errors."""
    wrong = union(stroke.errors)
    right = union(r & ~error for r, error in zip(stroke.regions, stroke.errors, strict=True))
    if not wrong or wrong & ~right or stroke.undefined:
        return
    for key, reverse in product(ORDERS, (False, True)):
        values, exposed = population.values(key), 0
        for place in sorted(range(len(values)), key=values.__getitem__, reverse=reverse):
            exposed = exposed & ~stroke.regions[place] | stroke.errors[place]
        if not exposed:
            order = ordered_by(key, population.objects, reverse)
            yield replace(
                stroke, errors=[0] * len(values), cost=stroke.cost + key.cost, objects=order
            )


class ActionTester:
    """Tries drawings on a population, and keeps those that help in `support` pairs or more."""

    def __init__(
        self,
        examples: AlignedExamples,
        population: Population,
        colors: Sequence[Term],
        support: int = 2,
    ) -> None:
        self._study, self._population, self._members = examples, population, population.members
        self._colors = colors
        changing = [n for n, pair in enumerate(examples.pairs) if pair & examples.changed]
        self._support = min(support, len(changing))
        changing.sort(key=lambda number: population.grids[number].bit_count())
        self._scouts = [m for m in self._members if m.grid in changing[:SCOUTED_PAIRS]]
        self._seen: dict[tuple[int | None, ...], float] = {}

    def footprints(self, patch: Term) -> list[int | None]:
        """Return the cells of a patch for each member, or `None` where it has no value."""
        return [self._footprint(member, patch) for member in self._members]

    def drawn(self, patch: Term) -> Iterator[PaintAction]:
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

    def filled(
        self, shape: Callable[[], Term], regions: Sequence[int | None]
    ) -> Iterator[PaintAction]:
        """Yield the strokes that fill these regions, wholly or only where the input is blank."""
        examples = self._study
        examples.budget.spend(2 + len(regions) // 3)
        hopeful = [
            (place, region & examples.changed)
            for place, region in enumerate(regions)
            if region and region & examples.changed and not region & examples.stays_blank
        ]
        if len({self._members[place].grid for place, _ in hopeful}) < self._support:
            return
        term = shape()
        under = [region and region & examples.blank for region in regions]
        on_blank = infix(term, "&", examples.blank_cells).costing(term.cost + UNDER_COST)
        for cells, covered in ((term, tuple(regions)), (on_blank, tuple(under))):
            if self._seen.get(covered, math.inf) > cells.cost:
                self._seen[covered] = cells.cost
                yield from self._colored(cells, covered, hopeful)

    def _colored(
        self, cells: Term, regions: Sequence[int | None], hopeful: Sequence[tuple[int, int]]
    ) -> Iterator[PaintAction]:
        examples = self._study
        examples.budget.spend(20 + len(self._inks) * (2 + len(hopeful) // 3))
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
                    (r or 0) & examples.train & ~(g or 0)
                    for r, g in zip(painted, goals, strict=True)
                ]
                patch = without_indices(cells).costing(cells.cost)
                paint = call(fill, CANVAS, color, patch, cost=0)
                yield from self._kept(paint, painted, errors)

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
    ) -> Iterator[PaintAction]:
        examples = self._study
        examples.budget.spend(15 + len(regions))
        undefined = self._population.subset(region is None for region in regions)
        stroke = PaintAction(
            paint, [region or 0 for region in regions], errors, undefined, paint.cost
        )
        if examples.support(stroke.hopeful(examples) & examples.changed) >= self._support:
            yield stroke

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
