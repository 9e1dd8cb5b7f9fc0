import pytest

from dsl.extensions.matching import match_template
from tests.support.pieces import grid, marks


def test_whole_copies_are_found_in_reading_order():
    assert match_template(grid("1201012"), marks("12", 9, 9)) == (marks("12"), marks(".....12"))


def test_key_colors_find_partial_copies_even_at_the_edge():
    assert match_template(grid("001"), marks("12"), key_colors=1) == (marks("..12"),)
    with pytest.raises(ValueError, match="key colors"):
        match_template(grid("001"), marks("12"), key_colors=[7])


def test_a_copy_may_be_turned():
    assert match_template(grid("0 2 1"), marks("123"), (1, 2)) == ()
    assert match_template(grid("0 2 1"), marks("123"), (1, 2), any_orientation=True) == (
        marks("3 2 1"),
    )


def test_a_large_copy_hides_the_small_ones_inside_it():
    found = match_template(grid("110010 110000"), marks("12"), key_colors=1, max_scale=2)
    assert found == (marks("1122 1122"), marks("....12"))
