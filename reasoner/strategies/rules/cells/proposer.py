"""Proposing cell rules: for each promising source of color, the cells where it is right."""

import math
from collections.abc import Iterable, Sequence

from reasoner.strategies.rules.cells.features import EVERYWHERE, cell_features, derived
from reasoner.strategies.rules.cells.sources import ColorSource, color_sources
from reasoner.strategies.rules.covering import Conjunction, Feature, FeatureTable, Literal, distinct
from reasoner.strategies.rules.examples import AlignedExamples
from reasoner.strategies.rules.operators import operators
from reasoner.strategies.rules.rules import LANDMARK_COST, RULE_COST, Rule, limited
from reasoner.strategies.rules.terms import Term, infix
from reasoner.strategies.rules.writing import Step


class CellRules:
    """Rules of the form `fill(O, color, a & b - c)`."""

    def __init__(self, examples: AlignedExamples, thorough: bool) -> None:
        self._study = examples
        self._breadth = 5 if thorough else 3
        self._operators = operators(examples, thorough)
        with limited(examples.budget, 0.35):
            self._sources, comparisons = color_sources(examples, thorough)
        features = [*cell_features(examples, self._operators, thorough), *comparisons]
        self._table = FeatureTable(
            distinct(features), examples.board.everything, examples.pairs, examples.views
        )

    def adopt(self, sources: Iterable[ColorSource]) -> None:
        """Take on more sources of color."""
        self._sources.extend(sources)

    def propose(self, above: tuple[Rule, ...], settled: int) -> list[Rule]:
        """Return rules that explain more cells, given the rules above and the cells they paint."""
        examples = self._study
        left = examples.changed & ~settled
        table = self._table.extended(self._near_landmarks(above))
        rules = []
        for source in self._promising(left):
            reach = source.reach.members if source.reach else examples.board.everything
            wrong = reach & examples.train & ~source.right & ~settled
            overhead = RULE_COST + source.cost
            found = table.conjunctions(
                source.right & left, wrong, overhead, self._breadth, examples.budget
            )
            rules += [self._rule(source, each, reach & each.members) for each in found]
        return rules

    def _promising(self, left: int) -> list[ColorSource]:
        """Return the sources that could explain most, passing over those that add nothing."""

        def promise(source: ColorSource) -> float:
            reach = source.reach.members if source.reach else self._study.board.everything
            errors = (reach & self._study.train & ~source.right).bit_count()
            narrowing = math.log2(1 + errors / (left.bit_count()))
            return (source.right & left).bit_count() / (RULE_COST + 3 + source.cost + narrowing)

        chosen: list[ColorSource] = []
        for source in sorted(self._sources, key=promise, reverse=True):
            useful = source.right & left
            rivals = [other for other in chosen if useful == other.right & left]
            if useful and len(rivals) < 2 and len(chosen) <= self._breadth:
                chosen.append(source)
        return chosen

    def _near_landmarks(self, above: Sequence[Rule]) -> list[Feature]:
        """Return features of where the latest cell rule paints, which is already paid for."""
        landmark = next((rule.landmark for rule in reversed(above) if rule.landmark), None)
        return derived(self._study, landmark, self._operators) if landmark else []

    def _rule(self, source: ColorSource, found: Conjunction, region: int) -> Rule:
        cost = RULE_COST + source.cost + found.cost
        if source.objects is not None:
            return Rule(
                Step(source.paint(_intersection(found.literals)), source.objects), region, cost
            )
        cells = _intersection([*found.literals, *([source.reach] if source.reach else [])])
        landmark = Feature(cells.costing(LANDMARK_COST), region)
        return Rule(Step(source.paint(cells)), region, cost, landmark)


def _intersection(literals: Sequence[Literal]) -> Term:
    """Return the term for the cells that meet all the literals."""
    cells, *others = [each.term for each in literals if not each.negated] or [EVERYWHERE]
    for other in others:
        cells = infix(cells, "&", other)
    for each in literals:
        cells = infix(cells, "-", each.term) if each.negated else cells
    return cells
