"""Singling out one object in every grid, by a condition or by an extreme measure."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from dsl.primitives.patches import shift_to_origin
from reasoner.strategies.rules.objects.conditions import object_literals
from reasoner.strategies.rules.objects.population import Population
from reasoner.strategies.rules.objects.properties import measures
from reasoner.strategies.rules.terms import Term, extreme, infix, is_form, item, those

MOST_CHOICES = 6
MOST_FILTERS = 40
MOST_POOLS = 12
TIE_COST = 3.0
"""The surcharge on a choice that leaves unlike objects tied in a test input."""


class Chooser:
    """Finds short ways to single out one of some objects in every grid."""

    def __init__(self, population: Population) -> None:
        self._population = population
        self._known: dict[int, list[Term]] = {}

    def choices(self, fitting: int) -> list[Term]:
        """Return terms for an object that is among `fitting` in each pair, cheapest first."""
        if fitting not in self._known:
            found = sorted(self._search(fitting), key=lambda term: term.cost)
            self._known[fitting] = found[:MOST_CHOICES]
        return self._known[fitting]

    def _search(self, fitting: int) -> Iterator[Term]:
        population, objects = self._population, self._population.objects
        if population.crowd == 1:
            yield objects.arguments[0].costing(0) if is_form(objects, "[a]") else item(objects, 0)
            return
        required = [fitting & pair for pair in population.pairs]
        required += population.grids[len(required) :]
        barred = population.everyone - sum(required)
        filters = [
            (test, members)
            for test, members in object_literals(population)
            if all(members & some for some in required)
        ][:MOST_FILTERS]
        population.examples.budget.spend(len(filters) ** 2)
        loose = [(test, members) for test, members in filters if members & barred]
        paired = [
            (infix(a, "and", b), x & y)
            for (a, x), (b, y) in combinations(loose, 2)
            if not x & y & barred
        ]
        for test, members in (*filters, *paired):
            if not members & barred and all(members & some for some in required):
                yield item(those(test, objects), 0, cost=self._tie_cost(members))
        pools = [(those(test, objects), members) for test, members in loose[:MOST_POOLS]]
        yield from self._extremes([(objects, population.everyone), *pools], barred)

    def _extremes(self, pools: Sequence[tuple[Term, int]], barred: int) -> Iterator[Term]:
        """Yield terms for the object of a pool with the highest or lowest measure."""
        population = self._population
        places = [
            [population.places(members & grid) for grid in population.grids] for _, members in pools
        ]
        for measure in measures(population, thorough=True):
            if not population.examples.budget.spend(len(pools) * (20 + len(population.members))):
                return
            if None in (values := population.values(measure)):
                continue
            for ((pool, _), by_grid), pick in product(zip(pools, places, strict=True), (max, min)):
                leaders = 0
                for here in by_grid:
                    best = pick(values[place] for place in here)
                    leaders |= sum(1 << place for place in here if values[place] == best)
                if not leaders & barred:
                    yield extreme(pick is max, measure, pool, cost=0.7 + self._tie_cost(leaders))

    def _tie_cost(self, chosen: int) -> float:
        population = self._population
        for test in population.grids[len(population.pairs) :]:
            tied = (population.members[place].obj for place in population.places(chosen & test))
            if len(set(map(shift_to_origin, tied))) > 1:
                return TIE_COST
        return 0.0
