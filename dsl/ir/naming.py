"""Variable names for the intermediate values of generated programs."""

import ast
import builtins
from collections.abc import Container
from itertools import chain, count

from dsl.color import Color
from dsl.ir.nodes import Call, Name, Node, Syntax
from dsl.vocabulary import functions

_FUNCTIONS_BY_NOUN = {
    "objects": "find_objects objects_of_color",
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
    "chosen": "argmax argmin largest smallest",
    "odd_one": "odd_one_out",
    "typical": "most_typical",
    "highest": "valmax max",
    "lowest": "valmin min",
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
    "repaired": "repair_symmetry repair_tiling denoise_symmetry",
    "heading": "direction_to",
    "partner": "nearest",
    "own_color": "main_color",
    "stripes": "lattice",
    "lines": "lines_through",
    "trail": "repeat_along",
    "gap": "gap_between",
    "ranking": "ranked_colors sorted",
    "everywhere": "as_indices",
    "pieces": "split_in_two split_panels split_blocks",
}
NOUNS = {name: noun for noun, names in _FUNCTIONS_BY_NOUN.items() for name in names.split()}

_BY_COLOR = {
    "objects_of_color": "{}_objects",
    "of_color": "{}_cells",
    "only_color": "{}_cells",
    "fill": "with_{}",
}


def name_for(value: Node) -> str:
    """Return a name for what a call or a list comprehension gives."""
    match value:
        case Syntax(ast.ListComp, (Call(Name(function), arguments) as made, _)):
            noun = name_for(arguments[-1] if function == "recolor" else made)
            return f"all_{noun}" if noun.endswith(("s", "ed", "y")) else f"{noun}s"
        case Call(Name(function), arguments) if function in functions() or function in NOUNS:
            names = (argument.id for argument in arguments if isinstance(argument, Name))
            color = next((name.lower() for name in names if name in Color.__members__), None)
            if color and function in _BY_COLOR:
                return _BY_COLOR[function].format(color)
            return NOUNS.get(function, f"after_{function}")
    return "computed" if isinstance(value, Call) else "kept"


def fresh_name(name: str, taken: Container[str]) -> str:
    """Return the name, numbered if need be so that it hides nothing."""
    options = chain([name], (f"{name}_{number}" for number in count(2)))
    free = (option for option in options if option not in taken and option not in functions())
    return next(option for option in free if not hasattr(builtins, option))
