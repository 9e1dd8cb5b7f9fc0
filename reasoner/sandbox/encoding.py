"""Values as JSON, for the pipe to the worker. Decoding builds plain data and runs nothing.

A tuple is an array; None, booleans, numbers and strings are themselves; anything else is an object
with one key, which names its kind.
"""

from collections import Counter, deque
from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any

from dsl.color import Color
from dsl.programs.values import Opaque, describe_opaque

MAX_ITEMS = 1_000_000
MAX_DEPTH = 40
_MAX_BITS = 4096

_COLLECTIONS: Mapping[str, Callable[[Any], object]] = {
    kind.__name__: kind for kind in (frozenset, set, list, deque)
}
_DECODERS: Mapping[str, Callable[[Any], object]] = {
    **_COLLECTIONS,
    "dict": dict,
    "Counter": lambda items: Counter(dict(items)),
    "Color": Color,
    "Opaque": lambda fields: Opaque(str(fields[0]), int(fields[1])),
}


class _TooLarge(Exception):
    pass


def encode(value: object) -> Any:
    """Return the value ready for `json.dumps`. One too large, too deep or cyclic becomes opaque."""
    try:
        return _Encoder().encode(value, depth=0)
    except _TooLarge:
        return {"Opaque": [f"{type(value).__name__} too large to show", 0]}


def decode(data: Any) -> Any:
    """Return the value that `encode` was given."""
    if isinstance(data, list):
        kinds = set(map(type, data))
        if kinds == {list} and set(map(type, chain.from_iterable(data))) == {int}:
            return tuple(map(tuple, data))
        return tuple(data) if kinds == {int} else tuple(map(decode, data))
    if isinstance(data, dict):
        [(kind, content)] = data.items()
        return _DECODERS[kind](decode(content))
    return data


def _plain_items(members: Any, depth: int) -> int | None:
    """Return how many items lie below some members, if JSON can take them all as they are.

    That is so of grids and most patches, which are then spared a call for each cell.
    """
    items = 0
    while (kinds := set(map(type, members))) <= {int, tuple}:
        numbers = members if tuple not in kinds else [one for one in members if type(one) is int]
        if max(map(int.bit_length, numbers), default=0) > _MAX_BITS:
            break
        if tuple not in kinds:
            return items
        tuples = [one for one in members if type(one) is tuple]
        items, depth = items + sum(map(len, tuples)), depth + 1
        if items > MAX_ITEMS or depth >= MAX_DEPTH:
            raise _TooLarge
        members = list(chain.from_iterable(tuples))
    return None


class _Encoder:
    """One pass over one value, counting its items and numbering what is opaque."""

    def __init__(self) -> None:
        self._items = 0
        self._serials: dict[int, int] = {}

    def encode(self, value: Any, depth: int) -> Any:
        if isinstance(value, Color):
            return {"Color": value.value}
        if isinstance(value, int):
            self._spend(0 if value.bit_length() <= _MAX_BITS else MAX_ITEMS + 1)
            return value
        if isinstance(value, tuple):
            return self._members(value, depth)
        if (kind := type(value).__name__) in _COLLECTIONS:
            return {kind: self._members(value, depth)}
        if isinstance(value, dict):
            return {kind if kind in _DECODERS else "dict": self._members(value.items(), depth)}
        if isinstance(value, range):
            return self._members(value, depth)
        if isinstance(value, str):
            self._spend(len(value))
        elif isinstance(value, Opaque):
            return {"Opaque": [value.description, value.serial]}
        elif not (value is None or isinstance(value, float)):
            serial = self._serials.setdefault(id(value), len(self._serials))
            return {"Opaque": [describe_opaque(value), serial]}
        return value

    def _members(self, members: Any, depth: int) -> list[Any]:
        if depth >= MAX_DEPTH:
            raise _TooLarge
        self._spend(len(members[: MAX_ITEMS + 1] if isinstance(members, range) else members))
        if (items := _plain_items(members, depth)) is not None:
            self._spend(items)
            return list(members)
        return [self.encode(member, depth + 1) for member in members]

    def _spend(self, items: int) -> None:
        self._items += items
        if self._items > MAX_ITEMS:
            raise _TooLarge
