"""Finding copies of a template, whole or partial, in any orientation and at any scale."""

from collections.abc import Collection, Iterator, Mapping

from dsl.extensions.orientation import orientations
from dsl.extensions.places import locations_of, on_grid
from dsl.geometry.components import objects_by_color
from dsl.primitives.argument_types import AnyColor
from dsl.primitives.patches import shift_by_vector
from dsl.primitives.transformations import upscale
from dsl.types import Grid, Location, Object, Vector

__all__ = ["match_template"]


def match_template(
    grid: Grid,
    template: Object,
    key_colors: AnyColor | Collection[AnyColor] | None = None,
    any_orientation: bool = False,
    max_scale: int = 1,
) -> tuple[Object, ...]:
    """Return whole copies of `template` placed wherever its `key_colors` (default: all) match.

    Cells of other colors may differ from the grid or lie off it, so painting the copies completes
    partial ones. A match is dropped if its key cells all belong to matches at larger scales.
    """
    keys = {key_colors} if isinstance(key_colors, int) else key_colors
    layers = objects_by_color(grid)
    variants = orientations(template) if any_orientation else (template,)
    copies: set[Object] = set()
    claimed: set[Location] = set()
    for scale in range(max_scale, 0, -1):
        claimed_by_larger = frozenset(claimed)
        for variant in (upscale(variant, scale) for variant in variants):
            key = frozenset(cell for cell in variant if keys is None or cell[0] in keys)
            for offset in _matching_offsets(grid, layers, key):
                matched = shift_by_vector(locations_of(key), offset)
                if not matched <= claimed_by_larger:
                    copies.add(shift_by_vector(variant, offset))
                    claimed |= matched
    return tuple(sorted(copies, key=lambda copy: sorted(cell[::-1] for cell in copy)))


def _matching_offsets(grid: Grid, layers: Mapping[int, Object], key: Object) -> Iterator[Vector]:
    """Yield the offsets that put `key` on equal cells, trying only where its rarest color is."""
    if not key:
        raise ValueError("the template has no cell of the key colors")
    rarest_first = sorted(key, key=lambda cell: len(layers.get(cell[0], ())))
    rarest, (top, left) = rarest_first[0]
    for _, (row, column) in layers.get(rarest, ()):
        down, right = row - top, column - left
        if all(
            on_grid(grid, (r + down, c + right)) and grid[r + down][c + right] == color
            for color, (r, c) in rarest_first
        ):
            yield down, right
