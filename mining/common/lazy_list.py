"""A list that unpickles at once, however long it is."""

import pickle
from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, TypeVar

Item = TypeVar("Item")


class LazyList(Sequence[Item]):
    """A read-only list whose items are pickled one by one, and unpickled when first wanted."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._items = dict(enumerate(items))
        self._positions = range(len(self._items))
        self._pickles, self._starts = b"", array("Q")

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, where: Any) -> Any:
        if isinstance(at := self._positions[where], range):
            return [self[one] for one in at]
        if at not in self._items:
            self._items[at] = pickle.loads(self._pickles[self._starts[at] : self._starts[at + 1]])
        return self._items[at]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LazyList | list) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def __getstate__(self) -> tuple[bytes, "array[int]"]:
        if self._starts:
            return self._pickles, self._starts
        pickles = [pickle.dumps(item, pickle.HIGHEST_PROTOCOL) for item in self._items.values()]
        return b"".join(pickles), array("Q", accumulate(map(len, pickles), initial=0))

    def __setstate__(self, state: tuple[bytes, "array[int]"]) -> None:
        self._pickles, self._starts = state
        self._items, self._positions = {}, range(len(self._starts) - 1)
