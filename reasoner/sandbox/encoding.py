"""Values as JSON, for the pipe to the worker. Decoding builds plain data and runs nothing.

A tuple is an array; None, booleans, numbers and strings are themselves; anything else is an object
with one key, which names its kind.
"""

from collections import Counter, deque
from collections.abc import Callable, Mapping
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
        return tuple(data) if _are_integers(data) else tuple(map(decode, data))
    if isinstance(data, dict):
        [(kind, content)] = data.items()
        return _DECODERS[kind](decode(content))
    return data


def _are_integers(values: Any) -> bool:
    return set(map(type, values)) == {int}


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
        if _are_integers(members) and max(map(int.bit_length, members)) <= _MAX_BITS:
            return list(members)
        return [self.encode(member, depth + 1) for member in members]

    def _spend(self, items: int) -> None:
        self._items += items
        if self._items > MAX_ITEMS:
            raise _TooLarge
