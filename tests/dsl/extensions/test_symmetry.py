import numpy as np
import pytest
from hypothesis import given

from dsl.extensions.symmetry import (
    EVERY_MATRIX,
    denoise_symmetry,
    occluding_color,
    repair_symmetry,
    repair_tiling,
    symmetry_of,
)
from dsl.geometry.self_maps import UNKNOWN, SelfMap, agreement
from tests.support.sketches import hide, picture, sketch, sparse_grids

SYMMETRIES = {
    "off-center mirror": lambda r, c: (r, abs(2 * c - 17)),
    "mirror through cells": lambda r, c: (abs(r - 8), c),
    "half turn": lambda r, c: min((r, c), (16 - r, 15 - c)),
    "quarter turn": lambda r, c: min((r, c), (c, 16 - r), (16 - r, 16 - c), (16 - c, r)),
    "diagonal": lambda r, c: frozenset((r, c)),
    "antidiagonal": lambda r, c: min((r, c), (15 - c, 15 - r)),
    "tiling": lambda r, c: (r % 5, c % 4),
    "slanted tiling": lambda r, c: (r % 3, (c + 2 * (r // 3)) % 7),
}


@pytest.mark.parametrize("name", SYMMETRIES)
def test_a_hidden_block_is_restored_and_its_color_found(name):
    whole = picture(1, 16, SYMMETRIES[name])
    holed = hide(whole, 9, 2, 3, 4) if name != "antidiagonal" else hide(whole, 2, 2, 3, 4)
    assert repair_symmetry(holed, 9) == whole
    assert occluding_color(holed) == 9
    assert symmetry_of(holed, 9) == 1


def test_symmetries_combine_to_reach_what_none_does_alone():
    whole = picture(2, 30, lambda r, c: frozenset((abs(2 * r - 31), abs(2 * c - 31))))
    holed = hide(hide(whole, 4, 0, 5, 3), 0, 4, 3, 5)
    assert repair_symmetry(holed) == whole


def test_a_hole_in_a_local_symmetry_is_copied_from_its_surroundings():
    whole = picture(3, 24, lambda r, c: (r, abs(2 * c - 9)) if r < 9 and c < 10 else (r, c, 0))
    assert repair_symmetry(hide(whole, 3, 1, 2, 2), 9) == whole


def test_the_hiding_color_stays_where_it_belongs_to_the_picture():
    whole = hide(picture(4, 16, SYMMETRIES["off-center mirror"]), 1, 7, 1, 4)
    assert repair_symmetry(hide(whole, 9, 3, 3, 3), 9) == whole


@pytest.mark.parametrize("seed", range(5))
def test_hidden_cells_that_truly_have_the_hiding_color_get_it_back(seed):
    whole = picture(seed, 20, lambda r, c: (abs(2 * r - 21), abs(2 * c - 19)))
    assert repair_symmetry(hide(whole, 3, 2, 5, 6, color=7), 7) == whole


def test_the_largest_grid_is_repaired():
    whole = picture(5, 128, lambda r, c: (abs(r - 60), abs(c - 70)))
    assert repair_symmetry(hide(whole, 30, 30, 20, 20), 9) == whole


def test_a_tiling_is_repaired_and_extended():
    small, large = (picture(6, side, lambda r, c: (r % 2, c % 3)) for side in (8, 11))
    assert repair_tiling(hide(small, 2, 2, 3, 3), 9, (11, 11)) == large


def test_a_tiling_seen_once_repeats_at_the_shortest_period_that_fits():
    assert repair_tiling(sketch("12... 21... ....."), 0) == sketch("12121 21212 12121")


@pytest.mark.parametrize(
    ("periods_only", "symmetry"),
    [
        (True, SYMMETRIES["tiling"]),
        (False, lambda r, c: (abs(2 * r - 15), abs(2 * c - 15))),
    ],
)
def test_specks_of_any_color_are_voted_out(periods_only, symmetry):
    whole = picture(7, 16, symmetry)
    assert denoise_symmetry(hide(hide(whole, 1, 1, 2, 2, 8), 9, 12, 1, 2, 0), periods_only) == whole


@pytest.mark.parametrize("grid", [picture(8, 16, lambda r, c: (r, c)), sketch("11 11")])
def test_noise_and_blankness_are_not_symmetric(grid):
    assert symmetry_of(grid) < 0.4


@pytest.mark.parametrize("grid", ["9", "99 99", "19", "1 9 9"])
def test_a_grid_with_next_to_nothing_known_keeps_what_is(grid):
    for repair in (repair_symmetry, repair_tiling):
        assert repair(sketch(grid), 9)[0][0] == sketch(grid)[0][0]


@given(sparse_grids(side=3))
def test_the_transform_finds_a_fault_exactly_where_laying_the_grid_over_itself_does(grid):
    cells = np.where(np.array(grid) == 3, UNKNOWN, grid)
    cells[0, 0] = 1
    scores = agreement(cells, EVERY_MATRIX, cells == UNKNOWN)
    for which, rows, columns in np.ndindex(scores.agreed.shape):
        if at := (which, rows, columns) if which or rows or columns else None:
            images = SelfMap(EVERY_MATRIX[which], (rows, columns)).images(cells)
            seen = images != UNKNOWN
            faulty = (seen & (cells != UNKNOWN) & (images != cells)).any()
            assert (scores.agreed[at] < scores.compared[at]) == faulty
            assert scores.reached[at] == (seen & (cells == UNKNOWN)).sum()
