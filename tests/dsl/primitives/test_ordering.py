import os
import subprocess
import sys
from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from dsl.color import Color
from dsl.primitives import double, equals, get_first, negate
from dsl.primitives.ordering import order_key, ordered
from tests.support.pieces import some

values = st.recursive(
    st.integers(0, 2),
    lambda inner: st.lists(inner, max_size=3).map(tuple) | st.frozensets(inner, max_size=3),
    max_leaves=6,
)

# Functions hash by address and strings by seed, so each run meets these sets in another order.
SCRIPT = """
from dsl.primitives import *
adders = [fix_last_argument(add, n) for n in range(6)]
halved = [compose(halve, adder) for adder in adders]
functions = frozenset([double, negate, power(double, 3), *halved, *adders])
print([function(100) for function in to_tuple(functions)])
print([function(100) for _, function in to_tuple(cartesian_product("ab", functions))])
print(to_tuple(frozenset("order")), sorted(get_first({frozenset("xz"), frozenset("y")})))
"""


def test_sets_compare_as_their_sorted_tuples_and_not_by_inclusion():
    assert ordered(some(some(2), some(1, 2), some(8, 0))) == [some(0, 8), some(1, 2), some(2)]
    assert ordered(some((0, some(2)), (0, some(1, 2)))) == [(0, some(1, 2)), (0, some(2))]


def test_values_of_different_kinds_have_an_order():
    assert ordered(some(double, (0, 1), 5, None, "a")) == [None, 5, "a", (0, 1), double]


@given(st.frozensets(values, max_size=5))
def test_the_shortcuts_agree_with_the_definition(container):
    assert ordered(container) == sorted(container, key=order_key)


def test_equal_values_keep_their_own_types():
    firsts = [get_first(some(one, 5)) for one in (1, True, Color.BLUE)]
    assert [type(first) for first in firsts] == [int, bool, Color]


def test_functions_are_told_apart_by_their_text_and_what_they_hold():
    functions = [lambda x: x + 1, lambda x: x + 2, equals(double, 2), equals(double, 4), negate]
    assert len({tuple(sorted(each, key=order_key)) for each in permutations(functions)}) == 1


def test_a_function_that_holds_itself_has_an_order():
    def countdown(n):
        return n and countdown(n - 1)

    assert ordered(some(countdown, double)) == [countdown, double]


def test_results_do_not_depend_on_the_hash_seed():
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", SCRIPT], env=os.environ | {"PYTHONHASHSEED": seed}, text=True
        )
        for seed in ("0", "1", "2", "3")
    }
    assert len(printed) == 1
    assert printed.pop().startswith("[50, 50, 51, 51, 52, 52, 100, 101, 102, 103, 104, 105, 200,")
