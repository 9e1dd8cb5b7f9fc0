"""What could stand in the place of each part of a stored program."""

import ast
import inspect
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from dsl.extensions.panels import MASK_RULES
from dsl.vocabulary import functions

NAMES = tuple(
    tuple(family.split())
    for family in (
        "UP DOWN LEFT RIGHT",
        "UP_LEFT UP_RIGHT DOWN_LEFT DOWN_RIGHT",
        "ORTHOGONALS DIAGONALS ALL_DIRECTIONS",
        "identity horizontal_mirror vertical_mirror diagonal_mirror counterdiagonal_mirror"
        " rot90 rot180 rot270",
        "top_half bottom_half left_half right_half",
        "uppermost lowermost leftmost rightmost",
        "center upper_left_corner upper_right_corner lower_left_corner lower_right_corner",
        "size get_height get_width box_area count_colors",
        "is_rectangle is_square is_portrait is_horizontal_line is_vertical_line",
        "most_common_color least_common_color",
        "horizontal_concat vertical_concat",
        "horizontal_split vertical_split",
        "horizontal_line vertical_line",
        "rows_of columns_of",
        "horizontal_matching vertical_matching",
        "upscale horizontal_upscale vertical_upscale",
        "neighbors direct_neighbors diagonal_neighbors",
        "argmax argmin",
        "valmax valmin",
        "max min",
        "any all",
        "add subtract",
        "part_in part_outside",
        "fill fill_background",
        "paint_onto_grid paint_onto_grid_background",
        "tile mirror_tile",
        "repair_symmetry repair_tiling",
    )
)
"""Constants and functions that can replace one another as they are."""

PAINT_POSITIONS = {"fill": 1, "fill_background": 1, "recolor": 0}
DIRECTION_SETS = ("ORTHOGONALS", "DIAGONALS", "ALL_DIRECTIONS", "(UP, DOWN)", "(LEFT, RIGHT)")

# In a form, SUBJECT is the call's first argument, GROUND the background and FIGURE each color.
SEGMENTATIONS = (
    "find_objects(SUBJECT, GROUND)",
    "find_objects(SUBJECT, GROUND, diagonal=True)",
    "find_objects(SUBJECT, GROUND, diagonal=True, multicolor=True)",
    "color_layers(SUBJECT, GROUND)",
    "objects_of_color(SUBJECT, FIGURE)",
    "objects_of_color(SUBJECT, GROUND)",
    "enclosed_regions(SUBJECT, GROUND)",
    "panel_objects(SUBJECT)",
)
PATCHES = (
    "foreground(SUBJECT, GROUND)",
    "of_color(SUBJECT, FIGURE)",
    "of_color(SUBJECT, GROUND)",
)
PICKS = (
    "largest(SUBJECT)",
    "smallest(SUBJECT)",
    "argmax(SUBJECT, count_colors)",
    "argmin(SUBJECT, count_colors)",
    "argmax(SUBJECT, box_area)",
    "odd_one_out(SUBJECT, palette)",
    "odd_one_out(SUBJECT, silhouette)",
    "most_typical(SUBJECT, silhouette)",
    "get_first(SUBJECT)",
    "get_last(SUBJECT)",
)
REGIONS = tuple(
    f"{function}(SUBJECT)"
    for function in """to_indices bounding_box_indices bounding_box_delta box inbox outbox
    corner_indices interior outline halo holes""".split()  # noqa: SIM905
)
FORMS = (SEGMENTATIONS, PATCHES, PICKS, REGIONS)

ALSO_LIKE = {
    "as_objects": SEGMENTATIONS,
    "partition": SEGMENTATIONS,
    "partition_only_foreground": SEGMENTATIONS,
    "extract_first_matching": PICKS,
    "nearest": PICKS,
    "grown_box": REGIONS,
}
"""Functions that a family of forms can replace, though they are not in it."""

OPERATORS: tuple[tuple[type[ast.AST], ...], ...] = (
    (ast.Eq, ast.NotEq, ast.Gt, ast.Lt),
    (ast.LtE, ast.GtE),
    (ast.In, ast.NotIn),
    (ast.Add, ast.Sub),
    (ast.BitAnd, ast.BitOr, ast.BitXor),
)


def names_like(name: str) -> tuple[str, ...]:
    """Return the other constants or functions of a name's family."""
    return next((tuple(n for n in family if n != name) for family in NAMES if name in family), ())


def words_like(word: str) -> tuple[str, ...]:
    """Return the other rules of `combine_masks`, if this is one."""
    return tuple(rule for rule in MASK_RULES if rule != word) if word in MASK_RULES else ()


def in_own_color(call: ast.Call, pieces: Sequence[str]) -> Iterator[str]:
    """Yield a call that paints inside a loop, changed to paint in the color of the loop's piece."""
    position = PAINT_POSITIONS.get(ast.unparse(call.func), len(call.args))
    for piece in pieces if position < len(call.args) else ():
        for reader in ("most_common_color", "least_common_color"):
            arguments = list(call.args)
            arguments[position] = ast.Name(f"{reader}({piece})")
            yield ast.unparse(ast.Call(call.func, arguments, call.keywords))


def numbers_like(number: int) -> tuple[str, ...]:
    """Return the numbers near a small one."""
    return tuple(str(number + step) for step in (1, -1, 2) if 0 <= number + step <= 10)


def expressions_like(node: ast.Call | ast.Compare | ast.BinOp) -> tuple[str, ...]:
    """Return other calls, comparisons or sums of the same operands."""
    if isinstance(node, ast.Call):
        return (*_reformed(node), *_with_options(node))
    if isinstance(node, ast.BinOp):
        others = _operators_like(node.op)
        return tuple(f"({ast.unparse(ast.BinOp(node.left, op, node.right))})" for op in others)
    changed = (
        ast.Compare(node.left, [op, *node.ops[1:]], node.comparators)
        for op in _operators_like(node.ops[0])
    )
    return tuple(f"({ast.unparse(each)})" for each in changed)


def _operators_like(operator: ast.AST) -> list[Any]:
    family = next((family for family in OPERATORS if type(operator) in family), ())
    return [kind() for kind in family if kind is not type(operator)]


def _reformed(call: ast.Call) -> Iterator[str]:
    name = ast.unparse(call.func)
    like = (forms for forms in FORMS if any(form.startswith(f"{name}(") for form in forms))
    for form in next(like, ALSO_LIKE.get(name, ())) if call.args else ():
        yield form.replace("SUBJECT", ast.unparse(call.args[0]))


def _with_options(call: ast.Call) -> Iterator[str]:
    """Yield the call with each switch or set of directions that it leaves out set otherwise."""
    given = {keyword.arg for keyword in call.keywords}
    for position, name, values in _options(ast.unparse(call.func)):
        if position >= len(call.args) and name not in given:
            for value in values:
                keywords = [*call.keywords, ast.keyword(name, ast.Name(value))]
                yield ast.unparse(ast.Call(call.func, call.args, keywords))


@cache
def _options(function: str) -> list[tuple[int, str, tuple[str, ...]]]:
    if function not in functions():
        return []
    options: list[tuple[int, str, tuple[str, ...]]] = []
    for position, (name, parameter) in enumerate(
        inspect.signature(functions()[function]).parameters.items()
    ):
        if isinstance(parameter.default, bool):
            options.append((position, name, (str(not parameter.default),)))
        elif name == "directions":
            options.append((position, name, DIRECTION_SETS))
    return options
