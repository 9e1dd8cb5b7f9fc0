"""Every operator of the engine, by family."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import cache

from dsl.color import COLORS
from reasoner.search.engine.kernels import colors, figures, grids, measures, moves, pieces
from reasoner.search.engine.kernels.grids import FLIP_COLUMNS, FLIP_ROWS, TRANSPOSE
from reasoner.search.engine.kinds import Kind, Mode, Rule
from reasoner.search.engine.operator import OWN_COLOR, Operator
from reasoner.search.engine.sprite import Kernel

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

MIRRORS = {
    "horizontal_mirror": FLIP_ROWS,
    "vertical_mirror": FLIP_COLUMNS,
    "diagonal_mirror": TRANSPOSE,
    "counterdiagonal_mirror": TRANSPOSE | FLIP_ROWS | FLIP_COLUMNS,
}
TURNS = (TRANSPOSE | FLIP_ROWS, FLIP_ROWS | FLIP_COLUMNS, TRANSPOSE | FLIP_COLUMNS)


SPLIT_LAG = 3
"""A list of pieces is no use until it is filtered or mapped. So this much of the cost of that
next step is charged to the split, which keeps the bank from making lists it has no time to use."""


class Family(Enum):
    """What operators are for. A puzzle makes some families likelier than others."""

    SEEING = auto()
    RESHAPING = auto()
    DRAWING = auto()


def _grid(call: str, kernel: Kernel, option: int, cost: int, weight: int = 1) -> Operator:
    return Operator(call, kernel, option, Kind.GRID, cost, weight=weight)


def _object(call: str, kernel: Kernel, option: int, cost: int, weight: int = 1) -> Operator:
    return Operator(call, kernel, option, Kind.OBJECT, cost, weight=weight)


def _figure(call: str, kernel: Kernel, option: int, cost: int, weight: int = 2) -> Operator:
    return Operator(call, kernel, option, Kind.OBJECT, cost, tint=OWN_COLOR, weight=weight)


def _split(call: str, kernel: Kernel, option: int, cost: int) -> Operator:
    return Operator(call, kernel, option, Kind.PIECES, cost + SPLIT_LAG, Mode.SPLIT, weight=16)


def _scalars() -> Iterator[Operator]:
    for color in COLORS:
        yield Operator(color.name, colors.constant, color, Kind.COLOR, 2, weight=0)
    for number in (2, 3):
        yield Operator(str(number), colors.constant, number, Kind.NUMBER, number - 1, weight=0)
    for operand in ("grid", "obj"):
        for option, word in ((colors.COMMONEST, "most"), (colors.RAREST, "least")):
            call = f"{word}_common_color({operand})"
            yield Operator(call, colors.color_of, option, Kind.COLOR, 2 + option)
    yield Operator("size(patch)", measures.of_cells, measures.SIZE, Kind.NUMBER, 4)
    yield Operator("count_colors(obj)", measures.of_cells, measures.COLORS, Kind.NUMBER, 4)


def _segmentations() -> Iterator[Operator]:
    only = Operator("of_color(grid, color)", colors.choose, colors.ONLY_GIVEN, Kind.OBJECT, 1)
    yield _object("foreground(grid)", colors.choose, colors.ALL_BUT_MAIN, 1)
    yield _object("foreground(grid, BLACK)", colors.choose, colors.ALL_BUT_BLACK, 1)
    yield replace(only, tint="color")
    yield _object("foreground(grid, color)", colors.choose, colors.ALL_BUT_GIVEN, 2)
    yield _object("as_object(grid)", colors.choose, colors.ALL, 3)
    yield _object("only_color(obj, color)", colors.choose, colors.ONLY_GIVEN, 4)
    yield _object("without_color(obj, color)", colors.choose, colors.ALL_BUT_GIVEN, 5)
    yield _object("to_object(patch, stage)", colors.read_under, False, 6, 2)
    yield _object("to_object(bounding_box_indices(patch), stage)", colors.read_under, True, 6, 2)
    joins = (
        ("", 0, 2),
        (", diagonal=True, multicolor=True", pieces.DIAGONAL | pieces.MULTICOLOR, 2),
        (", diagonal=True", pieces.DIAGONAL, 3),
        (", multicolor=True", pieces.MULTICOLOR, 3),
    )
    for seen, choice in (("grid", colors.ALL_BUT_MAIN), ("grid, BLACK", colors.ALL_BUT_BLACK)):
        yield _split(f"color_layers({seen})", pieces.grouped, choice, 2)
        for keywords, join, cost in joins:
            yield _split(f"find_objects({seen}{keywords})", pieces.connected, choice | join, cost)
    yield _split("objects_of_color(grid, color)", pieces.connected, colors.ONLY_GIVEN, 2)
    yield _split("panel_objects(grid, color)", pieces.panels, 0, 2)
    parts = colors.ALL | pieces.MULTICOLOR
    yield _split("connected_parts(piece)", pieces.connected, parts, 4)
    yield _split(
        "connected_parts(piece, diagonal=True)", pieces.connected, parts | pieces.DIAGONAL, 4
    )
    bridged = _split(
        "connected_parts(piece, diagonal=True, gap=1)", pieces.connected, parts | pieces.BRIDGING, 5
    )
    yield replace(bridged, weight=50)
    yield _split("rows_of(piece)", pieces.grouped, colors.ALL | pieces.BY_ROW, 6)
    yield _split("columns_of(piece)", pieces.grouped, colors.ALL | pieces.BY_COLUMN, 6)


def _filters() -> Iterator[Operator]:
    ends, usual = (Rule.HIGHEST, Rule.LOWEST), (Rule.RAREST, Rule.COMMONEST)
    table = (
        ("size(patch)", measures.of_cells, measures.SIZE, ends, 3),
        ("size(patch)", measures.of_cells, measures.SIZE, (1,), 4),
        ("size(patch)", measures.of_cells, measures.SIZE, (2, 3, 4, *usual), 6),
        ("size(patch)", measures.of_cells, measures.SIZE, (5, 6), 8),
        ("box_area(patch)", measures.of_box, measures.AREA, ends, 5),
        ("get_height(patch)", measures.of_box, measures.HEIGHT, (*ends, 1), 6),
        ("get_width(patch)", measures.of_box, measures.WIDTH, (*ends, 1), 6),
        ("uppermost(patch)", measures.of_box, measures.TOP, (Rule.LOWEST,), 6),
        ("lowermost(patch)", measures.of_box, measures.BOTTOM, (Rule.HIGHEST,), 6),
        ("leftmost(patch)", measures.of_box, measures.LEFT, (Rule.LOWEST,), 6),
        ("rightmost(patch)", measures.of_box, measures.RIGHT, (Rule.HIGHEST,), 6),
        ("bordering(patch, stage)", measures.of_box, measures.BORDERING, (1,), 5),
        ("count_colors(obj)", measures.of_cells, measures.COLORS, ends, 5),
        ("color_count(obj, color)", measures.of_cells, measures.GIVEN_COLOR, ends, 3),
        ("contains(color, palette(obj))", measures.of_cells, measures.HAS_COLOR, (1,), 3),
        ("most_common_color(obj)", measures.of_cells, measures.MAIN_COLOR, usual, 5),
        ("is_rectangle(patch)", measures.of_cells, measures.RECTANGLE, (1,), 5),
        ("is_square(patch)", measures.of_cells, measures.SQUARE, (1,), 6),
        ("is_even(size(patch))", measures.of_cells, measures.EVEN, (1,), 8),
        ("silhouette(patch)", measures.of_form, measures.SILHOUETTE, usual, 5),
        ("shift_to_origin(obj)", measures.of_form, measures.PICTURE, usual, 5),
        ("is_equal(obj, vertical_mirror(obj))", measures.of_form, measures.MIRRORED, (1,), 6),
        ("size(holes(patch))", measures.of_form, measures.HOLES, (0, Rule.HIGHEST), 6),
        ("size(holes(patch))", measures.of_form, measures.HOLES, (1, 2), 8),
        ("touches(patch, target)", measures.touches, 4, (1,), 4),
        ("touches(patch, target, True)", measures.touches, 8, (1,), 5),
        ("is_equal(silhouette(patch), silhouette(target))", measures.same_shape, 0, (1,), 4),
        ("is_inside(target, patch)", measures.of_box, measures.AROUND, (1,), 5),
        ("is_inside(patch, target)", measures.of_box, measures.INSIDE, (1,), 5),
    )
    for call, kernel, option, rules, cost in table:
        weight = 12 if "holes" in call else 0 if kernel is measures.of_box else 2
        for rule in rules:
            keep = Operator(call, kernel, option, Kind.KEPT, cost, Mode.KEEP, rule)
            keep = replace(keep, source=Kind.KEPT, weight=weight)
            yield keep
            if rule == Rule.COMMONEST:
                yield replace(keep, mode=Mode.PICK)
            yield replace(keep, mode=Mode.DROP, cost=cost + (rule < 0))
    yield Operator("patch", colors.constant, 0, Kind.NUMBER, 3, Mode.COUNT, source=Kind.KEPT)


def _orientations() -> Iterator[Operator]:
    for name, option in MIRRORS.items():
        yield _grid(f"{name}(grid)", grids.orient, option, 5 + option // TRANSPOSE)
    for name, option in zip(("rot90", "rot180", "rot270"), TURNS, strict=True):
        yield _grid(f"{name}(grid)", grids.orient, option, 6)
    yield _grid("create_grid(color, dims)", grids.canvas, 0, 1)


def _reshapings() -> Iterator[Operator]:
    yield _grid("smallest_subgrid_containing(patch, stage)", grids.crop, 0, 2)
    yield _grid("smallest_subgrid_containing(patch, grid)", grids.crop, 0, 4)
    yield _grid("crop_inside(stage, patch)", grids.crop, 1, 4)
    yield _grid("to_grid(obj, most_common_color(stage))", colors.to_grid, False, 4)
    yield _grid("to_grid(obj, BLACK)", colors.to_grid, True, 4)
    halves = ("top_half", "bottom_half", "left_half", "right_half", "trim_border")
    for option, name in enumerate(halves):
        yield _grid(f"{name}(grid)", grids.cut, option, 6)
    for index in (0, -1, 1, 2, 3, 4):
        yield _grid(f"panel_at(grid, dims, {index})", grids.panel_at, index, 3 + (index > 0), 0)
    yield _grid("remove_solid_color_strips_from_grid(grid)", grids.drop_lines, grids.SOLID, 5, 4)
    yield _grid("squeeze_repeats(grid)", grids.drop_lines, grids.REPEATED, 5, 4)
    yield _grid("drop_blank_lines(grid)", grids.drop_lines, grids.BLANK, 5, 4)
    yield _grid("upscale(grid, number)", grids.upscale, 0, 5, 4)
    yield _grid("resize(grid, dims)", grids.resize, False, 3, 8)
    yield _grid("condense(grid, dims)", grids.resize, True, 4, 8)
    yield _grid("tile_to_shape(grid, dims)", grids.tile, grids.PLAIN, 3, 2)
    yield _grid("tile_to_shape(mirror_tile(grid, 2, 2), dims)", grids.tile, grids.MIRRORED, 4, 2)
    yield _grid("continue_pattern(grid, dims)", grids.tile, grids.CONTINUED, 4, 5)
    for option, side in enumerate(("UP_LEFT", "ORIGIN", "DOWN_RIGHT")):
        yield _grid(f"embed(grid, dims, {side})", grids.extend, option, 4 + option)
    yield _grid("kronecker(grid, motif, BLACK)", grids.kronecker, 0, 5, 4)
    yield _grid("tally(number, dims, BLUE, BLACK)", grids.tally, 0, 3)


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
        yield _figure(call, figures.frame, option, cost)
    yield _figure("halo(patch)", figures.halo, figures.STRAIGHT | figures.SLANTED, 5, 8)
    yield _figure("halo(patch, False)", figures.halo, figures.STRAIGHT, 5, 5)
    slanted = "part_outside(next_to(patch, DIAGONALS), patch)"
    yield _figure(slanted, figures.halo, figures.SLANTED, 6, 5)
    for name, option in (("interior", 0), ("outline", figures.OUTLINE)):
        yield _figure(f"{name}(patch)", figures.interior, option | figures.SLANTED, 5, 5)
        yield _figure(f"{name}(patch, False)", figures.interior, option, 7, 4)
    yield _figure("union_all(holes(patch))", pieces.holes, 0, 3, 10)
    yield _figure("flood(stage, patch, most_common_color(stage))", pieces.flood, 0, 6, 20)
    for side in (2, 3):
        yield _figure(f"solid_blocks(patch, {side})", figures.wide_parts, side, 3 + side, 5)
    for upright, dims in enumerate(((1, 3), (3, 1))):
        call = f"union_all(placements_in(rectangle(ORIGIN, {dims}), patch))"
        yield _figure(call, figures.long_parts, upright, 6, 3)
    for axes, step in enumerate(((2, 1), (1, 2), (2, 2)), 1):
        call = f"part_in(piece, lattice(stage, {step}, upper_left_corner(piece)))"
        yield _object(call, figures.alternate, axes, 6)
    yield _figure("largest_rectangle(patch, 2)", figures.largest_rectangle, 2, 5, 10)
    yield _object("part_in(piece, target)", figures.overlap, True, 5, 2)
    yield _object("part_outside(piece, target)", figures.overlap, False, 5, 2)


def _lines() -> Iterator[Operator]:
    for name, (bits, extra) in HEADINGS.items():
        weight = 2 * bits.bit_count()
        yield _object(
            f"extend_cells(obj, stage, {name})",
            figures.rays,
            bits | figures.OWN_COLORS,
            5 + extra,
            weight,
        )
        blocked = f"cast_rays(stage, patch, {name}, most_common_color(stage))"
        yield _figure(blocked, figures.rays, bits | figures.BLOCKED, 6 + extra, weight)
    for name, (bits, extra) in AXES.items():
        yield _figure(f"lines_between(patch, patch, {name})", figures.links, bits, 3 + extra, 10)
    for name in ("ORTHOGONALS", "ALL_DIRECTIONS"):
        bits, extra = AXES[name]
        yield _figure(
            f"lines_between(patch, target, {name})", figures.links_to, bits, 4 + extra, 14
        )


def _moves() -> Iterator[Operator]:
    for step, name in enumerate(DIRECTIONS):
        slant = step // 4
        yield _object(f"shift_by_vector(piece, {name})", moves.shift, step, 6 + slant, 0)
        yield _object(
            f"shift_by_vector(piece, double({name}))", moves.shift, step | moves.TWICE, 8 + slant, 0
        )
        own_size = f"shift_by_vector(piece, multiply(get_shape(piece), {name}))"
        yield _object(own_size, moves.shift, step | moves.BY_OWN_SIZE, 8 + slant, 0)
        yield _object(
            f"mirror_beside(piece, {name})", moves.shift, step | moves.MIRRORING, 7 + slant
        )
    for step, name in enumerate(DIRECTIONS[:4]):
        yield _object(f"slide_until_blocked(stage, piece, {name})", moves.slide, step, 7, 6)
        yield _object(f"align_with(piece, target, {name})", moves.align, step, 6, 0)
        yield _grid(f"settle(grid, {name})", moves.settle, step, 7, 8)
        yield _grid(
            f"settle(grid, {name}, fixed_color=color)", moves.settle, step | moves.PINNING, 7, 8
        )
    for name, option in MIRRORS.items():
        yield _object(f"{name}(piece)", grids.orient, option, 6 + option // TRANSPOSE)
    yield _object("rotate(piece, 2)", grids.orient, TURNS[1], 7)
    for name, option in (("DOWN", FLIP_ROWS), ("RIGHT", FLIP_COLUMNS)):
        yield _object(f"mirror_about(piece, target, {name})", moves.turn_about, option, 5)
    for turns, option in enumerate(TURNS, 1):
        yield _object(f"rotate_about(piece, target, {turns})", moves.turn_about, option, 6)
    yield _object("shift_to_origin(piece)", moves.to_origin, 0, 6, 0)
    yield _object("center_on(other, patch)", moves.copy_onto, False, 4, 0)
    yield _object("place_at(other, upper_left_corner(patch))", moves.copy_onto, True, 5, 0)
    yield _object("slide_to(piece, target)", moves.slide_to, 0, 3, 10)
    yield _object("upscale(obj, number)", grids.upscale, 0, 7, 4)
    for axes, name in enumerate(("DOWN", "RIGHT", "DOWN_RIGHT"), 1):
        yield _object(f"repeat_across(obj, stage, {name})", moves.repeat, axes, 5, 15)
    for key, word in ((moves.BY_MAIN_COLOR, "most"), (moves.BY_RARE_COLOR, "least")):
        for turned in (False, True):
            call = f"union_all(match_template(stage, obj, {word}_common_color(obj), {turned}))"
            option = key | moves.ANY_ORIENTATION * turned
            yield _object(call, moves.complete_copies, option, 6 + turned, 60 + 400 * turned)


def _recolorings() -> Iterator[Operator]:
    yield _object("recolor(most_common_color(obj), obj)", colors.recolor, colors.COMMONEST, 5)
    yield _object("recolor(least_common_color(obj), obj)", colors.recolor, colors.RAREST, 6, 2)
    around = "recolor(surrounding_color(stage, patch, most_common_color(stage)), patch)"
    yield _object(around, colors.recolor, colors.SURROUNDING, 6, 8)
    yield _grid("nearest_colors(grid)", colors.nearest_colors, 0, 5, 12)
    yield _object("reverse_colors(obj)", colors.reverse_colors, 0, 5, 3)


def _variants(operator: Operator) -> Iterator[Operator]:
    """Yield the operator for each kind of operand that it takes: an object, or a list of them."""
    yield operator
    if operator.kinds[0] == operator.result == Kind.OBJECT:
        # Done piece by piece, these give much what they give on the whole.
        cost = operator.cost + (operator.kernel in (figures.rays, figures.halo, moves.shift))
        operator = replace(operator, source=Kind.KEPT, result=Kind.IMAGES, cost=cost)
        yield operator
        yield replace(operator, source=Kind.IMAGES)
    if operator.source == Kind.KEPT:
        yield replace(operator, source=Kind.PIECES, cost=operator.cost - SPLIT_LAG)


@cache
def catalog() -> tuple[tuple[Family, Operator], ...]:
    """Return all the operators. Of two expressions with equal cost and value, the earlier stays."""
    families = {
        Family.SEEING: (_scalars, _segmentations, _filters, _orientations),
        Family.RESHAPING: (_reshapings,),
        Family.DRAWING: (_figures, _lines, _moves, _recolorings),
    }
    return tuple(
        (family, variant)
        for family, groups in families.items()
        for group in groups
        for operator in group()
        for variant in _variants(operator)
    )
