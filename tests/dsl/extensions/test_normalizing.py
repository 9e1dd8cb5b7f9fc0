"""Common forms for grids, and the ways back."""

import pytest

from dsl.extensions.colors import map_colors
from dsl.extensions.framing import squeeze_repeats
from dsl.extensions.normalizing import color_roles, reversed_pairs, turns_to_bottom, unsqueeze
from dsl.extensions.orientation import rotate
from dsl.primitives.colors import of_color
from tests.support.pieces import grid


def test_roles_rename_by_frequency_around_the_kept_colors_and_can_be_undone():
    picture = grid("7771 5541")
    roles = color_roles(picture, kept=(1,))
    assert map_colors(picture, roles) == grid("0001 2231")
    assert map_colors(grid("0001 2231"), reversed_pairs(roles)) == picture


@pytest.mark.parametrize(
    "upright", [grid("000 000 010"), grid("000 000 001")], ids=["side", "corner"]
)
@pytest.mark.parametrize("turns", range(4))
def test_every_turn_of_a_grid_is_brought_to_the_same_heading(upright, turns):
    turned = rotate(upright, turns)
    assert rotate(turned, turns_to_bottom(turned, of_color(turned, 1))) == upright


def test_unsqueezing_restores_the_blocks():
    blocks = grid("1122 1122 3332")
    assert unsqueeze(squeeze_repeats(blocks), blocks) == blocks
    assert unsqueeze(grid("456 789"), blocks) == grid("4456 4456 7789")
