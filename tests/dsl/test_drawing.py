import re
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from dsl.color import HEX
from dsl.drawing import grid_svg, pairs_svg
from dsl.task import Pair

grids = st.integers(1, 6).flatmap(
    lambda width: st.lists(st.tuples(*[st.integers(0, 9)] * width), min_size=1, max_size=6)
)


def painted(element):
    sheet = element.find("{*}rect")
    width, height = int(sheet.get("width")), int(sheet.get("height"))
    rows = [[HEX.index(sheet.get("fill"))] * width for _ in range(height)]
    for path in element.findall("{*}path"):
        for run in re.findall(r"M(\d+) (\d+)\.5h(\d+)", path.get("d")):
            left, top, length = map(int, run)
            rows[top][left : left + length] = [HEX.index(path.get("stroke"))] * length
    return tuple(map(tuple, rows))


@given(grids.map(tuple))
def test_a_drawing_shows_every_cell_in_its_color(grid):
    assert painted(ElementTree.fromstring(grid_svg(grid))) == grid


def test_a_plain_grid_of_any_size_takes_few_bytes_and_fits_a_page():
    drawing = grid_svg(((0,) * 128,) * 128)
    assert len(drawing) < 400
    assert ElementTree.fromstring(drawing).get("width") == "480"


def test_pairs_are_drawn_in_order_without_fonts():
    drawing = pairs_svg([Pair(((1, 2),), ((3,),)), Pair(((4,), (5,)), ((6,),))])
    groups = ElementTree.fromstring(drawing).findall("{*}g")
    assert [painted(group) for group in groups] == [((1, 2),), ((3,),), ((4,), (5,)), ((6,),)]
    assert not re.search("font|<text|url", drawing)


def test_nothing_to_draw_is_still_a_drawing():
    assert len(ElementTree.fromstring(grid_svg(()))) == 0
    assert len(ElementTree.fromstring(pairs_svg([]))) == 0
