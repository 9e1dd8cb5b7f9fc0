from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsl.task import Pair, Puzzle
from mining.retrieval import FEATURE_NAMES
from mining.retrieval.features import features_of
from tests.support.retrieval import task_for

grids = (
    st.integers(1, 5)
    .flatmap(
        lambda width: st.lists(st.tuples(*[st.integers(0, 3)] * width), min_size=1, max_size=5)
    )
    .map(tuple)
)


def degrees(puzzle):
    return dict(zip(FEATURE_NAMES, features_of(puzzle, ()).tolist(), strict=True))


@pytest.mark.parametrize(
    ("rule", "true", "false"),
    [
        ("fill", "changes lie in enclosed spaces", "cells are recolored"),
        ("fill", "the input has frames", "the output has enclosed spaces"),
        ("crop", "the output is cut from the input", "the grid keeps its shape"),
        ("scale", "the drawing is rescaled", "the output is tiled with turned copies of the input"),
        ("mirror", "the output is the input turned or mirrored", "a new color appears"),
        ("recolor", "each color turns into one color", "background is painted"),
    ],
)
def test_features_state_what_a_rule_does(rule, true, false):
    found = degrees(task_for(rule).puzzle)
    assert (found[true], found[false]) == (255, 0)


def test_a_line_between_two_dots_joins_cells_of_one_color():
    blank = (0,) * 6
    pair = Pair((blank, (2, 0, 0, 0, 0, 2), blank), (blank, (2,) * 6, blank))
    found = degrees(Puzzle((pair,), ()))
    assert found["changes join cells of one color"] == 255
    assert found["horizontal lines are drawn"] > found["vertical lines are drawn"] == 0


@pytest.mark.filterwarnings("error")
@given(st.lists(st.builds(Pair, grids, grids), min_size=1, max_size=6))
def test_any_pairs_have_features_whatever_their_order(pairs):
    puzzle = Puzzle(tuple(pairs), ())
    assert degrees(puzzle) == degrees(replace(puzzle, train=puzzle.train[::-1]))
