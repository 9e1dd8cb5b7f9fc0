"""Trying every action on one population, and keeping the strokes that could be of use."""

from collections.abc import Iterable, Iterator
from functools import partial

from reasoner.induction.board import union
from reasoner.induction.cells.sources import Source
from reasoner.induction.objects import actions
from reasoner.induction.objects.population import Population
from reasoner.induction.objects.stamps import stamps
from reasoner.induction.objects.strokes import Painter, Stroke, overlapping
from reasoner.induction.objects.trimming import Shape, partial_sources
from reasoner.induction.operators import operators
from reasoner.induction.rules import RULE_COST
from reasoner.induction.study import Comparison
from reasoner.induction.terms import OBJ, Term

MOST_STROKES = 120
BUSY = 40
"""With more objects than this in a grid, only the plainest actions are tried."""


class Repertoire:
    """The useful strokes of one population, best first, and its sources for cell rules."""

    def __init__(self, study: Comparison, population: Population) -> None:
        self._study, self.population = study, population
        self._agile = population.crowd <= BUSY and not population.is_ground
        self._colors = [*study.paints, *actions.colors(population)]
        self._painter = Painter(study, population, self._colors)
        self.strokes: list[Stroke] = []
        self.sources: list[Source] = []
        self._draw(Painter(study, population, study.paints, support=1), [actions.ITSELF])
        self._draw(self._painter, actions.own_shapes(population))

    def add_operations(self, thorough: bool) -> None:
        """Add the strokes that draw around an object, or move it, with no other object in view."""
        if self._agile:
            parts = actions.anchors(self.population) if thorough else ()
            self._operate(self._painter, [OBJ, *parts])
            self._draw(self._painter, self._copies(self._painter))

    def add_relations(self) -> None:
        """Add the strokes that take a color, a shape or a direction from another object."""
        study, population = self._study, self.population
        if study.budget.exhausted:
            return
        others = actions.references(population)
        drawings = [*actions.own_shapes(population), *actions.framing_shapes()]
        if self._agile:
            drawings += actions.rarer_drawings(population)
            drawings += [term for other in others for term in actions.related_drawings(other)]
        if not study.changed & study.blank:
            drawings = [term for term in drawings if term.name not in actions.OUTWARD]
        study.budget.spend(len(drawings) * (40 + 8 * population.crowd) // 2)
        colors = [*self._colors, *actions.borrowed(population, others)]
        self._draw(Painter(study, population, colors), drawings)

    def _draw(self, painter: Painter, drawings: Iterable[Term]) -> None:
        self._keep(stroke for drawing in drawings for stroke in painter.drawn(drawing))

    def _keep(self, strokes: Iterable[Stroke]) -> None:
        fresh = list(strokes)
        fresh += [each for stroke in fresh for each in overlapping(self.population, stroke)]
        distinct = {(each.paint.text, each.objects): each for each in (*self.strokes, *fresh)}
        self.strokes = sorted(distinct.values(), key=self._potential, reverse=True)[:MOST_STROKES]

    def _potential(self, stroke: Stroke) -> float:
        study = self._study
        study.budget.spend(2 + len(stroke.regions) // 4)
        return (stroke.hopeful(study) & study.changed).bit_count() / (RULE_COST + stroke.cost) ** 2

    def _operate(self, painter: Painter, starts: Iterable[Term]) -> None:
        """Try what each operator makes of each object, or of a part of it."""
        study = self._study
        shapes: list[Shape] = []
        for start in starts:
            parts = [] if study.budget.exhausted else painter.footprints(start)
            for operator in operators(study, thorough=False) if parts else ():
                if study.budget.spend(int(len(parts) * operator.work * study.pace / 2)):
                    regions = [part and operator.apply(part) for part in parts]
                    shapes.append((partial(operator.write, start), regions))
        self._keep(stroke for shape in shapes for stroke in painter.filled(*shape))
        self.sources = partial_sources(study, self.population, shapes)

    def _copies(self, painter: Painter) -> Iterator[Term]:
        """Yield the flips and moves worth drawing, and any figure that objects have beside them."""
        study = self._study
        yield from actions.own_copies(self.population)
        if not study.changed & study.blank or study.budget.exhausted:
            return
        yield from stamps(study, self.population)
        parts = [(part or 0) & study.train for part in painter.footprints(OBJ)]
        for offset, moved in actions.constant_moves():
            study.budget.spend(8 + len(parts) // 2)
            landed = (study.board.shift(part, offset) for part in parts)
            helped = union(cells for cells in landed if not cells & study.stays_blank)
            if study.support(helped & study.changed) >= min(2, study.pair_count):
                yield moved
