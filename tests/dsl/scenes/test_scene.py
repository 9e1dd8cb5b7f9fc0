import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsl.color import Color
from dsl.scenes import Box, Label, View, scene_of
from tests.support.pieces import grid, marks, small_grids, spots

FRAMED = grid("1111102 1000100 1030102 1000100 1111100")


@pytest.mark.parametrize("view", View)
@given(picture=small_grids, background=st.none() | st.integers(0, 3))
def test_rendering_a_scene_gives_back_its_grid(view, picture, background):
    scene = scene_of(picture, view, background)
    assert scene.render() == picture
    locations = [location for found in scene.objects for _, location in found.cells]
    assert len(locations) == len(set(locations))


def test_the_background_is_the_mode_and_the_lowest_color_wins_a_tie():
    assert scene_of(grid("550")).background is Color.GREY
    assert scene_of(grid("52")).background is Color.RED
    assert scene_of(grid("550"), background=0).objects[0].cells == marks("55")


def test_an_object_carries_the_features_of_the_paper():
    (found,) = scene_of(grid("00000 01110 01020 01110 00000")).objects
    assert found.box == Box(1, 1, 3, 3)
    assert found.centroid == (2.0, 2.0)
    assert found.canonical_shape == spots("### #.# ###")
    assert found.histogram == (0, 7, 1, 0, 0, 0, 0, 0, 0, 0)
    assert found.cavities == (spots("#", 2, 2),)
    assert (found.label, found.size, found.colors) == (Label.FRAME, 8, (1, 2))


@pytest.mark.parametrize(
    ("picture", "sizes"),
    [("010 101 010", [1]), ("101 101 111", []), ("11111 10101 11111", [1, 1])],
)
def test_cavities_are_four_connected_and_closed(picture, sizes):
    (found,) = scene_of(grid(picture), background=0).objects
    assert [len(cavity) for cavity in found.cavities] == sizes


def test_a_cavity_leaves_out_the_objects_that_stand_in_it():
    assert scene_of(FRAMED).objects[0].cavities == (spots("### #.# ###", 1, 1),)


def test_a_description_names_objects_colors_and_relations():
    assert scene_of(FRAMED).describe().splitlines() == [
        "5x7 grid, background BLACK, 4 objects (multicolor-8)",
        "#0 frame, 5x5 at (0, 0), cells: 16 BLUE; cavities: 1",
        "#1 cell, 1x1 at (0, 6), cells: 1 RED",
        "#2 cell, 1x1 at (2, 2), cells: 1 GREEN",
        "#3 cell, 1x1 at (2, 6), cells: 1 RED",
        "contains: (#0, #2)",
        "aligned: (#0, #2) (#1, #3) (#2, #3)",
        "same shape: (#1, #2) (#2, #3)",
    ]


def test_a_long_description_keeps_the_largest_objects_and_their_numbers():
    lines = scene_of(grid("102203300000")).describe(limit=2).splitlines()
    assert [line[:2] for line in lines[1:3]] == ["#1", "#2"]
    assert lines[3:] == ["and 1 more, none larger", "aligned: (#1, #2)", "same shape: (#1, #2)"]


def test_a_notebook_shows_the_grid_and_its_description():
    html = scene_of(FRAMED)._repr_html_()
    assert "<svg" in html
    assert "#0 frame" in html


def test_scenes_survive_pickling():
    assert pickle.loads(pickle.dumps(scene_of(FRAMED))) == scene_of(FRAMED)
