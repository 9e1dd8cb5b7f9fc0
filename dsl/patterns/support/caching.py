"""Memoization whose memory stays bounded on large grids, which may hold 16,000 objects each."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from dsl.types import Grid

F = TypeVar("F", bound=Callable[..., Any])

_SMALL_GRID = 32 * 32
_LARGE_ENTRY = 16
"""For how many entries one about a large grid counts."""


def is_large(grid: Grid) -> bool:
    """Return whether a grid is well beyond ARC's size, so that memory matters more than speed."""
    return bool(grid) and len(grid) * len(grid[0]) > _SMALL_GRID


def grid_cache(maxsize: int, grid_of: Callable[[Any], Grid]) -> Callable[[F], F]:
    """Return an `lru_cache` that keeps fewer results if `grid_of(the first argument)` is large."""

    def decorate(function: F) -> F:
        small, large = lru_cache(maxsize)(function), lru_cache(maxsize // _LARGE_ENTRY)(function)

        @wraps(function)
        def cached(*args: Any, **kwargs: Any) -> Any:
            return (large if is_large(grid_of(args[0])) else small)(*args, **kwargs)

        return cast(F, cached)

    return decorate
