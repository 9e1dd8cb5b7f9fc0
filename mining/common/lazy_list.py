"""A list that unpickles at once, however long it is."""

import pickle
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item")
_State = tuple[NDArray[np.uint8], NDArray[np.int64]]
"""The items' pickles end to end, and where each starts and the last one ends."""


class LazyList(Sequence[Item]):
    """A read-only list whose items are pickled one by one, and unpickled when first wanted."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._items = dict(enumerate(items))
        self._positions = range(len(self._items))
        self._state: _State | None = None

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, where: Any) -> Any:
        if isinstance(at := self._positions[where], range):
            return [self[one] for one in at]
        if self._state and at not in self._items:
            pickles, starts = self._state
            self._items[at] = pickle.loads(pickles[starts[at] : starts[at + 1]].data)
        return self._items[at]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LazyList | list) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def __getstate__(self) -> _State:
        if self._state:
            return self._state
        pickles = [pickle.dumps(item, pickle.HIGHEST_PROTOCOL) for item in self._items.values()]
        return np.frombuffer(b"".join(pickles), np.uint8), np.cumsum([0, *map(len, pickles)])

    def __setstate__(self, state: _State) -> None:
        self._state, self._items, self._positions = state, {}, range(len(state[1]) - 1)
