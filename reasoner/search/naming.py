"""Names for the variables of written programs."""

import ast
import builtins
from collections.abc import Container
from itertools import chain, count
from typing import cast

from dsl.color import Color
from dsl.vocabulary import functions

_FUNCTIONS_BY_NOUN = {
    "objects": "find_objects",
    "layers": "color_layers",
    "panels": "panel_objects",
    "parts": "connected_parts",
    "rows": "rows_of",
    "columns": "columns_of",
    "content": "foreground",
    "cells": "as_object to_object to_indices only_color without_color of_color",
    "merged": "union_all",
    "form": "silhouette",
    "summary": "summarize_panels",
    "roles": "color_roles reversed_pairs",
    "turns": "turns_to_bottom negate",
    "tall": "is_portrait",
    "flip": "condition_if_else",
    "counted": "tally",
    "chosen": "argmax argmin largest",
    "odd_one": "odd_one_out",
    "typical": "most_typical",
    "highest": "valmax",
    "lowest": "valmin",
    "count": "size count_colors",
    "height": "get_height",
    "width": "get_width",
    "dims": "get_shape",
    "amount": "add subtract multiply divide double",
    "common_color": "most_common_color",
    "rare_color": "least_common_color",
    "line_color": "separator_color",
    "nearby_color": "surrounding_color",
    "canvas": "create_grid embed",
    "cropped": "smallest_subgrid_containing crop_inside crop_to_content trim_border to_grid",
    "half": "top_half bottom_half left_half right_half",
    "panel": "panel_at",
    "squeezed": "squeeze_repeats drop_blank_lines remove_solid_color_strips_from_grid",
    "scaled": "upscale resize condense",
    "tiled": "tile_to_shape mirror_tile continue_pattern repeat_across",
    "fractal": "kronecker",
    "joined": "horizontal_concat vertical_concat",
    "mirrored": "horizontal_mirror vertical_mirror diagonal_mirror counterdiagonal_mirror "
    "mirror_about mirror_beside",
    "turned": "rot90 rot180 rot270 rotate rotate_about",
    "area": "bounding_box_indices grown_box",
    "gaps": "bounding_box_delta",
    "frame": "box inbox outbox",
    "corners": "corner_indices",
    "corner": "upper_left_corner",
    "middle": "center initset",
    "ring": "halo next_to",
    "inside": "interior",
    "edge": "outline",
    "cavities": "holes",
    "flooded": "flood",
    "rectangles": "placements_in rectangle",
    "block": "largest_rectangle solid_blocks",
    "shared": "part_in",
    "remainder": "part_outside",
    "rays": "extend_cells cast_rays",
    "links": "lines_between",
    "moved": "shift_by_vector shift_to_origin slide_to settle slide_until_blocked align_with",
    "copy": "center_on place_at",
    "copies": "match_template",
    "recolored": "recolor reverse_colors nearest_colors switch replace map_colors",
    "filled": "fill",
    "painted": "paint_onto_grid",
}
NOUNS = {name: noun for noun, names in _FUNCTIONS_BY_NOUN.items() for name in names.split()}


def name_for(call: ast.Call | ast.ListComp) -> str:
    """Return a name for a list, or for a call whose arguments are variables and constants."""
    if isinstance(call, ast.ListComp):
        if not isinstance(call.elt, ast.Call):
            return "kept"
        tinted = ast.unparse(call.elt.func) == "recolor" and isinstance(call.elt.args[-1], ast.Call)
        noun = name_for(cast(ast.Call, call.elt.args[-1]) if tinted else call.elt)
        return f"all_{noun}" if noun.endswith(("s", "ed")) else f"{noun.replace('copy', 'copie')}s"
    function = ast.unparse(call.func)
    words = [argument.id for argument in call.args if isinstance(argument, ast.Name)]
    color = next((word.lower() for word in words if word in Color.__members__), None)
    if function == "objects_of_color":
        return f"{color or 'colored'}_objects"
    if color and function in ("of_color", "only_color"):
        return f"{color}_cells"
    if color and function == "fill":
        return f"with_{color}"
    return NOUNS.get(function) or (f"after_{function}" if function in functions() else "flipped")


def fresh_name(name: str, taken: Container[str]) -> str:
    """Return the name, numbered if need be so that it hides nothing."""
    options = chain([name], (f"{name}_{number}" for number in count(2)))
    return next(
        option
        for option in options
        if option not in taken and option not in functions() and not hasattr(builtins, option)
    )
