from dsl.extensions.motion import settle, slide_to
from dsl.geometry.directions import RIGHT
from tests.support.pieces import grid, marks, spots


def test_a_patch_slides_up_to_its_target():
    assert slide_to(marks("1"), (0, 99)) == marks("1", 0, 98)
    assert slide_to(marks("1"), spots("## ##", 5, 3)) == marks("1", 4, 2)


def test_a_patch_slides_into_a_cup():
    assert slide_to(marks(".1"), spots("#.# ###", 4, 0)) == marks("1", 4, 1)


def test_cells_pile_up_in_order_on_what_is_fixed():
    assert settle(grid("102050300"), RIGHT) == grid("000001253")
    assert settle(grid("102050300"), RIGHT, fixed_color=5) == grid("001250003")
