"""Grids, colors, tasks, scene graphs and programs, and everything a program may name.

    from dsl import YELLOW, Program, fill_enclosed, scene_of

The DSL's functions and constants are listed in `docs/dsl-reference.md`. Those beyond the primitives
are loaded when first used, as some need numpy.
"""

from typing import Any

from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.errors import ArcmineError
from dsl.primitives import *  # noqa: F403
from dsl.programs import Program, ProgramError, PythonProgram, Trace
from dsl.scenes import Scene, SceneObject, View, scene_of
from dsl.task import Pair, Puzzle, Task
from dsl.types import Grid, Indices, Location, Object, Objects, Patch, Vector
from dsl.vocabulary import functions

_TYPES = (
    "ArcmineError",
    "Color",
    "Grid",
    "Indices",
    "Location",
    "Object",
    "Objects",
    "Pair",
    "Patch",
    "Program",
    "ProgramError",
    "Puzzle",
    "PythonProgram",
    "Scene",
    "SceneObject",
    "Task",
    "Trace",
    "Vector",
    "View",
)


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return [*_TYPES, "scene_of", *CONSTANTS, *functions()]
    if name in CONSTANTS:
        return CONSTANTS[name]
    if not name.startswith("_") and name in functions():
        return functions()[name]
    raise AttributeError(f"module 'dsl' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__getattr__("__all__"))
