import pytest

from dsl.extensions.orientation import orientations
from dsl.scenes.labels import Label, label_of
from tests.support.pieces import spots

EXAMPLES = {
    Label.CELL: ["#"],
    Label.SQUARE: ["## ##"],
    Label.RECTANGLE: ["### ###"],
    Label.FRAME: ["### #.# ###", "##### ##..# ##### #####"],
    Label.PLUS: [".#. ### .#.", ".#.. #### .#.. .#.."],
    Label.L: ["#. ##", "#.. #.. #.. ###"],
    Label.T: ["### .#.", "##### ..#.. ..#.."],
    Label.U: ["#.# ###", "#..# #..# ####"],
    Label.DIAGONAL: ["#. .#", "#.. .#. ..#"],
    Label.X: ["#.# .#. #.#"],
    Label.TRIANGLE: ["#.. ##. ###", "..#.. .###. #####"],
    Label.IRREGULAR: ["##. .##", "#.#", "### #.. ### #.. ###", "..###.. .#####. #######"],
}


@pytest.mark.parametrize("label", EXAMPLES)
def test_a_shape_has_its_label_in_every_orientation(label):
    for text in EXAMPLES[label]:
        assert {label_of(turned) for turned in orientations(spots(text))} == {label}


def test_bars_are_named_by_their_direction():
    assert label_of(spots("###")) is Label.HORIZONTAL_BAR
    assert label_of(spots("# #")) is Label.VERTICAL_BAR
