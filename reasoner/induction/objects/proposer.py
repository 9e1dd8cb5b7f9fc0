"""Proposing object rules: for each promising stroke, the objects to which it applies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from dsl.extensions.objects import union_all
from dsl.primitives.patches import to_indices
from reasoner.induction.board import union
from reasoner.induction.cells.sources import Source
from reasoner.induction.covering import Conjunction, Feature, FeatureTable
from reasoner.induction.objects import actions
from reasoner.induction.objects.population import Population, populations, segmentations
from reasoner.induction.objects.properties import condition_of, object_table
from reasoner.induction.objects.stamps import stamps
from reasoner.induction.objects.strokes import Painter, Stroke
from reasoner.induction.objects.trimming import Shape, partial_sources
from reasoner.induction.operators import operators
from reasoner.induction.rules import LANDMARK_COST, RULE_COST, Rule, limited
from reasoner.induction.study import Comparison
from reasoner.induction.terms import OBJ, Term, call, each, those
from reasoner.induction.writing import Step

MOST_STROKES = 120
REPEAT_COST = 0.7
"""What a condition costs when a rule above has it too, as in moving: draw there, erase here."""
BUSY = 40
"""With more objects than this in a grid, only the plainest actions are tried."""


class ObjectRules:
    """Rules of the form `for obj in objects: if condition: O = paint(O, drawing)`."""

    def __init__(self, study: Comparison, thorough: bool) -> None:
        self._study, self._breadth = study, 8 if thorough else 5
        self._repertoires: list[_Repertoire] = []
        with limited(study.budget, 0.5 if thorough else 1):
            for population in populations(study, segmentations(study, thorough)):
                self._repertoires.append(_Repertoire(study, population, thorough))
        for done, repertoire in enumerate(self._repertoires if thorough else ()):
            with limited(study.budget, 2 / (len(self._repertoires) - done + 1)):
                repertoire.add_relations()
        self.sources = [source for one in self._repertoires for source in one.sources]
        """Shapes in each object's own color that are right in part, for cell rules to trim."""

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
            for rule in repertoire.rules(stroke, wanted, forbidden, above)
        ]


class _Repertoire:
    """The useful strokes of one population."""

    def __init__(self, study: Comparison, population: Population, thorough: bool) -> None:
        self._study, self._population, self._thorough = study, population, thorough
        self._operators = operators(study, thorough=False)
        self._conjunctions: dict[tuple[int, int], list[Conjunction]] = {}
        self._painter = Painter(study, population, [*study.paints, *actions.colors(population)])
        self._conditions: dict[Term, Conjunction] = {}
        self.sources: list[Source] = []
        self._strokes = sorted(self._own_strokes(), key=self._potential)[:MOST_STROKES]

    def add_relations(self) -> None:
        """Add the strokes that take a color, a shape or a direction from another object."""
        study, population = self._study, self._population
        others = actions.references(population)
        colors = [*study.paints, *actions.colors(population), *actions.borrowed(population, others)]
        self._painter = painter = Painter(study, population, colors)
        drawings = [*actions.own_shapes(population), *actions.framing_shapes()]
        if population.crowd <= BUSY and not population.is_ground:
            drawings += actions.rarer_drawings(population)
            drawings += [one for other in others for one in actions.related_drawings(other)]
        if not study.changed & study.blank:
            drawings = [drawing for drawing in drawings if drawing.name not in actions.OUTWARD]
        strokes = (stroke for drawing in drawings for stroke in painter.drawn(drawing))
        self._strokes = sorted((*self._strokes, *strokes), key=self._potential)[:MOST_STROKES]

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
        self, stroke: Stroke, wanted: int, forbidden: int, above: Sequence[Rule]
    ) -> Iterator[Rule]:
        """Yield rules that apply a stroke to many wanted objects and no forbidden one."""
        objects = self._population.objects
        earlier = [rule.step for rule in above if rule.step.objects is objects]
        overhead = RULE_COST + stroke.cost + (0 if earlier else self._population.cost)
        repeats = [self._conditions[step.condition] for step in earlier if step.condition]
        repeats = [replace(one, cost=REPEAT_COST) for one in repeats]
        for found in (*repeats, *self._choices(wanted, forbidden)):
            if found.members & wanted and not found.members & forbidden:
                regions = enumerate(stroke.regions)
                region = union(cells for place, cells in regions if found.members >> place & 1)
                step = Step(stroke.paint, objects, condition_of(found))
                if step.condition:
                    self._conditions[step.condition] = found
                yield Rule(step, region, overhead + found.cost, _landmark(step, region))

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

    def _own_strokes(self) -> Iterator[Stroke]:
        """Yield the strokes that need no other object."""
        population, painter = self._population, self._painter
        for shape in actions.own_shapes(population):
            yield from painter.drawn(shape)
        if population.crowd <= BUSY and not population.is_ground:
            yield from self._operated()
            for drawing in self._copies():
                yield from painter.drawn(drawing)

    def _operated(self) -> Iterator[Stroke]:
        """Yield the strokes that operators make of each object, or of a part of it."""
        study, painter = self._study, self._painter
        shapes: list[Shape] = []
        for start in (OBJ, *(actions.anchors(self._population) if self._thorough else ())):
            parts = painter.footprints(start)
            for operator in self._operators:
                if study.budget.spend(int(len(parts) * operator.work * study.pace / 2)):
                    regions = [part and operator.apply(part) for part in parts]
                    shapes.append((partial(operator.write, start), regions))
                    yield from painter.filled(*shapes[-1])
        self.sources = partial_sources(study, self._population, shapes)

    def _copies(self) -> Iterator[Term]:
        study, population = self._study, self._population
        yield from actions.own_copies(population)
        if not study.changed & study.blank:
            return
        yield from stamps(study, population)
        parts = [(part or 0) & study.train for part in self._painter.footprints(OBJ)]
        for offset, moved in actions.constant_moves():
            study.budget.spend(8 + len(parts) // 2)
            landed = (study.board.shift(part, offset) for part in parts)
            helped = union(cells for cells in landed if not cells & study.stays_blank)
            if study.support(helped & study.changed) >= min(2, study.pair_count):
                yield moved


def _landmark(step: Step, region: int) -> Feature:
    """Return the cells that an object rule paints, as a feature."""
    assert step.objects is not None
    chosen = those(step.condition, step.objects, "chosen") if step.condition else step.objects
    drawn = call(union_all, each(step.paint.arguments[-1], chosen))
    return Feature(call(to_indices, drawn, name="painted").costing(LANDMARK_COST + 0.5), region)
