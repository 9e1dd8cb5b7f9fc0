import pickle

import pytest

from mining.common.lazy_list import LazyList


@pytest.mark.parametrize("items", [[], [None], ["a", (1, 2), {"b": 3}]])
def test_it_is_the_same_list_however_often_it_is_pickled(items):
    copy = LazyList(items)
    for _ in range(3):
        assert (list(copy), copy[-2:], repr(copy)) == (items, items[-2:], repr(items))
        copy = pickle.loads(pickle.dumps(copy))


class Spoiled:
    def __reduce__(self):
        return int, ("no number",)


def test_an_item_is_unpickled_only_when_it_is_wanted():
    copy = pickle.loads(pickle.dumps(LazyList([Spoiled(), "sound"])))
    assert copy[-1] == "sound"
    with pytest.raises(ValueError, match="no number"):
        copy[0]
