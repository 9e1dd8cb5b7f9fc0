from hypothesis import given

from dsl.extensions.objects import (
    color_layers,
    connected_parts,
    find_objects,
    foreground,
    objects_of_color,
    paint_all,
    union_all,
)
from dsl.primitives.objects import as_objects
from tests.support.pieces import grid, marks, small_grids, spots

PICTURE = grid("0012 0100 0003")


def test_objects_come_in_reading_order():
    assert [len(found) for found in find_objects(PICTURE, diagonal=True)] == [2, 1, 1]
    assert find_objects(PICTURE, multicolor=True)[0] == marks("12", 0, 2)
    assert find_objects(grid("110"), background=0) == (marks("11"),)


@given(small_grids)
def test_objects_agree_with_the_compatible_function(picture):
    assert set(find_objects(picture)) == as_objects(picture)
    assert set(find_objects(picture, None, True, True)) == as_objects(picture, False, True)


def test_the_background_can_be_split_into_objects_too():
    assert objects_of_color(grid("0100"), 0) == (marks("0"), marks("..00"))
    assert objects_of_color(grid("0100"), 7) == ()


def test_layers_and_foreground_ignore_connection():
    assert color_layers(grid("201020")) == (marks("2...2"), marks("..1"))
    assert foreground(grid("201020")) == marks("2.1.2")


def test_parts_keep_their_colors_and_may_bridge_gaps():
    assert connected_parts(marks("12.3")) == (marks("12"), marks("...3"))
    assert connected_parts(spots("#.#..#"), gap=1) == (spots("#.#"), spots(".....#"))
    assert connected_parts(spots("#. .#"), diagonal=True) == (spots("#. .#"),)


def test_patches_merge_and_later_objects_paint_on_top():
    assert union_all([spots("#"), spots(".#")]) == spots("##")
    assert paint_all(grid("000"), [marks("22"), marks(".111")]) == grid("211")
