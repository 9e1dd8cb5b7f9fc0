"""Proposing object rules: for each promising stroke, the objects to which it applies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from dsl.extensions.objects import union_all
from dsl.geometry.bitboard import union
from dsl.ir import Node
from dsl.primitives.patches import to_indices
from reasoner.strategies.rules.covering import Conjunction, Feature, FeatureTable, Literal
from reasoner.strategies.rules.examples import AlignedExamples
from reasoner.strategies.rules.objects.conditions import condition_of, object_features, table_of
from reasoner.strategies.rules.objects.pool import ActionPool
from reasoner.strategies.rules.objects.population import populations, segmentations
from reasoner.strategies.rules.objects.strokes import PaintAction
from reasoner.strategies.rules.rules import LANDMARK_COST, RULE_COST, Rule, limited
from reasoner.strategies.rules.terms import Term, call, each, is_form, those
from reasoner.strategies.rules.writing import Step

REPEAT_COST = 0.7
"""What a condition costs when a rule above has it too, as in moving: draw there, erase here."""

CASE_COST = 1.2
"""What `size(obj) == 3` costs when a rule above tests the size for another value."""


class Option(NamedTuple):
    """A stroke that helps now, with the objects that it helps for and those that it spoils."""

    merit: float
    stroke: PaintAction
    wanted: int
    forbidden: int


class ObjectRules:
    """Rules of the form `for obj in objects: if condition: O = paint(O, drawing)`."""

    def __init__(self, examples: AlignedExamples, thorough: bool) -> None:
        self._study, self._breadth = examples, 8 if thorough else 5
        with limited(examples.budget, 0.3):
            found = populations(examples, segmentations(examples, thorough))
            pools = [ActionPool(examples, population) for population in found]
        with limited(examples.budget, 0.4 if thorough else 1):
            for pool in pools:
                pool.add_operations(thorough)
        for done, pool in enumerate(pools if thorough else ()):
            with limited(examples.budget, 2 / (len(pools) - done + 1)):
                pool.add_relations()
        self._learners = [_ConditionLearner(examples, pool, thorough) for pool in pools]
        self.sources = [source for pool in pools for source in pool.sources]
        """Shapes in each object's own color that are right in part, for cell rules to trim."""

    def propose(self, above: tuple[Rule, ...], settled: int) -> list[Rule]:
        """Return rules that explain more cells, given the rules above and the cells they paint."""
        options = [(one, learner) for learner in self._learners for one in learner.options(settled)]
        options.sort(key=lambda entry: -entry[0].merit)
        return [
            rule for one, learner in options[: self._breadth] for rule in learner.rules(one, above)
        ]


class _ConditionLearner:
    """Sorts one population into the objects that a stroke applies to and the others."""

    def __init__(self, examples: AlignedExamples, pool: ActionPool, thorough: bool) -> None:
        self._study, self._thorough = examples, thorough
        self._population, self._strokes = pool.population, pool.strokes
        self._found: dict[tuple[int, int], list[Conjunction]] = {}
        self._conditions: dict[Term, Conjunction] = {}

    def options(self, settled: int) -> Iterator[Option]:
        """Yield the strokes that explain some cell which is not settled yet."""
        population, left = self._population, self._study.changed & ~settled
        self._study.budget.spend(len(self._strokes) * (3 + len(population.members) // 3))
        seen = Counter[tuple[int, int, int]]()
        for stroke in self._strokes:
            wanted, forbidden, gained = 0, stroke.undefined, 0
            for place, wrong in enumerate(stroke.errors):
                if wrong and wrong & ~settled:
                    forbidden |= 1 << place
                elif helped := stroke.regions[place] & left:
                    wanted |= 1 << place
                    gained |= helped
            if not gained or (stroke.objects and forbidden):
                continue
            # Strokes that finish the job may differ on a test input, so two of them get a try.
            seen[gained, wanted, forbidden] += 1
            if seen[gained, wanted, forbidden] <= 1 + (gained == left):
                cost = RULE_COST + population.cost + stroke.cost + 2.5 * bool(forbidden)
                yield Option(gained.bit_count() ** 2 / cost, stroke, wanted, forbidden)

    def rules(self, option: Option, above: Sequence[Rule]) -> Iterator[Rule]:
        """Yield rules that apply a stroke to many wanted objects and no forbidden one."""
        stroke, objects = option.stroke, self._population.objects
        earlier = [rule.step for rule in above if rule.step.objects is objects]
        overhead = RULE_COST + stroke.cost + (0 if earlier else self._population.cost)
        if any(_drawing(step.paint).node is _drawing(stroke.paint).node for step in earlier):
            overhead -= _drawing(stroke.paint).cost + RULE_COST / 4
        familiar = [found for step in earlier if not stroke.objects for found in self._like(step)]
        for found in (*familiar, *self._choices(option.wanted, option.forbidden)):
            if found.members & option.wanted and not found.members & option.forbidden:
                region = union(stroke.regions[p] for p in self._population.places(found.members))
                step = Step(stroke.paint, stroke.objects or objects, condition_of(found))
                if step.condition:
                    self._conditions[step.condition] = found
                landmark = _landmark(step, objects, region)
                yield Rule(step, region, overhead + found.cost, landmark)

    def _like(self, step: Step) -> Iterator[Conjunction]:
        """Yield a step's condition and, if it tests for a constant, the tests for the others."""
        if step.condition is None:
            return
        yield replace(self._conditions[step.condition], cost=REPEAT_COST)
        subject = _subject(step.condition)
        for term, members in self._features if subject else ():
            if _subject(term) == subject:
                yield Conjunction((Literal(term, False, members),), members, CASE_COST)

    def _choices(self, wanted: int, forbidden: int) -> list[Conjunction]:
        if not forbidden:
            return [Conjunction((), self._population.everyone, 0.0)]
        if (wanted, forbidden) not in self._found:
            found = self._table.conjunctions(wanted, forbidden, 4, 3, self._study.budget)
            self._found[wanted, forbidden] = found
        return self._found[wanted, forbidden]

    @cached_property
    def _features(self) -> list[Feature]:
        return list(object_features(self._population, self._thorough))

    @cached_property
    def _table(self) -> FeatureTable:
        return table_of(self._population, self._features)


def _drawing(paint: Term) -> Term:
    """Return the patch that a call to `fill` or `paint_onto_grid` draws."""
    return paint.arguments[-1]


def _subject(condition: Term) -> Node | None:
    """Return what a condition compares with a constant, if it is such an equation."""
    is_case = is_form(condition, "a == b") and not condition.arguments[1].arguments
    return condition.arguments[0].node if is_case else None


def _landmark(step: Step, objects: Term, region: int) -> Feature:
    """Return the cells that an object rule paints, as a feature."""
    chosen = those(step.condition, objects) if step.condition else objects
    drawn = call(union_all, each(_drawing(step.paint), chosen))
    return Feature(call(to_indices, drawn).costing(LANDMARK_COST + 0.5), region)
