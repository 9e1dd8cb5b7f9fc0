import numpy as np
import pytest

from dsl import ir
from dsl.primitives.colors import of_color, replace
from dsl.task import Pair
from reasoner.strategies.adaptation.pictures import MdlScorer, picture_of
from tests.support.leads import solver
from tests.support.puzzles import SCENES

GIVEN = SCENES[0]
WANTED = solver("O = fill(I, GREY, halo(of_color(I, RED)))").run(GIVEN)


def gain(value):
    return MdlScorer(Pair(GIVEN, WANTED), aligned=True).gain(picture_of(value, GIVEN, False).cells)


def test_the_output_gains_everything_and_the_input_nothing():
    assert gain(WANTED) == 1
    assert gain(GIVEN) == pytest.approx(0, abs=0.001)


def test_the_right_cells_gain_most_whatever_their_color():
    changed = of_color(WANTED, 5)
    assert gain(replace(WANTED, 5, 7)) > 0.7
    assert gain(changed) > 0.7 > gain(frozenset(sorted(changed)[:4])) > 0.1


def test_a_patch_stands_for_what_it_spans_where_outputs_are_cut_out():
    picture = picture_of([of_color(GIVEN, 3)], GIVEN, cropping=True)
    assert str(picture.expression(ir.Name("x"))) == "smallest_subgrid_containing(union_all(x), I)"
    assert np.array_equal(picture.cells, [[3, 3], [3, 3]])


@pytest.mark.parametrize("value", [3, "and", None, (1, 2), ((1, 2), (3,)), ((11, 0),), ((-1, 0),)])
def test_other_values_have_no_picture(value):
    assert picture_of(value, GIVEN, False) is None
