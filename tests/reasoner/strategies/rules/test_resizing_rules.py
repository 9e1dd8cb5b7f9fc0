"""Outputs of another size than their inputs: selections, summaries, and rules on a new canvas."""

from dsl.geometry.box import Box
from reasoner.strategies.rules import propose_on_canvas, propose_summaries
from tests.support.scatter import PIECES, learn, noise, scene


def cut(grid, piece):
    return Box.of(piece).cut_from(grid)


def test_the_object_with_a_color_of_its_own_is_selected():
    def example(seed):
        grid, pieces = scene(seed, colors=(1 + seed, 8, 8, 9, 9), pieces=PIECES[1:])
        return grid, cut(grid, pieces[0][1])

    assert "own_colors.count(main_color(obj)) == 1" in learn(propose_on_canvas, example).source


def test_a_condition_and_an_extreme_are_combined():
    def example(seed):
        grid, pieces = scene(seed, colors=(2, 2, 2, 1, 1, 1))
        return grid, cut(grid, max((piece for color, piece in pieces if color == 2), key=len))

    assert "RED" in learn(propose_on_canvas, example, pairs=8).source


def test_objects_of_one_kind_are_counted():
    def example(seed):
        count = (1, 3, 2, 3, 4, 5)[seed]
        return scene(seed, colors=(2,) * count + (1,) * (1 + seed % 2 * (count < 5)))[0], (
            (8,) * count,
        )

    assert "create_grid(WHITE, (1, count))" in learn(propose_summaries, example).source


def test_colors_are_listed_by_the_size_of_their_objects():
    def example(seed):
        grid, pieces = scene(seed, colors=(1, 2, 3, 4, 6)[: 3 + seed % 3])
        return grid, tuple((color,) for color, _ in sorted(pieces, key=lambda p: -len(p[1])))

    assert "key=lambda obj: -size(obj)" in learn(propose_summaries, example).source


def test_two_panels_are_combined_cell_by_cell():
    def example(seed):
        left, right = noise(seed, (0, 1), side=5), noise(seed + 20, (0, 2), side=5)
        rows = list(zip(left, right, strict=True))
        only_left = (tuple(4 * (a > 0 and b == 0) for a, b in zip(*r, strict=True)) for r in rows)
        return tuple((*a, 5, *b) for a, b in rows), tuple(only_left)

    assert "= pieces[1]" in learn(propose_on_canvas, example).source


def test_a_tiling_is_masked_by_the_enlarged_input():
    def example(seed):
        grid = noise(seed + 3, (0, 1, 2), side=3)
        output = tuple(
            tuple(grid[r % 3][c % 3] * (grid[r // 3][c // 3] == 2) for c in range(9))
            for r in range(9)
        )
        return grid, output

    assert {"resize", "tile_to_shape"} <= set(learn(propose_on_canvas, example).functions)
