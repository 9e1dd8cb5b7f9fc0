import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsl.color import Color
from dsl.programs import Opaque
from reasoner.sandbox.encoding import decode, encode

hashables = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(Color) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3).map(tuple) | st.frozensets(inner, max_size=1),
    max_leaves=6,
)
values = st.recursive(
    hashables | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(hashables, inner, max_size=2),
    max_leaves=6,
)


def sent(value):
    return decode(json.loads(json.dumps(encode(value))))


@given(values)
def test_plain_data_arrives_with_its_types(value):
    assert repr(sent(value)) == repr(value)


def test_counters_stay_counters_and_ranges_become_tuples():
    assert repr(sent([Counter("aa"), range(2)])) == "[Counter({'a': 2}), (0, 1)]"


def test_functions_become_opaque_and_stay_distinct():
    assert sent(len) == Opaque("function len")
    assert len(sent(frozenset({lambda: 1, lambda: 2}))) == 2


@pytest.mark.parametrize(
    "value", [range(10**30), [[0] * 2000] * 2000, (10**5000,), "x" * 2_000_000], ids=lambda _: ""
)
def test_huge_values_become_opaque(value):
    assert sent(value) == Opaque(f"{type(value).__name__} too large to show")


def test_a_cycle_becomes_opaque():
    cycle = []
    cycle.append(cycle)
    assert sent(cycle) == Opaque("list too large to show")


def test_an_unknown_kind_is_not_decoded():
    with pytest.raises(KeyError):
        decode({"eval": "1"})
