"""Operators that draw, move or recolor objects."""

from collections.abc import Iterator

from reasoner.search.engine.catalog.makers import (
    MIRRORS,
    TURNS,
    figure_operator,
    grid_operator,
    object_operator,
)
from reasoner.search.engine.kernels import colors, figures, grids, moves, pieces
from reasoner.search.engine.kernels.grids import FLIP_COLUMNS, FLIP_ROWS, TRANSPOSE
from reasoner.search.engine.operator import Operator

DIRECTIONS = ("UP", "DOWN", "LEFT", "RIGHT", "UP_LEFT", "DOWN_RIGHT", "UP_RIGHT", "DOWN_LEFT")
"""The DSL's names for `sprite.STEPS`."""

AXES = {
    "(UP, DOWN)": (0x03, 1),
    "(LEFT, RIGHT)": (0x0C, 1),
    "ORTHOGONALS": (figures.STRAIGHT, 0),
    "DIAGONALS": (figures.SLANTED, 1),
    "ALL_DIRECTIONS": (figures.STRAIGHT | figures.SLANTED, 2),
}
"""Sets of directions: their bits, and what they add to an operator's cost."""

HEADINGS = AXES | {name: (1 << step, 1 + step // 4) for step, name in enumerate(DIRECTIONS)}


def operators() -> Iterator[Operator]:
    """Yield the family's operators."""
    yield from _figures()
    yield from _lines()
    yield from _moves()
    yield from _recolorings()


def _figures() -> Iterator[Operator]:
    frames = (
        ("bounding_box_indices(patch)", figures.SOLID, 4),
        ("bounding_box_delta(patch)", figures.DELTA, 4),
        ("box(patch)", figures.BOX, 5),
        ("outbox(patch)", figures.OUTBOX, 5),
        ("inbox(patch)", figures.INBOX, 7),
        ("grown_box(patch, 1)", figures.GROWN, 6),
        ("grown_box(patch, -1)", figures.SHRUNK, 5),
        ("corner_indices(patch)", figures.CORNERS, 6),
        ("initset(center(patch))", figures.CENTER, 6),
    )
    for call, option, cost in frames:
        yield figure_operator(call, figures.frame, option, cost)
    yield figure_operator("halo(patch)", figures.halo, figures.STRAIGHT | figures.SLANTED, 5, 8)
    yield figure_operator("halo(patch, False)", figures.halo, figures.STRAIGHT, 5, 5)
    slanted = "part_outside(next_to(patch, DIAGONALS), patch)"
    yield figure_operator(slanted, figures.halo, figures.SLANTED, 6, 5)
    for name, option in (("interior", 0), ("outline", figures.OUTLINE)):
        yield figure_operator(f"{name}(patch)", figures.interior, option | figures.SLANTED, 5, 5)
        yield figure_operator(f"{name}(patch, False)", figures.interior, option, 7, 4)
    yield figure_operator("union_all(holes(patch))", pieces.holes, 0, 3, 10)
    yield figure_operator("flood(stage, patch, most_common_color(stage))", pieces.flood, 0, 6, 20)
    for side in (2, 3):
        yield figure_operator(f"solid_blocks(patch, {side})", figures.wide_parts, side, 3 + side, 5)
    for upright, dims in enumerate(((1, 3), (3, 1))):
        call = f"union_all(placements_in(rectangle(ORIGIN, {dims}), patch))"
        yield figure_operator(call, figures.long_parts, upright, 6, 3)
    for axes, step in enumerate(((2, 1), (1, 2), (2, 2)), 1):
        call = f"part_in(piece, lattice(stage, {step}, upper_left_corner(piece)))"
        yield object_operator(call, figures.alternate, axes, 6)
    yield figure_operator("largest_rectangle(patch, 2)", figures.largest_rectangle, 2, 5, 10)
    yield object_operator("part_in(piece, target)", figures.overlap, True, 5, 2)
    yield object_operator("part_outside(piece, target)", figures.overlap, False, 5, 2)


def _lines() -> Iterator[Operator]:
    for name, (bits, extra) in HEADINGS.items():
        weight = 2 * bits.bit_count()
        yield object_operator(
            f"extend_cells(obj, stage, {name})",
            figures.rays,
            bits | figures.OWN_COLORS,
            5 + extra,
            weight,
        )
        blocked = f"cast_rays(stage, patch, {name}, most_common_color(stage))"
        yield figure_operator(blocked, figures.rays, bits | figures.BLOCKED, 6 + extra, weight)
    for name, (bits, extra) in AXES.items():
        yield figure_operator(
            f"lines_between(patch, patch, {name})", figures.links, bits, 3 + extra, 10
        )
    for name in ("ORTHOGONALS", "ALL_DIRECTIONS"):
        bits, extra = AXES[name]
        yield figure_operator(
            f"lines_between(patch, target, {name})", figures.links_to, bits, 4 + extra, 14
        )


def _moves() -> Iterator[Operator]:
    for step, name in enumerate(DIRECTIONS):
        slant = step // 4
        yield object_operator(f"shift_by_vector(piece, {name})", moves.shift, step, 6 + slant, 0)
        yield object_operator(
            f"shift_by_vector(piece, double({name}))", moves.shift, step | moves.TWICE, 8 + slant, 0
        )
        own_size = f"shift_by_vector(piece, multiply(get_shape(piece), {name}))"
        yield object_operator(own_size, moves.shift, step | moves.BY_OWN_SIZE, 8 + slant, 0)
        yield object_operator(
            f"mirror_beside(piece, {name})", moves.shift, step | moves.MIRRORING, 7 + slant
        )
    for step, name in enumerate(DIRECTIONS[:4]):
        yield object_operator(f"slide_until_blocked(stage, piece, {name})", moves.slide, step, 7, 6)
        yield object_operator(f"align_with(piece, target, {name})", moves.align, step, 6, 0)
        yield grid_operator(f"settle(grid, {name})", moves.settle, step, 7, 8)
        yield grid_operator(
            f"settle(grid, {name}, fixed_color=color)", moves.settle, step | moves.PINNING, 7, 8
        )
    for name, option in MIRRORS.items():
        yield object_operator(f"{name}(piece)", grids.orient, option, 6 + option // TRANSPOSE)
    yield object_operator("rotate(piece, 2)", grids.orient, TURNS[1], 7)
    for name, option in (("DOWN", FLIP_ROWS), ("RIGHT", FLIP_COLUMNS)):
        yield object_operator(f"mirror_about(piece, target, {name})", moves.turn_about, option, 5)
    for turns, option in enumerate(TURNS, 1):
        yield object_operator(f"rotate_about(piece, target, {turns})", moves.turn_about, option, 6)
    yield object_operator("shift_to_origin(piece)", moves.to_origin, 0, 6, 0)
    yield object_operator("center_on(other, patch)", moves.copy_onto, False, 4, 0)
    yield object_operator("place_at(other, upper_left_corner(patch))", moves.copy_onto, True, 5, 0)
    yield object_operator("slide_to(piece, target)", moves.slide_to, 0, 3, 10)
    yield object_operator("upscale(obj, number)", grids.upscale, 0, 7, 4)
    for axes, name in enumerate(("DOWN", "RIGHT", "DOWN_RIGHT"), 1):
        yield object_operator(f"repeat_across(obj, stage, {name})", moves.repeat, axes, 5, 15)
    for key, word in ((moves.BY_MAIN_COLOR, "most"), (moves.BY_RARE_COLOR, "least")):
        for turned in (False, True):
            call = f"union_all(match_template(stage, obj, {word}_common_color(obj), {turned}))"
            option = key | moves.ANY_ORIENTATION * turned
            yield object_operator(
                call, moves.complete_copies, option, 6 + turned, 60 + 400 * turned
            )


def _recolorings() -> Iterator[Operator]:
    yield object_operator(
        "recolor(most_common_color(obj), obj)", colors.recolor, colors.COMMONEST, 5
    )
    yield object_operator(
        "recolor(least_common_color(obj), obj)", colors.recolor, colors.RAREST, 6, 2
    )
    around = "recolor(surrounding_color(stage, patch, most_common_color(stage)), patch)"
    yield object_operator(around, colors.recolor, colors.SURROUNDING, 6, 8)
    yield grid_operator("nearest_colors(grid)", colors.nearest_colors, 0, 5, 12)
    yield object_operator("reverse_colors(obj)", colors.reverse_colors, 0, 5, 3)
