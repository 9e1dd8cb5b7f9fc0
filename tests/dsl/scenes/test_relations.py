import random

from dsl.extensions.framing import pad
from dsl.scenes import RelationKind, View, scene_of
from tests.support.pieces import grid


def edges(picture, kind):
    scene = scene_of(picture, View.SINGLE_COLOR_4, background=0)
    return [(edge.first, edge.second) for edge in scene.relations if edge.kind is kind]


def test_objects_touch_by_a_side_or_a_corner():
    assert edges(grid("12000 00304"), RelationKind.TOUCHES) == [(0, 1), (1, 2)]


def test_an_object_is_contained_by_its_innermost_enclosure_only():
    nested = pad(pad(pad(grid("3"), 2), 0), 1)
    assert edges(nested, RelationKind.CONTAINS) == [(0, 1), (1, 2)]


def test_an_open_cup_contains_nothing():
    assert edges(grid("101 121 111"), RelationKind.CONTAINS) == []


def test_objects_align_when_their_middles_share_a_row_or_a_column():
    assert edges(grid("1000 1002 1000 0030 0004"), RelationKind.ALIGNED) == [(0, 1), (1, 3)]


def test_equal_shapes_form_a_chain_whatever_their_color():
    assert edges(grid("1102203044"), RelationKind.SAME_SHAPE) == [(0, 1), (1, 3)]


def test_noise_at_side_128_gives_a_few_edges_per_object():
    draw = random.Random(0).randrange
    noise = tuple(tuple(draw(10) for _ in range(128)) for _ in range(128))
    scene = scene_of(noise, View.SINGLE_COLOR_4)
    assert len(scene.objects) > 10_000
    assert len(scene.objects) < len(scene.relations) < 8 * len(scene.objects)
    assert scene.render() == noise
