from dsl.color import Color
from dsl.primitives import (
    add,
    condition_if_else,
    crement,
    decrement,
    divide,
    double,
    greater_than,
    halve,
    increment,
    is_equal,
    is_even,
    is_positive,
    logical_and,
    logical_not,
    logical_or,
    multiply,
    negate,
    sign,
    subtract,
    to_horizontal_vec,
    to_vertical_vec,
)


def test_arithmetic_works_on_numbers_vectors_and_a_mix():
    assert add(2, 5) == 7
    assert add((1, 2), (10, 20)) == (11, 22)
    assert subtract(10, (1, 2)) == (9, 8)
    assert subtract((1, 2), 10) == (-9, -8)
    assert multiply((2, -3), 4) == (8, -12)
    assert divide((7, -7), (2, 2)) == (3, -4)


def test_booleans_and_colors_serve_as_numbers():
    assert add(True, True) == 2
    assert multiply((3, 4), False) == (0, 0)
    assert negate(Color.RED) == -2
    assert greater_than(Color.ABOVE, Color.BROWN)


def test_steps_and_scalings_apply_to_each_component():
    assert double((3, -1)) == (6, -2)
    assert halve((5, -5)) == (2, -3)
    assert negate((0, 4)) == (0, -4)
    assert increment((0, -1)) == (1, 0)
    assert decrement(0) == -1
    assert [crement(x) for x in (-3, 0, 3, (0, -1))] == [-4, 0, 4, (0, -2)]
    assert [sign(x) for x in (-9, 0, 9, (5, -5))] == [-1, 0, 1, (1, -1)]


def test_numbers_become_vectors():
    assert to_vertical_vec(3) == (3, 0)
    assert to_horizontal_vec(3) == (0, 3)


def test_comparisons_are_strict():
    assert [is_even(n) for n in (-2, 0, 3)] == [True, True, False]
    assert [is_positive(n) for n in (-1, 0, 1)] == [False, False, True]
    assert [greater_than(n, 2) for n in (1, 2, 3)] == [False, False, True]
    assert [is_equal((1, 2), other) for other in ((1, 2), (2, 1))] == [True, False]


def test_logic_follows_its_truth_tables():
    cases = [(False, False), (False, True), (True, False), (True, True)]
    assert [logical_and(a, b) for a, b in cases] == [False, False, False, True]
    assert [logical_or(a, b) for a, b in cases] == [False, True, True, True]
    assert [logical_not(a) for a in (False, True)] == [True, False]
    assert [condition_if_else(c, "yes", "no") for c in (True, False)] == ["yes", "no"]
