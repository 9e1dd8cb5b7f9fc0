"""Each extension, on distances that the compatible functions' limits would cut short."""

import importlib

import pytest

from dsl.constants import CONSTANTS
from dsl.primitives.painting import create_grid, fill
from dsl.scenes import Box
from dsl.types import MAX_SIDE
from dsl.vocabulary import functions

SUBJECTS = (
    "colors framing lines matching motion objects orientation panels placement rectangles regions"
    " selection sequences tiling"
)

BLANK = create_grid(0, (MAX_SIDE, MAX_SIDE))
INSIDE = Box(2, 2, 125, 125).indices
RING = Box(1, 1, 126, 126).indices - INSIDE
CROSS = Box(0, 63, 127, 64).indices | Box(63, 0, 64, 127).indices
SCENERY = {
    "blank": BLANK,
    "inside": INSIDE,
    "ring": RING,
    "frame": frozenset((1, location) for location in RING),
    "framed": fill(BLANK, 1, RING),
    "dot": frozenset({(2, (0, 0))}),
    "dotted": fill(BLANK, 2, frozenset({(0, 0)})),
    "crossed": fill(fill(BLANK, 5, CROSS), 2, frozenset({(127, 127)})),
}

FACTS = [
    "ranked_colors(crossed) == colors_in_order(crossed) == (0, 5, 2)",
    "main_color(crossed, 0) == 5",
    "surrounding_color(framed, inside) == 1",
    "map_colors(framed, {1: 0}) == blank",
    "only_color(frame | dot, 2) == without_color(frame | dot, 1) == dot",
    "pad(crop_to_content(framed), 0) == framed",
    "get_shape(crop_inside(framed, ring)) == (124, 124)",
    "to_grid(frame, 0) == trim_border(framed)",
    "get_shape(squeeze_repeats(framed)) == (5, 5)",
    "get_shape(drop_blank_lines(framed)) == (126, 126)",
    "resize(((0,),), (128, 128)) == blank",
    "tally(1, (128, 128), 2, 0) == dotted",
    "len(cast_rays(blank, dot, ALL_DIRECTIONS)) == 3 * 127",
    "len(lines_through(blank, (127, 127))) == 255",
    "len(bouncing_ray(blank[:5], (0, 0), DOWN_RIGHT)) == 128",
    "lines_between(ring) == inside",
    "direction_to(dot, (127, 0)) == DOWN",
    "match_template(framed, frame, any_orientation=True) == (frame,)",
    "slide_to(dot, (127, 0)) == {(2, (126, 0))}",
    "settle(dotted, DOWN) == dotted[::-1]",
    "find_objects(framed) == objects_of_color(framed, 1) == color_layers(framed) == (frame,)",
    "foreground(framed) == frame",
    "connected_parts(union_all([frame, dot])) == (dot, frame)",
    "paint_all(blank, [frame]) == framed",
    "rotate(dotted, 2)[127][127] == 2",
    "rotate_about(dot, ring) == mirror_about(dot, ring, RIGHT) == {(2, (0, 127))}",
    "mirror_beside(ring, DOWN) == place_at(ring, (127, 1))",
    "separator_color(crossed) == 5",
    "[get_shape(panel) for panel in split_panels(crossed)] == [(63, 63)] * 4",
    "get_shape(join_panels(panel_table(crossed), 5)) == (127, 127)",
    "join_aligned([((2,),), ((0,) * 126,) * 128], UP, 0) == dotted",
    "sort_clockwise(ring, inside)[0] == (1, 64)",
    "cyclic_pairs(range(128))[-1] == (127, 0)",
    "stacking_order(framed, [frame, as_object(blank)]) == (as_object(blank), frame)",
    "upper_left_corner(panel_objects(crossed)[3]) == (65, 65)",
    "split_blocks(framed, (128, 64)) == (split_in_two(framed),)",
    "summarize_panels(crossed) == ((0, 0), (0, 2))",
    "overlay([blank, framed]) == combine_masks([blank, framed], 'xor', 1) == framed",
    "center_on(place_at(ring, (0, 0)), inside) == ring",
    "stamp(blank, dot, [(127, 127)]) == paste(blank, dotted, (127, 127)) == rot180(dotted)",
    "rectangle((2, 2), (124, 124)) == grown_box(ring, -1) == gap_between((1, 1), (126, 126))",
    "largest_rectangle(inside | {(0, 0)}) == inside",
    "len(placements_in(rectangle((0, 0), (1, 125)), ring)) == 4",
    "enclosed_regions(framed) == holes(ring) == (inside,)",
    "fill_enclosed(framed, 4) == fill(framed, 4, inside)",
    "interior(inside | ring) == flood(framed, (9, 9), 0) == inside",
    "outline(inside | ring) == halo(inside) == ring",
    "len(leading_edge(ring, DOWN)) == 126",
    "largest([dot, frame]) == odd_one_out([dot, dot, frame]) == frame",
    "smallest([frame, dot]) == most_typical([frame, dot, dot]) == dot",
    "nearest([(64, 64), (127, 127)], ring) == (127, 127)",
    "box_area(silhouette(frame)) == 126 * 126",
    "is_rectangle(inside) and is_inside(inside, ring) and touches(inside, ring)",
    "tile(((0,),), 128, 128) == tile_to_shape(((0,),), (128, 128)) == blank",
    "mirror_tile(crop(framed, (0, 0), (64, 64)), 2, 2) == framed",
    "kronecker(framed, ((1,),)) == framed",
    "continue_pattern(((0, 0),), (128, 128)) == blank",
    "len(repeat_along(blank, dot, DOWN_RIGHT)) == 128",
]


@pytest.mark.parametrize("fact", FACTS)
def test_extensions_work_at_the_largest_side(fact):
    assert eval(fact, {**functions(), **CONSTANTS, **SCENERY})


@pytest.mark.parametrize("subject", SUBJECTS.split())
def test_the_facts_leave_no_function_out(subject):
    called = {name for fact in FACTS for name in compile(fact, "fact", "eval").co_names}
    assert set(importlib.import_module(f"dsl.extensions.{subject}").__all__) <= called
