"""Conditions on an object: on its measures, on how they compare with the others', on relations."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from typing import Any

from dsl.color import COLORS
from dsl.primitives.patches import (
    leftmost,
    lowermost,
    rightmost,
    uppermost,
)
from reasoner.strategies.rules.covering import (
    NEGATION_COST,
    Conjunction,
    Feature,
    FeatureTable,
    distinct,
)
from reasoner.strategies.rules.objects import relations
from reasoner.strategies.rules.objects.population import Population
from reasoner.strategies.rules.objects.properties import (
    OWN_COLOR,
    SHAPE,
    measures,
    ranks,
    tests,
    traits,
)
from reasoner.strategies.rules.terms import (
    OBJ,
    Term,
    call,
    color_term,
    each,
    formula,
    infix,
    item,
    literal,
    negation,
)

SMALL_SHAPE = 9


def table_of(population: Population, features: Iterable[Feature]) -> FeatureTable:
    """Return the table of those conditions that tell some of the objects from the others."""
    telling = [one for one in distinct(features) if one.members != population.everyone]
    population.examples.budget.spend(1500 + 25 * len(telling))
    return FeatureTable(telling, population.everyone, population.pairs)


@lru_cache(maxsize=1)
def object_literals(population: Population) -> list[Feature]:
    """Return the telling conditions and their negations, cheapest first."""
    features = table_of(population, object_features(population, thorough=True)).features
    opposites = [
        Feature(negation(term).costing(term.cost + NEGATION_COST), population.everyone & ~members)
        for term, members in features
    ]
    return distinct([*features, *opposites])


def object_features(population: Population, thorough: bool) -> Iterator[Feature]:
    """Yield conditions, each with the objects that meet it."""
    for test, verdicts in _telling(population, tests(population, thorough)):
        yield Feature(test, population.subset(verdicts))
    for measure, values in _telling(population, measures(population, thorough)):
        yield from _by_number(population, measure, values)
        yield from _by_rank(population, measure, values)
        yield from _by_frequency(population, measure, values)
    edges = (call(edge, OBJ, cost=1.8) for edge in (uppermost, lowermost, leftmost, rightmost))
    for position, values in _telling(population, edges):
        yield from _by_rank(population, position, values)
    for trait, values in _telling(population, traits(population, thorough)):
        yield from _by_frequency(population, trait, values)
        yield from _by_example(population, trait, values)
    for rank, values in _telling(population, ranks(population) if thorough else ()):
        yield from _by_number(population, rank, values)
        for remainder in range(3):
            members = population.subset(value % 3 == remainder for value in values)
            yield Feature(infix(infix(rank, "%", 3), "==", remainder, cost=3), members)


def _telling(population: Population, terms: Iterable[Term]) -> Iterator[tuple[Term, list[Any]]]:
    """Yield the terms that all objects have a value for, but not the same, while work is left."""
    for term in terms:
        if population.examples.budget.exhausted:
            return
        values = population.values(term)
        if None not in values and len(set(values)) > 1:
            yield term, values


def _by_number(population: Population, measure: Term, values: list[int]) -> Iterator[Feature]:
    """Yield comparisons of a measure with small numbers."""
    numbers = sorted(set(values))[:8]
    for number, following in zip(numbers, [*numbers[1:], None], strict=True):
        cost = 0.8 + number.bit_length() / 2.5
        equal = population.subset(value == number for value in values)
        yield Feature(infix(measure, "==", number, cost), equal)
        if following is not None:
            above = population.subset(value > number for value in values)
            yield Feature(infix(measure, ">", number, cost + 0.5), above)
    even = population.subset(value % 2 == 0 for value in values)
    yield Feature(infix(infix(measure, "%", 2), "==", 0, cost=2), even)


def _by_rank(population: Population, measure: Term, values: list[int]) -> Iterator[Feature]:
    """Yield the tests for having the highest, the lowest or a next value in the grid."""
    listed = listing(measure, population)
    notable = [call(max, listed, cost=0.8), call(min, listed, cost=0.8)]
    ranking = formula("sorted(set(a))", listed, cost=2.2)
    notable += [item(ranking, place) for place in (-2, 1)]
    for rank in notable:
        if goals := population.examples.values(rank):
            yield Feature(infix(measure, "==", rank), _equal(population, values, goals))


def _by_frequency(population: Population, trait: Term, values: list[Any]) -> Iterator[Feature]:
    """Yield the tests for having a value that no other object has, or that most have."""
    listed = listing(trait, population)
    times = formula("a.count(b)", listed, trait)
    most = formula("max(Counter(a).values())", listed)
    tallies = [Counter(scope[listed]) for scope in population.examples.scopes]
    counts = [tallies[m.grid][value] for m, value in zip(population.members, values, strict=True)]
    yield Feature(infix(times, "==", 1), population.subset(count == 1 for count in counts))
    usual = _equal(population, counts, [max(tally.values()) for tally in tallies])
    yield Feature(infix(times, "==", most).costing(trait.cost + 1.3), usual)


def _by_example(population: Population, trait: Term, values: list[Any]) -> Iterator[Feature]:
    """Yield the tests for having a trait in common with a landmark, or a given small shape."""
    for landmark in relations.landmarks(population) if trait in (OWN_COLOR, SHAPE) else ():
        example = call(trait.function, landmark, cost=0.7)
        if theirs := population.examples.values(example):
            yield Feature(infix(trait, "==", example), _equal(population, values, theirs))
    for value, count in Counter(values).items():
        members = population.subset(each == value for each in values)
        if trait is OWN_COLOR:
            yield Feature(infix(trait, "==", color_term(COLORS[value]), cost=0.5), members)
        elif trait is SHAPE and count > 2 and len(value) <= SMALL_SHAPE:
            yield Feature(infix(trait, "==", literal(value, 1.5 + len(value) / 4)), members)


def listing(trait: Term, population: Population) -> Term:
    """Return the term for every object's value of a trait."""
    return each(trait, population.objects).costing(0)


def _equal(population: Population, values: Sequence[Any], goals: Sequence[Any]) -> int:
    """Return the members whose value is the goal for their grid."""
    pairs = zip(population.members, values, strict=True)
    return population.subset(value == goals[member.grid] for member, value in pairs)


def condition_of(conjunction: Conjunction) -> Term | None:
    """Return the term that holds of the objects which meet every literal, if there is any."""
    tests = [negation(each.term) if each.negated else each.term for each in conjunction.literals]
    return reduce(lambda left, right: infix(left, "and", right), tests) if tests else None
