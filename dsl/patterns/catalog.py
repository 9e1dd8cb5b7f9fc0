"""The patterns by name, in the order of the reasoner paper's appendix."""

from collections.abc import Mapping
from importlib import import_module
from types import MappingProxyType

from dsl.patterns.support.declaration import DECLARED, Pattern

_NAMES = (
    "horizontal_fill",
    "vertical_fill",
    "connect_bridges",
    "boundary_fill",
    "diagonal_fill",
    "match_pattern",
    "grow_pattern",
    "color_objects",
    "remove_objects",
    "rearrange_objects",
    "alternate_fill",
    "move_to_color",
    "cavity_fill",
    "replace_objects",
    "gravity_fall",
    "attach_to_similar",
    "move_to_goal",
    "dismantle_objects",
    "symmetrize",
    "ray_cast",
    "scatter_fill",
    "compose_small_objects",
)


def _load(name: str) -> Pattern:
    import_module(f"dsl.patterns.{name}")
    return DECLARED[name]


PATTERNS: Mapping[str, Pattern] = MappingProxyType({name: _load(name) for name in _NAMES})
