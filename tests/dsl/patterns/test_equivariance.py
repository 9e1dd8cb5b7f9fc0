import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dsl.patterns.catalog import PATTERNS
from tests.support.sketches import sparse_grids

MARGIN = 7
COLOR_PARAMETERS = ("of", "target", "template", "color", "background")

# Arguments under which a pattern does not look at the edge of the grid, except to end there.
LOCAL = {
    "horizontal_fill": {"stop": "object"},
    "vertical_fill": {"of": 1, "color": 4},
    "connect_bridges": {"path": "all"},
    "boundary_fill": {"area": "outline"},
    "diagonal_fill": {"of": 2},
    "match_pattern": {"of": 1, "view": "single-color-8"},
    "grow_pattern": {"spacing": 1},
    "color_objects": {"of": 1},
    "remove_objects": {"but": "largest"},
    "rearrange_objects": {},
    "alternate_fill": {},
    "move_to_color": {"of": 1, "target": 2},
    "cavity_fill": {"outline": "cup"},
    "replace_objects": {"of": 2, "template": 1, "view": "single-color-8"},
    "gravity_fall": {"of": 1, "target": 2, "direction": "toward"},
    "attach_to_similar": {"steps": 1},
    "move_to_goal": {"of": 1, "stop": "contact"},
    "dismantle_objects": {"into": "quarters", "direction": "outward", "steps": 1},
    "symmetrize": {"about": "fit", "view": "single-color-8"},
    "ray_cast": {"of": 1, "direction": "opening"},
    "scatter_fill": {"of": 3},
    "compose_small_objects": {"of": 1, "layout": "scheme"},
}
EDGE_BOUND = {"gravity_fall"}
"""A fall that misses its target ends at the edge, wherever that is."""


def placed(grid, top, left):
    width = len(grid[0]) + 2 * MARGIN
    rows = [(0,) * left + row + (0,) * (2 * MARGIN - left) for row in grid]
    return ((0,) * width,) * top + tuple(rows) + ((0,) * width,) * (2 * MARGIN - top)


@pytest.mark.parametrize("name", [name for name in PATTERNS if name not in EDGE_BOUND])
@settings(max_examples=20)
@given(grid=sparse_grids(), rows=st.integers(0, 2), columns=st.integers(1, 2))
def test_moving_the_scene_moves_the_result(name, grid, rows, columns):
    def window(down, right):
        result = PATTERNS[name].operator(placed(grid, 6 + down, 6 + right), **LOCAL[name])
        return [row[right : right - 3] for row in result[down : down - 3]]

    assert window(rows, columns) == window(0, 0)


@settings(max_examples=20)
@given(grid=sparse_grids(), columns=st.integers(1, 2))
def test_moving_the_scene_sideways_moves_what_has_fallen(grid, columns):
    fall = PATTERNS["gravity_fall"].operator
    moved = fall(placed(grid, 3, 3 + columns))
    assert [row[columns:] for row in moved] == [row[:-columns] for row in fall(placed(grid, 3, 3))]


@pytest.mark.parametrize("name", PATTERNS)
@settings(max_examples=20)
@given(grid=sparse_grids(), palette=st.permutations(range(10)))
def test_renaming_the_colors_renames_the_result(name, grid, palette):
    def renamed(cells):
        return tuple(tuple(palette[cell] for cell in row) for row in cells)

    arguments = {**LOCAL[name], "background": 0}
    translated = {
        key: palette[value] if key in COLOR_PARAMETERS and isinstance(value, int) else value
        for key, value in arguments.items()
    }
    operator = PATTERNS[name].operator
    assert operator(renamed(grid), **translated) == renamed(operator(grid, **arguments))
