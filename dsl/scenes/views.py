"""The ways to cut a grid into objects."""

from enum import StrEnum
from itertools import chain

from dsl.geometry.components import connected_objects, locations_by_color, object_at
from dsl.geometry.directions import neighbor_steps
from dsl.geometry.panels import find_separator, panel_boxes
from dsl.types import Grid, Object


class View(StrEnum):
    """What counts as one object. `DEFAULT` is the reasoner paper's choice."""

    MULTICOLOR_8 = "multicolor-8"
    MULTICOLOR_4 = "multicolor-4"
    SINGLE_COLOR_8 = "single-color-8"
    SINGLE_COLOR_4 = "single-color-4"
    BY_COLOR = "by-color"
    PANELS = "panels"

    DEFAULT = MULTICOLOR_8


def segment(grid: Grid, view: View, background: int) -> tuple[Object, ...]:
    """Return the view's objects in scan order. No cell is in two, and only background in none."""
    if view is View.BY_COLOR:
        layers = locations_by_color(grid, background).values()
        return tuple(object_at(grid, layer) for layer in layers)
    if view is View.PANELS:
        return _panels_and_lines(grid)
    steps = neighbor_steps(diagonal=view in (View.MULTICOLOR_8, View.SINGLE_COLOR_8))
    multicolor = view in (View.MULTICOLOR_8, View.MULTICOLOR_4)
    return connected_objects(grid, background, steps, multicolor)


def _panels_and_lines(grid: Grid) -> tuple[Object, ...]:
    """Return each panel whole, then the separator lines, if any, as one last object."""
    panels = [box.indices for row in panel_boxes(grid, find_separator(grid)) for box in row]
    lines = set(chain.from_iterable(locations_by_color(grid).values())).difference(*panels)
    return tuple(object_at(grid, part) for part in (*panels, lines) if part)
