"""Operators that give a grid of another size."""

from collections.abc import Iterator

from reasoner.search.engine.catalog.makers import (
    grid_operator,
)
from reasoner.search.engine.kernels import colors, grids
from reasoner.search.engine.operator import Operator


def operators() -> Iterator[Operator]:
    """Yield the family's operators."""
    yield grid_operator("smallest_subgrid_containing(patch, stage)", grids.crop, 0, 2)
    yield grid_operator("smallest_subgrid_containing(patch, grid)", grids.crop, 0, 4)
    yield grid_operator("crop_inside(stage, patch)", grids.crop, 1, 4)
    yield grid_operator("to_grid(obj, most_common_color(stage))", colors.to_grid, False, 4)
    yield grid_operator("to_grid(obj, BLACK)", colors.to_grid, True, 4)
    halves = ("top_half", "bottom_half", "left_half", "right_half", "trim_border")
    for option, name in enumerate(halves):
        yield grid_operator(f"{name}(grid)", grids.cut, option, 6)
    for index in (0, -1, 1, 2, 3, 4):
        yield grid_operator(
            f"panel_at(grid, dims, {index})", grids.panel_at, index, 3 + (index > 0), 0
        )
    yield grid_operator(
        "remove_solid_color_strips_from_grid(grid)", grids.drop_lines, grids.SOLID, 5, 4
    )
    yield grid_operator("squeeze_repeats(grid)", grids.drop_lines, grids.REPEATED, 5, 4)
    yield grid_operator("drop_blank_lines(grid)", grids.drop_lines, grids.BLANK, 5, 4)
    yield grid_operator("upscale(grid, number)", grids.upscale, 0, 5, 4)
    yield grid_operator("resize(grid, dims)", grids.resize, False, 3, 8)
    yield grid_operator("condense(grid, dims)", grids.resize, True, 4, 8)
    yield grid_operator("tile_to_shape(grid, dims)", grids.tile, grids.PLAIN, 3, 2)
    yield grid_operator(
        "tile_to_shape(mirror_tile(grid, 2, 2), dims)", grids.tile, grids.MIRRORED, 4, 2
    )
    yield grid_operator("continue_pattern(grid, dims)", grids.tile, grids.CONTINUED, 4, 5)
    for option, side in enumerate(("UP_LEFT", "ORIGIN", "DOWN_RIGHT")):
        yield grid_operator(f"embed(grid, dims, {side})", grids.extend, option, 4 + option)
    yield grid_operator("kronecker(grid, motif, BLACK)", grids.kronecker, 0, 5, 4)
    yield grid_operator("tally(number, dims, BLUE, BLACK)", grids.tally, 0, 3)
