"""The 162 functions of arc-dsl-llm, by subject."""

# ruff: noqa: F403
from inspect import isfunction
from typing import TYPE_CHECKING

from dsl.primitives.arithmetic import *
from dsl.primitives.colors import *
from dsl.primitives.combinators import *
from dsl.primitives.containers import *
from dsl.primitives.cutting import *
from dsl.primitives.lines_and_boxes import *
from dsl.primitives.objects import *
from dsl.primitives.painting import *
from dsl.primitives.patches import *
from dsl.primitives.regularities import *
from dsl.primitives.relations import *
from dsl.primitives.selection import *
from dsl.primitives.transformations import *

NAMES = tuple(
    name
    for name, value in globals().items()
    if isfunction(value) and value.__module__.startswith(__name__)
)

if not TYPE_CHECKING:  # Type checkers follow the stars, but cannot read a computed `__all__`.
    __all__ = NAMES
