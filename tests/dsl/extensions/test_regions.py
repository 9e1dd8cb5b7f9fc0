from dsl.extensions.regions import (
    enclosed_regions,
    fill_enclosed,
    flood,
    halo,
    holes,
    interior,
    leading_edge,
    outline,
)
from dsl.geometry.directions import DOWN_RIGHT, RIGHT
from tests.support.pieces import grid, marks, spots

DIAMOND = grid("0100 1010 0100")


def test_diagonal_walls_enclose_and_the_edge_of_the_grid_does_not():
    assert enclosed_regions(DIAMOND) == (frozenset({(1, 1)}),)
    assert fill_enclosed(DIAMOND, 4) == grid("0100 1410 0100")


def test_holes_come_in_reading_order():
    assert holes(spots("###### #.#..# ######")) == (spots("#", 1, 1), spots("##", 1, 3))
    assert holes(spots("#.# ###")) == ()


def test_a_patch_is_its_interior_and_its_outline():
    notched = spots(".### #### ####")
    assert interior(notched) == {(1, 2)}
    assert interior(notched, diagonal=False) == {(1, 1), (1, 2)}
    assert outline(notched) == spots(".### ##.# ####")


def test_the_leading_edge_is_a_side_or_a_corner():
    assert leading_edge(marks("11 11 1."), RIGHT) == spots(".# .#")
    assert leading_edge(marks("11 11"), DOWN_RIGHT) == {(1, 1)}


def test_a_halo_surrounds_without_covering():
    assert halo((1, 1)) == spots("### #.# ###")
    assert halo((2, 2), diagonal=False, thickness=2) == spots("..#.. .###. ##.## .###. ..#..")


def test_a_flood_spreads_from_a_source_of_any_color():
    assert flood(grid("20010"), (0, 0), 0) == spots(".##")
    assert flood(grid("01 10"), (0, 0), 0, diagonal=True) == spots("#. .#")
