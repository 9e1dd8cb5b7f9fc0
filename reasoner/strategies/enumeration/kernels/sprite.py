"""The one compact value that kernels compute with, and the decorator that makes a kernel."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.extending import register_jitable
from numpy.typing import NDArray

from reasoner.strategies.enumeration.kernels.cache import jit

Cells: TypeAlias = NDArray[np.int8]
Function = TypeVar("Function", bound=Callable[..., Any])

CLEAR = -1
"""A position in an object's bounding box that is not part of the object."""

UNDEFINED = -(2**30)
MAX_AREA = 128 * 128
"""Kernels give up on a result with more cells than this."""


class Sprite(NamedTuple):
    """A grid, an object, a color, a number or a size.

    A grid has no `CLEAR` cells and lies at the origin. An object is its bounding box, placed at
    `top` and `left`. For both, `value` is the most common color: the bank works it out, and trims
    objects, so kernels need do neither. A color or a number is just `value`, and a size is just
    `top` and `left`.
    """

    cells: Cells
    top: int
    left: int
    value: int


Kernel: TypeAlias = Callable[[Sprite, Sprite, int], Sprite]
"""Maps two operands and a fixed option to a result. It may give up where its DSL function would
not, but any result it does give is the DSL function's."""

SPRITE = types.NamedTuple((types.int8[:, ::1], types.int64, types.int64, types.int64), Sprite)
KERNEL = types.FunctionType(SPRITE(SPRITE, SPRITE, types.int64))

STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1))
"""The four straight directions, then the four diagonal ones. Opposites are neighbors."""

# The wrappers that let Python or C call a function take longer to compile than most functions do.
_HELPER = {"error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Return a helper that is compiled into its callers. From Python it runs uncompiled."""
    return cast(Function, register_jitable(**_HELPER)(function))


def lean(function: Function) -> Function:
    """Return a helper that allocates nothing, and so is compiled without reference counting."""
    return cast(Function, register_jitable(**_HELPER, _nrt=False)(function))


def inlined(function: Function) -> Function:
    """Return a large helper with one caller, pasted into it so that it is optimized only once."""
    return cast(Function, njit(inline="always")(function))


def entry(*arguments: object, **options: object) -> Callable[[Function], Function]:
    """Return a decorator for a function that Python calls with arguments of these numba types."""
    return lambda function: jit(function, arguments, **_HELPER, **options)


def kernel(function: Kernel) -> Kernel:
    """Return the function compiled to the signature that all kernels share, for `grow` to call."""
    options = {"error_model": "numpy", "no_cpython_wrapper": True}
    return cast(Kernel, jit(function, KERNEL.signature, **options))


@compiled
def blank(height: int, width: int) -> Cells:
    """Return a rectangle of `CLEAR` cells."""
    cells = np.empty((height, width), np.int8)
    flat = cells.reshape(height * width)
    for position in range(height * width):
        flat[position] = CLEAR
    return cells


@compiled
def scalar(like: Sprite, value: int) -> Sprite:
    """Return a color, a number or a truth as 0 or 1. Borrowing cells saves an allocation."""
    return Sprite(like.cells, 0, 0, value + 0)


@compiled
def undefined(like: Sprite) -> Sprite:
    """Return the result of a kernel that gives up."""
    return Sprite(like.cells, 0, 0, UNDEFINED)


@lean
def within(cells: Cells, row: int, column: int) -> bool:
    """Return whether a position lies in the rectangle."""
    return bool(0 <= row < cells.shape[0] and 0 <= column < cells.shape[1])


@lean
def at(cells: Cells, row: int, column: int) -> int:
    """Return the color at a position, or `CLEAR` outside the rectangle."""
    if 0 <= row < cells.shape[0] and 0 <= column < cells.shape[1]:
        return int(cells[np.uint64(row), np.uint64(column)])
    return CLEAR
