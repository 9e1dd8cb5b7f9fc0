"""The ways to cut a grid into objects."""

from enum import StrEnum

from dsl.geometry.components import connected_objects, objects_by_color
from dsl.geometry.directions import neighbor_steps
from dsl.geometry.panels import find_separator, panel_boxes
from dsl.primitives.objects import as_indices, to_object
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
    """Return the view's objects in reading order: disjoint, and covering all but background."""
    if view is View.BY_COLOR:
        return tuple(objects_by_color(grid, background).values())
    if view is View.PANELS:
        return _panels_and_lines(grid)
    steps = neighbor_steps(diagonal=view in (View.MULTICOLOR_8, View.SINGLE_COLOR_8))
    multicolor = view in (View.MULTICOLOR_8, View.MULTICOLOR_4)
    return connected_objects(grid, background, steps, multicolor)


def _panels_and_lines(grid: Grid) -> tuple[Object, ...]:
    """Return each panel whole, then the separator lines, if any, as one last object."""
    panels = [box.indices for row in panel_boxes(grid, find_separator(grid)) for box in row]
    lines = as_indices(grid).difference(*panels)
    return tuple(to_object(part, grid) for part in (*panels, lines) if part)
