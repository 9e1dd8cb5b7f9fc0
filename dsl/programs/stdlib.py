"""The part of Python's own library that programs may use."""

import builtins
import collections
import copy
import itertools
import math
import typing
from collections.abc import Mapping
from types import ModuleType
from typing import Any, Self


class _TypeName:
    """Stands for every name in `typing`, so that `Grid = List[List[int]]` runs and does nothing."""

    def __getitem__(self, _: object) -> Self:
        return self

    __or__ = __ror__ = __getitem__

    def __call__(self, *_: object, **__: object) -> Self:
        return self


class Counter(collections.Counter[Any]):
    """Python's `Counter`, but for a `copy` that calls its argument's class.

    With that one, `Counter.copy(int)` is `type`, and a program that has `type` can define classes.
    """

    def copy(self) -> "Counter":
        """Return a new counter with the same counts."""
        return Counter(self)


def deepcopy(value: object) -> object:
    """Return a deep copy, taking no `memo`.

    A method is copied as `getattr(owner, name)`, and a memo could swap in any owner and name.
    """
    return copy.deepcopy(value)


def _pick(module: ModuleType, names: str) -> dict[str, object]:
    return {name: getattr(module, name) for name in names.split()}


def _ignore(*_: object, **__: object) -> None:
    """Stand in for `print`."""


BUILTINS: Mapping[str, object] = _pick(
    builtins,
    """abs all any bin bool chr dict divmod enumerate filter float frozenset int isinstance iter
    len list map max min next ord pow range reversed round set slice sorted str sum tuple zip""",
) | {"print": _ignore}

EXCEPTIONS: Mapping[str, object] = _pick(
    builtins,
    """ArithmeticError AssertionError AttributeError Exception IndexError KeyError LookupError
    NotImplementedError RuntimeError StopIteration TypeError ValueError ZeroDivisionError""",
)

MODULES: Mapping[str, Mapping[str, object]] = {
    "collections": {"Counter": Counter} | _pick(collections, "OrderedDict defaultdict deque"),
    "copy": {"copy": copy.copy, "deepcopy": deepcopy},
    "itertools": _pick(
        itertools,
        """accumulate chain combinations combinations_with_replacement compress count cycle
        dropwhile groupby islice pairwise permutations product repeat starmap takewhile
        zip_longest""",
    ),
    "math": _pick(
        math,
        """atan2 ceil comb copysign cos degrees dist fabs factorial floor gcd hypot inf isclose
        isinf isqrt lcm log log2 pi prod radians sin sqrt trunc""",
    ),
}
"""What each importable module offers. Read the source of any that is written in Python: it uses
attributes on a program's behalf, past the allow-list."""

TYPING: Mapping[str, object] = dict.fromkeys(typing.__all__, _TypeName()) | {
    "cast": lambda _, value: value,
    "NewType": lambda *_: lambda value: value,
    "TYPE_CHECKING": False,
}

IMPORTABLE: Mapping[str, Mapping[str, object]] = {**MODULES, "typing": TYPING}

# Spelt out, not read from the types: a new Python must not widen the language unseen.
_METHODS = """
    append clear copy count extend index insert pop remove reverse sort
    add difference difference_update discard intersection intersection_update isdisjoint issubset
    issuperset symmetric_difference symmetric_difference_update union update
    fromkeys get items keys popitem setdefault values
    appendleft extendleft popleft rotate elements most_common subtract total move_to_end
    endswith find isdigit join lower lstrip replace rfind rstrip split splitlines startswith strip
    upper zfill bit_count bit_length is_integer from_iterable start step stop
"""

ATTRIBUTES = frozenset(_METHODS.split()).union(*MODULES.values())
"""Every name that may follow a dot. None leads to a frame, a class or a module."""
