import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsl.patterns.support.board import Board
from dsl.patterns.support.figure import figures_of
from dsl.patterns.support.stage import stage_of
from dsl.scenes import View, scene_of
from tests.support.sketches import sketch, sparse_grids

SCENE = sketch("111.2.... 1.1...33. 111...33. ......... .4..555.. 444...... .4......2")


def chosen(of, but=None, view="single-color-8"):
    return [actor.color for actor in stage_of(SCENE, of, but, view, None).actors]


@pytest.mark.parametrize(
    ("of", "colors"),
    [
        ("all", [1, 2, 3, 4, 5, 2]),
        (2, [2, 2]),
        ("largest", [1]),
        ("cells", [2, 2]),
        ("rectangles", [2, 3, 5, 2]),
        ("squares", [2, 3, 2]),
        ("lines", [5]),
        ("hollow", [1]),
        ("pluses", [4]),
        ("edge", [1, 2, 4, 2]),
        ("rarest color", [2, 2]),
        ("unique shape", [1, 3, 4, 5]),
        (("rectangles", "largest"), [3]),
        (frozenset({(1, 6), (1, 7)}), [3]),
        (frozenset({frozenset({(5, (4, 4))}), frozenset({(2, (0, 4))})}), [2, 5]),
    ],
)
def test_a_choice_names_objects_in_reading_order(of, colors):
    assert chosen(of) == colors


def test_but_spares_objects_and_makes_them_the_targets():
    stage = stage_of(SCENE, "all", "rectangles", "single-color-8", None)
    assert [actor.color for actor in stage.actors] == [1, 4]
    assert [target.color for target in stage.targets] == [2, 3, 5, 2]


def test_clusters_bridge_a_gap_of_one_cell_and_no_more():
    board = Board(sketch("1.1..1 ......"))
    assert [figure.size for figure in figures_of(board, "clusters")] == [2, 1]


@given(sparse_grids(), st.sampled_from(list(View)))
def test_figures_are_the_objects_of_the_scene(grid, view):
    board = Board(grid, 0)
    figures = {board.cells(figure.region) for figure in figures_of(board, view.value)}
    assert figures == {found.cells for found in scene_of(grid, view, 0).objects}


@given(sparse_grids(), st.integers(-7, 7), st.integers(-7, 7))
def test_a_shift_moves_every_cell_and_never_wraps(grid, rows, columns):
    board = Board(grid, 0)
    moved = [(r + rows, c + columns) for r, c in board.locations(board.solid)]
    inside = [(r, c) for r, c in moved if 0 <= r < len(grid) and 0 <= c < len(grid[0])]
    assert list(board.locations(board.shift(board.solid, (rows, columns)))) == inside


@given(sparse_grids())
def test_bounds_are_the_extreme_rows_and_columns(grid):
    board = Board(grid, 0)
    for plane in board.planes.values():
        rows, columns = zip(*board.locations(plane), strict=True)
        assert board.bounds(plane) == (min(rows), min(columns), max(rows), max(columns))


@given(sparse_grids())
def test_a_later_stroke_covers_an_earlier_one(grid):
    board = Board(grid, 0)
    painted = board.paint([(board.solid, 7), (board.plane(1), 8), (board.full, None)])
    assert painted == tuple(tuple({0: 0, 1: 8}.get(cell, 7) for cell in row) for row in grid)
