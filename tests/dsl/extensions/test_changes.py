import pytest

from dsl.extensions.changes import changed_patch, merge_changes
from tests.support.sketches import sketch


def test_the_patch_spans_every_changed_cell():
    assert changed_patch(sketch("1111 1111 1111"), sketch("1111 1211 1131")) == sketch("21 13")


def test_equal_grids_have_no_patch():
    with pytest.raises(ValueError, match="do not differ"):
        changed_patch(sketch("12"), sketch("12"))


def test_merged_changes_include_erasures_and_the_first_version_wins():
    assert merge_changes(sketch("1111"), [sketch("2.11"), sketch("3131")]) == sketch("2.31")
