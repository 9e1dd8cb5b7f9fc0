"""The names that a program finds defined when it starts."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, MappingView
from functools import cache, wraps
from types import SimpleNamespace
from typing import Any

from dsl.constants import CONSTANTS
from dsl.programs.library import BUILTINS, EXCEPTIONS, IMPORTABLE, MODULES
from dsl.vocabulary import functions


@cache
def predefined() -> Mapping[str, object]:
    """Return every predefined name. Where two sources share a name, the DSL has it."""
    members = {name: value for module in MODULES.values() for name, value in module.items()}
    modules = {name: _stand_in(name) for name in MODULES}
    lenient = {name: _lenient(function) for name, function in functions().items()}
    return {
        **members,
        **modules,
        **BUILTINS,
        **EXCEPTIONS,
        **CONSTANTS,
        **lenient,
        "__import__": _stand_in,
    }


def _stand_in(module: str, *_: object) -> SimpleNamespace:
    """Answer an `import` statement with the module's listed names, importing nothing."""
    return SimpleNamespace(**IMPORTABLE[module])


def frozen(value: Any) -> Any:
    """Return the value with lists and iterators as tuples, and sets as frozensets."""
    kind = type(value)
    if kind is int or kind is frozenset:
        return value
    if kind is tuple:
        # The DSL passes big tuples about all the time: judge each by its two ends.
        if not value or not (_is_mutable(value[0]) or _is_mutable(value[-1])):
            return value
    elif kind is set:
        return frozenset(value)
    elif callable(value) or not isinstance(value, list | range | deque | Iterator | MappingView):
        return value
    return tuple(map(frozen, value))


def _is_mutable(value: object) -> bool:
    return type(value) is list or type(value) is set


def _lenient(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return the DSL function, taking Python's mutable containers as well as the DSL's own."""

    @wraps(function)
    def lenient(*arguments: object, **keywords: object) -> Any:
        if keywords:
            keywords = {name: frozen(value) for name, value in keywords.items()}
        return function(*map(frozen, arguments), **keywords)

    return lenient
