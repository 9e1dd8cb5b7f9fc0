from dsl.extensions.placement import center_on, paste, place_at, stamp
from tests.support.pieces import grid, marks, spots


def test_a_patch_is_placed_by_its_corner_or_its_center():
    assert place_at(marks(".1 2."), (3, 4)) == marks(".1 2.", 3, 4)
    assert center_on(marks("123"), (5, 5)) == marks("123", 5, 4)
    assert center_on(marks("12"), spots("#..#")) == marks(".12")


def test_stamps_land_on_locations_cells_or_patches():
    blank = grid("0000000")
    assert stamp(blank, marks("121"), [(0, 0), spots("....###")]) == grid("2100121")
    assert stamp(blank, marks("12"), marks("5...5"), anchor=marks("1")) == grid("1200120")


def test_a_pasted_picture_may_be_partly_clear():
    assert paste(grid("5555"), grid("102"), (0, 1)) == grid("5102")
    assert paste(grid("5555"), grid("102"), (0, 1), clear_color=0) == grid("5152")
