import pytest

from dsl.primitives import (
    apply_each_function,
    apply_function_on_cartesian_product,
    as_objects,
    chain,
    combine_two_function_results,
    compose,
    condition_if_else,
    double,
    equals,
    fix_first_argument,
    fix_last_argument,
    identity,
    increment,
    interval,
    negate,
    power,
    repeat,
    subtract,
    transform,
    transform_and_flatten,
    transform_both,
    transform_both_and_flatten,
)
from tests.support.pieces import grid, some


def test_composition_applies_the_last_function_first():
    assert identity((1, 2)) == (1, 2)
    assert compose(double, increment)(3) == 8
    assert chain(negate, double, increment)(3) == -8
    assert combine_two_function_results(subtract, double, increment)(10) == 9
    assert [equals(double, 6)(n) for n in (3, 6)] == [True, False]


@pytest.mark.parametrize(("times", "expected"), [(0, 1), (1, 2), (5, 32)])
def test_power_repeats_a_function(times, expected):
    assert power(double, times)(1) == expected


def test_an_end_argument_is_fixed_for_two_to_four_parameters():
    assert fix_first_argument(subtract, 10)(1) == 9
    assert fix_last_argument(subtract, 10)(1) == -9
    assert fix_first_argument(interval, 1)(6, 2) == (1, 3, 5)
    assert fix_last_argument(interval, 2)(1, 6) == (1, 3, 5)
    assert len(fix_last_argument(as_objects, False)(grid("100"), True, False)) == 2


def test_fixing_nests_from_either_end():
    def four(a, b, c, d):
        return (a, b, c, d)

    ends = fix_first_argument(fix_last_argument(four, 4), 1)
    assert fix_last_argument(ends, 3)(2) == (1, 2, 3, 4)
    assert fix_first_argument(ends, 2)(3) == (1, 2, 3, 4)


def test_combinators_are_themselves_bound_composed_and_mapped():
    minus = fix_first_argument(fix_last_argument, subtract)
    assert apply_each_function(transform(minus, (1, 2)), 10) == (9, 8)
    assert compose(fix_first_argument(power, double), increment)(2)(1) == 8
    assert condition_if_else(False, double, negate)(4) == -4


def test_mapping_keeps_the_containers_type():
    assert transform(abs, (-1, 1)) == (1, 1)
    assert transform(abs, some(-1, 1)) == some(1)
    assert transform(abs, range(-1, 1)) == (1, 0)
    assert transform_and_flatten(lambda n: (n, -n), some(1, 2)) == some(1, -1, 2, -2)
    assert apply_each_function(some(double, negate), 3) == some(6, -3)


def test_two_containers_are_mapped_in_step_or_crosswise():
    assert transform_both(subtract, (10, 20), some(8, 1)) == (9, 12)
    assert transform_both_and_flatten(repeat, (7, 8), (2, 1)) == (7, 7, 8)
    assert apply_function_on_cartesian_product(subtract, (10, 20), (1, 2)) == some(9, 8, 19, 18)
