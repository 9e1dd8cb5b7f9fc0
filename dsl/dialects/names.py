"""The names that the two dialects use, and ours for the same things."""

from collections.abc import Iterable
from enum import StrEnum

from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.vocabulary import functions


class Dialect(StrEnum):
    """The vocabulary a solver file is written in."""

    ARC_DSL = "arc-dsl"
    ARC_DSL_LLM = "arc-dsl-llm"


_NUMERALS = ("ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN")

NUMBERS = {"NEG_ONE": -1} | {name: number for number, name in enumerate(_NUMERALS)}
"""arc-dsl's constants that stand for a number in one place and for a color in another."""

LLM_COLORS = {f"COLOR_{name}": Color(number).name for number, name in enumerate(_NUMERALS[:10])} | {
    "COLOR_BELOW": Color.BELOW.name,
    "COLOR_ABOVE": Color.ABOVE.name,
}

BOOLEANS = {"T": "True", "F": "False"}

FUNCTIONS = {
    "apply": "transform",
    "asindices": "as_indices",
    "asobject": "as_object",
    "astuple": "as_tuple",
    "backdrop": "bounding_box_indices",
    "both": "logical_and",
    "bottomhalf": "bottom_half",
    "branch": "condition_if_else",
    "canvas": "create_grid",
    "cmirror": "counterdiagonal_mirror",
    "color": "get_color",
    "colorcount": "color_count",
    "colorfilter": "color_filter",
    "combine": "union",
    "compress": "remove_solid_color_strips_from_grid",
    "connect": "line_between",
    "contained": "contains",
    "corners": "corner_indices",
    "cover": "erase_patch",
    "dedupe": "remove_duplicates",
    "delta": "bounding_box_delta",
    "dmirror": "diagonal_mirror",
    "dneighbors": "direct_neighbors",
    "either": "logical_or",
    "equality": "is_equal",
    "even": "is_even",
    "extract": "extract_first_matching",
    "fgpartition": "partition_only_foreground",
    "first": "get_first",
    "flip": "logical_not",
    "fork": "combine_two_function_results",
    "frontiers": "solid_color_strips_in_grid",
    "gravitate": "move_until_touching",
    "greater": "greater_than",
    "hconcat": "horizontal_concat",
    "height": "get_height",
    "hfrontier": "horizontal_line",
    "hline": "is_horizontal_line",
    "hmatching": "horizontal_matching",
    "hmirror": "horizontal_mirror",
    "hperiod": "horizontal_periodicity",
    "hsplit": "horizontal_split",
    "hupscale": "horizontal_upscale",
    "index": "color_at_location",
    "ineighbors": "diagonal_neighbors",
    "invert": "negate",
    "last": "get_last",
    "lbind": "fix_first_argument",
    "leastcolor": "least_common_color",
    "leastcommon": "least_common",
    "lefthalf": "left_half",
    "llcorner": "lower_left_corner",
    "lrcorner": "lower_right_corner",
    "manhattan": "manhattan_distance",
    "mapply": "transform_and_flatten",
    "matcher": "equals",
    "merge": "flatten",
    "mfilter": "keep_if_condition_and_flatten",
    "mostcolor": "most_common_color",
    "mostcommon": "most_common",
    "move": "move_object",
    "mpapply": "transform_both_and_flatten",
    "normalize": "shift_to_origin",
    "numcolors": "count_colors",
    "objects": "as_objects",
    "ofcolor": "of_color",
    "order": "sort",
    "other": "get_other",
    "paint": "paint_onto_grid",
    "pair": "pairwise",
    "papply": "transform_both",
    "portrait": "is_portrait",
    "positive": "is_positive",
    "prapply": "apply_function_on_cartesian_product",
    "product": "cartesian_product",
    "rapply": "apply_each_function",
    "rbind": "fix_last_argument",
    "righthalf": "right_half",
    "sfilter": "keep_if_condition",
    "shape": "get_shape",
    "shift": "shift_by_vector",
    "sizefilter": "size_filter",
    "square": "is_square",
    "subgrid": "smallest_subgrid_containing",
    "toindices": "to_indices",
    "toivec": "to_vertical_vec",
    "tojvec": "to_horizontal_vec",
    "toobject": "to_object",
    "tophalf": "top_half",
    "totuple": "to_tuple",
    "trim": "trim_border",
    "ulcorner": "upper_left_corner",
    "underfill": "fill_background",
    "underpaint": "paint_onto_grid_background",
    "urcorner": "upper_right_corner",
    "vconcat": "vertical_concat",
    "vfrontier": "vertical_line",
    "vline": "is_vertical_line",
    "vmatching": "vertical_matching",
    "vmirror": "vertical_mirror",
    "vperiod": "vertical_periodicity",
    "vsplit": "vertical_split",
    "vupscale": "vertical_upscale",
    "width": "get_width",
}
"""arc-dsl's functions that have another name here. The order of arguments never differs."""

KEYWORDS = {
    "as_objects": {
        "univalued": "each_object_single_color",
        "diagonal": "include_diagonal_neighbors",
        "without_bg": "discard_background",
    },
    "color_at_location": {"loc": "location"},
    "color_count": {"value": "color"},
    "color_filter": {"value": "color"},
    "combine_two_function_results": {"a": "f1", "b": "f2"},
    "create_grid": {"value": "color"},
    "fill": {"value": "color"},
    "fill_background": {"value": "color"},
    "fix_first_argument": {"fixed": "fixed_arg"},
    "fix_last_argument": {"fixed": "fixed_arg"},
    "keep_if_condition_and_flatten": {"function": "condition"},
    "logical_not": {"b": "a"},
    "of_color": {"value": "color"},
    "recolor": {"value": "color"},
    "repeat": {"num": "times"},
    "shift_by_vector": {"directions": "offset"},
    "size_filter": {"n": "size"},
}
"""arc-dsl's parameters that have another name here, by our name for the function."""


def is_dsl_name(name: str) -> bool:
    """Return whether either dialect, or arcmine's own DSL, has a function or constant so named."""
    tables = (FUNCTIONS, BOOLEANS, _NUMERALS, LLM_COLORS, CONSTANTS, functions())
    return any(name in table for table in tables)


def detect_dialect(names: Iterable[str]) -> Dialect:
    """Return the dialect that more of these uses of a name belong to."""
    old = {*FUNCTIONS, *BOOLEANS, *_NUMERALS}
    new = {*FUNCTIONS.values(), *LLM_COLORS}
    lead = sum((name in old) - (name in new) for name in names)
    return Dialect.ARC_DSL if lead > 0 else Dialect.ARC_DSL_LLM
