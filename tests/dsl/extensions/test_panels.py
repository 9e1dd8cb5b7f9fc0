import pytest

from dsl.color import Color
from dsl.extensions.panels import (
    combine_masks,
    join_aligned,
    join_panels,
    overlay,
    panel_objects,
    panel_table,
    separator_color,
    split_blocks,
    split_in_two,
    split_panels,
    summarize_panels,
)
from tests.support.pieces import grid, marks

FOUR = grid("10500 00500 55555 00522 00502")


def test_panels_are_cut_at_the_separator():
    assert separator_color(FOUR) is Color.GREY
    assert split_panels(FOUR) == tuple(map(grid, ["10 00", "00 00", "00 00", "22 02"]))
    assert panel_objects(FOUR)[3] == marks("22 02", 3, 3)


def test_a_grid_without_lines_is_one_panel_and_has_no_separator():
    assert split_panels(grid("12 34")) == (grid("12 34"),)
    with pytest.raises(ValueError, match="divides the grid"):
        separator_color(grid("12 34"))


def test_joining_undoes_splitting():
    assert join_panels(panel_table(FOUR), 5) == FOUR
    blocks = split_blocks(grid("1234 5678"), (1, 2))
    assert blocks[1] == (grid("56"), grid("78"))
    assert join_panels(blocks) == grid("1234 5678")


@pytest.mark.parametrize(
    ("picture", "halves"),
    [("1234 5678", ("12 56", "34 78")), ("1234 5555 6789", ("1234", "6789")), ("152", ("1", "2"))],
)
def test_halves_part_at_a_middle_line_or_across_the_longer_side(picture, halves):
    assert split_in_two(grid(picture)) == tuple(map(grid, halves))


def test_a_summary_has_a_cell_per_panel():
    assert summarize_panels(FOUR) == grid("10 02")


def test_the_first_layer_of_an_overlay_is_on_top():
    assert overlay([grid("100"), grid("220")], background=0) == grid("120")
    with pytest.raises(ValueError, match="one size"):
        overlay([grid("1"), grid("22")])


@pytest.mark.parametrize(
    ("rule", "row"),
    [
        ("and", "0003"),
        ("or", "0333"),
        ("xor", "0330"),
        ("nor", "3000"),
        ("nand", "3330"),
        ("same", "3003"),
    ],
)
def test_masks_combine_by_their_truth_table(rule, row):
    assert combine_masks([grid("0011"), grid("0202")], rule, 3) == grid(row)


def test_an_unknown_rule_lists_the_known_ones():
    with pytest.raises(ValueError, match="and, or, xor"):
        combine_masks([grid("0")], "maybe", 3)


def test_grids_of_unequal_height_are_joined_level_at_one_side():
    grids = [grid("1"), grid("22 22")]
    assert join_aligned(grids, (-1, 0), 7) == grid("1722 7722")
    assert join_aligned(grids, (1, 0), 7) == grid("7722 1722")
