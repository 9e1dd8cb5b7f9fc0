from dsl.extensions.selection import (
    box_area,
    is_inside,
    is_rectangle,
    largest,
    most_typical,
    nearest,
    odd_one_out,
    silhouette,
    smallest,
    touches,
)
from tests.support.pieces import grid, marks, spots


def test_size_counts_the_cells_of_patches_and_of_grids():
    assert largest([marks("1"), marks("22"), marks("33")]) == marks("22")
    assert smallest([grid("111"), grid("2 2")]) == grid("2 2")


def test_a_tie_in_a_set_goes_to_the_lowest_member():
    assert largest(frozenset({marks("3"), marks("1"), marks("2")})) == marks("1")


def test_the_odd_one_and_the_typical_one_go_by_the_key():
    objects = [marks("1"), marks("22"), marks("33", 4, 4)]
    assert odd_one_out(objects, silhouette) == marks("1")
    assert most_typical(objects, silhouette) == marks("22")
    assert odd_one_out([4, 4, 7]) == 7


def test_the_nearest_place_is_never_the_target_itself():
    objects = [marks("1"), marks("....2"), marks("..3")]
    assert nearest(objects, objects[0]) == marks("..3")
    assert nearest(objects, (1, 4)) == marks("....2")


def test_a_silhouette_can_forget_orientation():
    one, other = marks("11 1. 1.", 3, 3), spots("### #..")
    assert silhouette(one) == spots("## #. #.")
    assert silhouette(one, any_orientation=True) == silhouette(other, any_orientation=True)


def test_a_rectangle_fills_its_box():
    assert box_area(spots("#.. ..#")) == box_area(grid("000 000")) == 6
    assert is_rectangle(marks("12 34"))
    assert not is_rectangle(marks("12 3."))
    assert not is_rectangle(frozenset())


def test_corners_touch_only_when_asked():
    assert touches(marks("1"), (0, 1))
    assert not touches(marks("1"), (1, 1))
    assert touches(marks("1"), (1, 1), diagonal=True)


def test_a_patch_is_not_inside_itself():
    corners = spots("#.. ... ..#")
    assert is_inside((1, 1), corners)
    assert not is_inside(spots("####"), corners)
    assert not is_inside(corners, corners)
