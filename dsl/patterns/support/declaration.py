"""The `@pattern` decorator, which registers an operator and validates its arguments."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Literal, ParamSpec, get_args, get_origin

from dsl.patterns.support.board import PatternError
from dsl.types import Grid

P = ParamSpec("P")


@dataclass(frozen=True)
class Parameter:
    """One keyword parameter of a pattern."""

    name: str
    default: object
    options: tuple[str, ...]
    """The words it takes. It may take colors, numbers or objects too."""


@dataclass(frozen=True)
class Pattern:
    """A pattern's operator and what describes it."""

    name: str
    title: str
    """Its name in the reasoner paper."""
    summary: str
    parameters: tuple[Parameter, ...]
    operator: Callable[..., Grid]


DECLARED: dict[str, Pattern] = {}


def words(annotation: object) -> tuple[str, ...]:
    """Return the strings that a type admits by name."""
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(dict.fromkeys(word for part in get_args(annotation) for word in words(part)))


def pattern(title: str) -> Callable[[Callable[P, Grid]], Callable[P, Grid]]:
    """Return a decorator that declares a pattern and makes it refuse words it does not know."""

    def declare(function: Callable[P, Grid]) -> Callable[P, Grid]:
        keywords = list(inspect.signature(function).parameters.values())[1:]
        options = {keyword.name: words(keyword.annotation) for keyword in keywords}
        wordy = {keyword.name for keyword in keywords if get_origin(keyword.annotation) is Literal}

        @wraps(function)
        def operator(*args: P.args, **kwargs: P.kwargs) -> Grid:
            for name, value in kwargs.items():
                is_word = name in wordy or isinstance(value, str)
                if is_word and name in options and value not in options[name]:
                    known = ", ".join(options[name]) or "no words"
                    raise PatternError(
                        f"{name} of {function.__name__} takes {known}: not {value!r}"
                    )
            return function(*args, **kwargs)

        DECLARED[function.__name__] = Pattern(
            name=function.__name__,
            title=title,
            summary=(inspect.getdoc(function) or "").partition("\n")[0],
            parameters=tuple(Parameter(k.name, k.default, options[k.name]) for k in keywords),
            operator=operator,
        )
        return operator

    return declare
