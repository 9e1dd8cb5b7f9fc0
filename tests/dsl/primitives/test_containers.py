from dsl.color import Color
from dsl.primitives import (
    as_generic_tuple,
    as_tuple,
    cartesian_product,
    contains,
    difference,
    flatten,
    initset,
    insert,
    intersection,
    interval,
    make_cell,
    pairwise,
    remove,
    remove_duplicates,
    repeat,
    size,
    to_tuple,
    union,
)
from tests.support.pieces import grid, some


def test_a_grid_is_a_container_of_rows():
    assert size(grid("123 456")) == 2
    assert contains((4, 5, 6), grid("123 456"))
    assert not contains(4, grid("123 456"))
    assert remove_duplicates(grid("34 12 34 12")) == grid("34 12")


def test_set_operations_keep_the_first_containers_type():
    assert union(some(1, 2), (2, 3)) == some(1, 2, 3)
    assert union((9, 1), some(8, 1)) == (9, 1, 1, 8)
    assert intersection(some(1, 2), some(2, 3)) == some(2)
    assert intersection((3, 1, 2), some(2, 3)) == (3, 2)
    assert difference(some(1, 2), some(2, 3)) == some(1)
    assert difference([3, 1, 2], (1,)) == [3, 2]


def test_single_elements_come_and_go():
    assert initset((1, 2)) == some((1, 2))
    assert insert(3, some(1)) == some(1, 3)
    assert remove(1, (1, 2, 1)) == (2,)
    assert remove(7, some(1)) == some(1)


def test_flattening_keeps_the_outer_type():
    assert flatten(some((1, 2), (2, 3))) == some(1, 2, 3)
    assert flatten((some(8, 1), (5, 4))) == (1, 8, 5, 4)


def test_tuples_are_built():
    assert repeat((1, 2), 2) == grid("12 12")
    assert interval(5, 0, -2) == (5, 3, 1)
    assert to_tuple(some(8, -1, 3)) == (-1, 3, 8)
    assert as_tuple(4, 1) == (4, 1)
    assert as_generic_tuple(some(1), size) == (some(1), size)


def test_a_cell_holds_a_plain_integer():
    assert repr(make_cell(Color.RED, (0, 1))) == "(2, (0, 1))"


def test_elements_are_paired():
    assert cartesian_product((1, 2), some(7)) == some((1, 7), (2, 7))
    assert pairwise(some(8, 1), (5, 4, 3)) == ((1, 5), (8, 4))
