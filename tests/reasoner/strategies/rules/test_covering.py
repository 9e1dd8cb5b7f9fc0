from reasoner.effort import Budget
from reasoner.strategies.rules.covering import UNCONFIRMED_COST, Feature, FeatureTable, distinct
from reasoner.strategies.rules.terms import variable

EVERYTHING = (1 << 200) - 1
HALVES = [(1 << 100) - 1, (1 << 200) - (1 << 100)]


def where(test):
    return sum(1 << number for number in range(200) if test(number))


def multiples(*divisors):
    return [Feature(variable(f"by{d}", 1), where(lambda n, d=d: n % d == 0)) for d in divisors]


def best(table, wanted):
    found = table.conjunctions(wanted, EVERYTHING & ~wanted, 2, 3, Budget(10**6))
    return max(found, key=lambda each: each.members.bit_count(), default=None)


def test_three_literals_are_found_among_distractors():
    wanted = where(lambda n: n % 6 == 0 and n % 5 != 0)
    table = FeatureTable(multiples(2, 7, 3), EVERYTHING, HALVES).extended(multiples(11, 5))
    found = best(table, wanted)
    assert found.members == wanted
    assert {(str(each.term), each.negated) for each in found.literals} == {
        ("by2", False),
        ("by3", False),
        ("by5", True),
    }


def test_nothing_is_found_if_every_conjunction_covers_a_forbidden_item():
    assert best(FeatureTable(multiples(2, 3), EVERYTHING, HALVES), where(lambda n: n < 9)) is None


def test_a_literal_that_only_one_pair_needs_costs_more():
    table = FeatureTable(multiples(2), EVERYTHING, HALVES)
    even = where(lambda n: n % 2 == 0)

    def cost(forbidden):
        return table.conjunctions(even, forbidden, 2, 3, Budget(10**6))[0].cost

    assert cost(HALVES[0] & ~even) == cost(EVERYTHING & ~even) + UNCONFIRMED_COST


def test_the_cheapest_of_equal_features_is_kept_and_empty_ones_are_dropped():
    features = [
        Feature(variable(name, cost), members)
        for name, cost, members in [("dear", 3, 5), ("cheap", 1, 5), ("empty", 0, 0)]
    ]
    assert [str(feature.term) for feature in distinct(features)] == ["cheap"]
