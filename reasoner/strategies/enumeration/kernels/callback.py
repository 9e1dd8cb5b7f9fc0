"""The kernel of every production that has no compiled twin: it calls back into Python."""

import threading
from typing import Any

from numba import objmode

from reasoner.strategies.enumeration.kernels.sprite import Sprite, kernel

handlers = threading.local()
"""While a bank grows, `current` holds its function of two sprites for each option."""


def _handle(first: Sprite, second: Sprite, option: int) -> Any:
    return tuple(handlers.current[option](first, second))


@kernel
def callback(first: Sprite, second: Sprite, option: int) -> Sprite:
    """Return what the option's handler makes of the operands."""
    with objmode(cells="int8[:, ::1]", top="int64", left="int64", value="int64"):
        cells, top, left, value = _handle(first, second, option)
    return Sprite(cells, top, left, value)
