from dsl.extensions.cell_sets import lattice, matching_cells, next_to, solid_blocks
from dsl.geometry.directions import ORTHOGONALS
from dsl.primitives.colors import of_color
from tests.support.sketches import sketch


def marked(text):
    return of_color(sketch(text), 1)


def test_next_to_counts_neighbors_and_keeps_the_patch_s_own_cells():
    assert next_to(marked("11 1."), ORTHOGONALS, at_least=2) == {(0, 0), (1, 1)}
    assert next_to((3, 3), (0, 1)) == {(3, 4)}
    assert len(next_to(frozenset({(5, (0, 0))}))) == 8


def test_solid_blocks_drops_what_is_too_thin():
    assert solid_blocks(marked("1111 11.1 ...1"), 2) == marked("11 11")
    assert solid_blocks(frozenset(), 2) == frozenset()


def test_lattice_keeps_step_with_its_start():
    assert lattice(sketch(".... .... ...."), (2, 3), (2, 4)) == marked(".1.. .... .1..")


def test_matching_cells_are_where_two_grids_agree():
    assert matching_cells(sketch("12 34"), sketch("13 24")) == {(0, 0), (1, 1)}


def test_they_work_at_side_128():
    grid = ((0,) * 128,) * 128
    everything = matching_cells(grid, grid)
    assert len(everything) == 128 * 128
    assert solid_blocks(everything, 2) == everything
    assert len(next_to(lattice(grid, (2, 2)), ORTHOGONALS, at_least=2)) == 2 * 63 * 64
