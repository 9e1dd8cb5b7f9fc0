"""A grid seen as objects on a background."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape

from dsl.drawing import grid_svg
from dsl.geometry.components import background_of
from dsl.primitives.painting import create_grid, paint_onto_grid
from dsl.scenes.objects import SceneObject
from dsl.scenes.relations import Relation, RelationKind, relations_among
from dsl.scenes.views import View, segment
from dsl.types import Grid, Vector


@dataclass(frozen=True)
class Scene:
    """The objects of a grid under one view. Nothing of the grid is lost."""

    shape: Vector
    background: int
    view: View
    objects: tuple[SceneObject, ...]

    @cached_property
    def relations(self) -> tuple[Relation, ...]:
        """The edges of the scene graph, computed on first use."""
        return relations_among(self.objects)

    def render(self) -> Grid:
        """Return the grid that the scene was made from."""
        cells = frozenset(cell for obj in self.objects for cell in obj.cells)
        return paint_onto_grid(create_grid(self.background, self.shape), cells)

    def describe(self, limit: int = 20) -> str:
        """Return the scene in words: its `limit` largest objects, and relations among those."""
        by_size = sorted(range(len(self.objects)), key=lambda n: -self.objects[n].size)
        shown = sorted(by_size[:limit])
        height, width = self.shape
        lines = [
            f"{height}x{width} grid, background {self.background!r}, "
            f"{_counted(len(self.objects), 'object')} ({self.view})",
            *(f"#{n} {_object_text(self.objects[n])}" for n in shown),
        ]
        if hidden := len(self.objects) - len(shown):
            lines.append(f"and {hidden} more, none larger")
        return "\n".join(lines + _relation_lines([self.objects[n] for n in shown], shown))

    def _repr_html_(self) -> str:
        return f"{grid_svg(self.render())}<pre>{escape(self.describe())}</pre>"


def scene_of(grid: Grid, view: View = View.DEFAULT, background: int | None = None) -> Scene:
    """Return the grid's scene graph. The background is the most common color unless given."""
    view = View(view)
    background = background_of(grid, background)
    groups = segment(grid, view, background)
    objects = tuple(SceneObject.measure(cells, grid, background) for cells in groups)
    return Scene((len(grid), len(grid[0])), background, view, objects)


def _object_text(obj: SceneObject) -> str:
    box = obj.box
    colors = ", ".join(f"{obj.histogram[color]} {color.name}" for color in obj.colors)
    text = f"{obj.label}, {box.height}x{box.width} at ({box.top}, {box.left}), cells: {colors}"
    return f"{text}; cavities: {len(obj.cavities)}" if obj.cavities else text


def _relation_lines(objects: Sequence[SceneObject], numbers: Sequence[int]) -> list[str]:
    pairs: dict[RelationKind, list[str]] = {}
    for relation in relations_among(objects):
        pair = f"(#{numbers[relation.first]}, #{numbers[relation.second]})"
        pairs.setdefault(relation.kind, []).append(pair)
    return [f"{kind}: {' '.join(listed)}" for kind, listed in pairs.items()]


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
