"""Proposing object rules: for each promising stroke, the objects to which it applies."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from dsl.primitives.patches import to_indices
from reasoner.induction.board import union
from reasoner.induction.covering import Conjunction, FeatureTable
from reasoner.induction.objects import actions
from reasoner.induction.objects.population import Population, populations, segmentations
from reasoner.induction.objects.properties import condition_of, object_table
from reasoner.induction.objects.stamps import stamps
from reasoner.induction.objects.strokes import Painter, Stroke
from reasoner.induction.operators import operators
from reasoner.induction.rules import RULE_COST, Rule, doubt
from reasoner.induction.study import Comparison
from reasoner.induction.terms import OBJ, call
from reasoner.induction.writing import Step

MOST_STROKES = 120
BUSY = 40
"""With more objects than this in a grid, only the plainest actions are tried."""


class ObjectRules:
    """Rules of the form `for obj in objects: if condition: O = paint(O, drawing)`."""

    def __init__(self, study: Comparison, thorough: bool) -> None:
        self._study, self._breadth = study, 8 if thorough else 5
        found = populations(study, segmentations(study, thorough))
        self._repertoires = [_Repertoire(study, population, thorough) for population in found]

    def propose(self, above: tuple[Rule, ...], settled: int) -> list[Rule]:
        """Return rules that explain more cells, given the rules above and the cells they paint."""
        left = self._study.changed & ~settled
        options = [
            (merit, repertoire, stroke, wanted, forbidden)
            for repertoire in self._repertoires
            for merit, stroke, wanted, forbidden in repertoire.options(left, settled)
        ]
        options.sort(key=lambda option: -option[0])
        return [
            rule
            for _, repertoire, stroke, wanted, forbidden in options[: self._breadth]
            for rule in repertoire.rules(stroke, wanted, forbidden, above, left)
        ]


class _Repertoire:
    """The useful strokes of one population."""

    def __init__(self, study: Comparison, population: Population, thorough: bool) -> None:
        self._study, self._population, self._thorough = study, population, thorough
        self._strokes = sorted(self._all_strokes(), key=self._potential)[:MOST_STROKES]
        self._conjunctions: dict[tuple[int, int], list[Conjunction]] = {}

    def options(self, left: int, settled: int) -> Iterator[tuple[float, Stroke, int, int]]:
        """Yield strokes that help now: a merit, the objects they help for and those they spoil."""
        population, exposed = self._population, ~settled
        self._study.budget.spend(len(self._strokes) * (3 + len(population.members) // 3))
        seen = set()
        for stroke in self._strokes:
            wanted, forbidden, gained = 0, stroke.undefined, 0
            for place, (region, wrong) in enumerate(
                zip(stroke.regions, stroke.errors, strict=True)
            ):
                if wrong & exposed:
                    forbidden |= 1 << place
                elif region & left:
                    wanted |= 1 << place
                    gained |= region
            gained &= left
            if gained and (gained, wanted, forbidden) not in seen:
                seen.add((gained, wanted, forbidden))
                cost = RULE_COST + population.cost + stroke.cost + 2.5 * bool(forbidden)
                yield gained.bit_count() ** 2 / cost, stroke, wanted, forbidden

    def rules(
        self, stroke: Stroke, wanted: int, forbidden: int, above: Sequence[Rule], left: int
    ) -> Iterator[Rule]:
        """Yield rules that apply a stroke to many wanted objects and no forbidden one."""
        study, objects = self._study, self._population.objects
        known = any(rule.step.objects is objects for rule in above)
        overhead = RULE_COST + stroke.cost + (0 if known else self._population.cost)
        for found in self._choices(wanted, forbidden):
            regions = enumerate(stroke.regions)
            region = union(cells for place, cells in regions if found.members >> place & 1)
            cost = overhead + found.cost + doubt(study, region, region & left)
            yield Rule(Step(stroke.paint, objects, condition_of(found)), region, cost)

    def _choices(self, wanted: int, forbidden: int) -> list[Conjunction]:
        if not forbidden:
            return [Conjunction((), self._population.everyone, 0.0)]
        if (wanted, forbidden) not in self._conjunctions:
            found = self._table.conjunctions(wanted, forbidden, 4, 3, self._study.budget)
            self._conjunctions[wanted, forbidden] = found
        return self._conjunctions[wanted, forbidden]

    @cached_property
    def _table(self) -> FeatureTable:
        return object_table(self._population, self._thorough)

    def _potential(self, stroke: Stroke) -> float:
        pairs = zip(stroke.regions, stroke.errors, strict=True)
        gained = union(r & ~wrong for r, wrong in pairs if not wrong & self._study.stays_blank)
        return -(gained & self._study.changed).bit_count() / (RULE_COST + stroke.cost) ** 2

    def _all_strokes(self) -> Iterator[Stroke]:
        study, population = self._study, self._population
        others = actions.references(population) if self._thorough else []
        painter = Painter(study, population, [*study.paints, *actions.colors(population, others)])
        for shape in actions.own_shapes(population):
            yield from painter.drawn(shape)
        if population.crowd > BUSY:
            return
        yield from self._operated(painter)
        for drawing in self._drawings(painter):
            yield from painter.drawn(drawing)
        for other in others if study.changed & study.blank else ():
            for drawing in actions.related_drawings(other):
                yield from painter.drawn(drawing)

    def _operated(self, painter: Painter) -> Iterator[Stroke]:
        """Yield the strokes that operators make of each object, or of a part of it."""
        study = self._study
        starts = [OBJ, *(actions.anchors(self._population) if self._thorough else ())]
        for start in starts:
            parts = painter.footprints(start)
            for operator in operators(study, thorough=False):
                if not study.budget.spend(int(len(parts) * operator.work * study.pace / 2)):
                    return
                regions = [part and operator.apply(part) for part in parts]
                yield from painter.filled(partial(operator.write, start), regions)

    def _drawings(self, painter: Painter) -> Iterator:  # type: ignore[type-arg]
        study, population = self._study, self._population
        yield from actions.own_copies(population)
        if not study.changed & study.blank:
            return
        yield from stamps(study, population)
        parts = [(part or 0) & study.train for part in painter.footprints(call(to_indices, OBJ))]
        for offset, moved in actions.constant_moves():
            study.budget.spend(8 + len(parts) // 2)
            landed = (study.board.shift(part, offset) for part in parts)
            helped = union(cells for cells in landed if not cells & study.stays_blank)
            if 2 * study.board.spread(helped & study.changed) > study.pair_count:
                yield moved
        if self._thorough:
            yield from actions.rarer_drawings(population)
