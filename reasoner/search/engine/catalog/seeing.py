"""Operators that read a grid: colors, counts, pieces and choices among them."""

from collections.abc import Iterator
from dataclasses import replace

from dsl.color import COLORS
from reasoner.search.engine.catalog.makers import (
    MIRRORS,
    SPLIT_LAG,
    TURNS,
    grid_operator,
    object_operator,
)
from reasoner.search.engine.kernels import colors, grids, measures, pieces
from reasoner.search.engine.kernels.grids import TRANSPOSE
from reasoner.search.engine.kinds import Kind, Mode, Rule
from reasoner.search.engine.operator import Operator
from reasoner.search.engine.sprite import Kernel


def operators() -> Iterator[Operator]:
    """Yield the family's operators, the ten colors first."""
    yield from _scalars()
    yield from _segmentations()
    yield from _filters()
    yield from _orientations()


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
    yield object_operator("foreground(grid)", colors.choose, colors.ALL_BUT_MAIN, 1)
    yield object_operator("foreground(grid, BLACK)", colors.choose, colors.ALL_BUT_BLACK, 1)
    yield replace(only, tint="color")
    yield object_operator("foreground(grid, color)", colors.choose, colors.ALL_BUT_GIVEN, 2)
    yield object_operator("as_object(grid)", colors.choose, colors.ALL, 3)
    yield object_operator("only_color(obj, color)", colors.choose, colors.ONLY_GIVEN, 4)
    yield object_operator("without_color(obj, color)", colors.choose, colors.ALL_BUT_GIVEN, 5)
    yield object_operator("to_object(patch, stage)", colors.read_under, False, 6, 2)
    yield object_operator(
        "to_object(bounding_box_indices(patch), stage)", colors.read_under, True, 6, 2
    )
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
        yield grid_operator(f"{name}(grid)", grids.orient, option, 5 + option // TRANSPOSE)
    for name, option in zip(("rot90", "rot180", "rot270"), TURNS, strict=True):
        yield grid_operator(f"{name}(grid)", grids.orient, option, 6)
    yield grid_operator("create_grid(color, dims)", grids.canvas, 0, 1)


def _split(call: str, kernel: Kernel, option: int, cost: int) -> Operator:
    return Operator(call, kernel, option, Kind.PIECES, cost + SPLIT_LAG, Mode.SPLIT, weight=16)
