"""Trying every action on one population, and keeping the strokes that could be of use."""

from collections.abc import Iterable, Iterator
from functools import partial

from dsl.geometry.bitboard import union
from reasoner.strategies.rules.cells.sources import ColorSource
from reasoner.strategies.rules.examples import AlignedExamples
from reasoner.strategies.rules.objects import actions
from reasoner.strategies.rules.objects.population import Population
from reasoner.strategies.rules.objects.stamps import stamps
from reasoner.strategies.rules.objects.strokes import ActionTester, PaintAction, overlapping
from reasoner.strategies.rules.objects.trimming import Shape, partial_sources
from reasoner.strategies.rules.operators import operators
from reasoner.strategies.rules.rules import RULE_COST
from reasoner.strategies.rules.terms import OBJ, Term

MOST_STROKES = 120
BUSY = 40
"""With more objects than this in a grid, only the plainest actions are tried."""


class ActionPool:
    """The useful strokes of one population, best first, and its sources for cell rules."""

    def __init__(self, examples: AlignedExamples, population: Population) -> None:
        self._study, self.population = examples, population
        self._agile = population.crowd <= BUSY and not population.is_ground
        self._colors = [*examples.paints, *actions.colors(population)]
        self._tester = ActionTester(examples, population, self._colors)
        self.strokes: list[PaintAction] = []
        self.sources: list[ColorSource] = []
        self._draw(ActionTester(examples, population, examples.paints, support=1), [actions.ITSELF])
        self._draw(self._tester, actions.own_shapes(population))

    def add_operations(self, thorough: bool) -> None:
        """Add the strokes that draw around an object, or move it, with no other object in view."""
        if self._agile:
            parts = actions.anchors(self.population) if thorough else ()
            self._operate(self._tester, [OBJ, *parts])
            self._draw(self._tester, self._copies(self._tester))

    def add_relations(self) -> None:
        """Add the strokes that take a color, a shape or a direction from another object."""
        examples, population = self._study, self.population
        if examples.budget.exhausted:
            return
        others = actions.references(population)
        drawings = [*actions.own_shapes(population), *actions.framing_shapes()]
        if self._agile:
            drawings += actions.rarer_drawings(population)
            drawings += [term for other in others for term in actions.related_drawings(other)]
        if not examples.changed & examples.blank:
            drawings = [term for term in drawings if actions.OUTWARD.isdisjoint(term.node.reads)]
        examples.budget.spend(len(drawings) * (40 + 8 * population.crowd) // 2)
        colors = [*self._colors, *actions.borrowed(population, others)]
        self._draw(ActionTester(examples, population, colors), drawings)

    def _draw(self, tester: ActionTester, drawings: Iterable[Term]) -> None:
        self._keep(stroke for drawing in drawings for stroke in tester.drawn(drawing))

    def _keep(self, strokes: Iterable[PaintAction]) -> None:
        fresh = list(strokes)
        fresh += [each for stroke in fresh for each in overlapping(self.population, stroke)]
        distinct = {(each.paint.key, each.objects): each for each in (*self.strokes, *fresh)}
        self.strokes = sorted(distinct.values(), key=self._potential, reverse=True)[:MOST_STROKES]

    def _potential(self, stroke: PaintAction) -> float:
        examples = self._study
        examples.budget.spend(2 + len(stroke.regions) // 4)
        return (stroke.hopeful(examples) & examples.changed).bit_count() / (
            RULE_COST + stroke.cost
        ) ** 2

    def _operate(self, tester: ActionTester, starts: Iterable[Term]) -> None:
        """Try what each operator makes of each object, or of a part of it."""
        examples = self._study
        shapes: list[Shape] = []
        for start in starts:
            parts = [] if examples.budget.exhausted else tester.footprints(start)
            for operator in operators(examples, thorough=False) if parts else ():
                if examples.budget.spend(int(len(parts) * operator.work * examples.pace / 2)):
                    regions = [part and operator.apply(part) for part in parts]
                    shapes.append((partial(operator.write, start), regions))
        self._keep(stroke for shape in shapes for stroke in tester.filled(*shape))
        self.sources = partial_sources(examples, self.population, shapes)

    def _copies(self, tester: ActionTester) -> Iterator[Term]:
        """Yield the flips and moves worth drawing, and any figure that objects have beside them."""
        examples = self._study
        yield from actions.own_copies(self.population)
        if not examples.changed & examples.blank or examples.budget.exhausted:
            return
        yield from stamps(examples, self.population)
        parts = [(part or 0) & examples.train for part in tester.footprints(OBJ)]
        for offset, moved in actions.constant_moves():
            examples.budget.spend(8 + len(parts) // 2)
            landed = (examples.board.shift(part, offset) for part in parts)
            helped = union(cells for cells in landed if not cells & examples.stays_blank)
            if examples.support(helped & examples.changed) >= min(2, examples.pair_count):
                yield moved
