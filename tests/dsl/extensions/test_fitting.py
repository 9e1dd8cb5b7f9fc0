from dsl.extensions.fitting import align_with, slide_until_blocked
from dsl.extensions.objects import foreground
from dsl.primitives.colors import of_color
from tests.support.sketches import sketch

UP, RIGHT = (-1, 0), (0, 1)


def thing(text):
    return foreground(sketch(text), 0)


def test_a_slide_stops_at_an_obstacle_or_the_edge():
    grid = sketch("...... 11...2 1.....")
    assert slide_until_blocked(grid, thing(".. 11 1."), RIGHT) == thing("..... ...11 ...1.")
    assert slide_until_blocked(grid, of_color(grid, 2), UP) == {(0, 5)}
    assert slide_until_blocked(grid, of_color(grid, 2), (0, 0)) == {(1, 5)}


def test_align_with_levels_one_side_with_a_patch_or_the_grid():
    assert align_with(thing(". . 1"), thing("... ..2 ..2"), UP) == thing(". 1")
    assert align_with(thing("11"), sketch(".... ...."), (1, 1)) == thing(".... ..11")


def test_they_work_at_side_128():
    grid = ((3, *(0,) * 127), *((0,) * 128,) * 127)
    dot = foreground(grid)
    far = slide_until_blocked(grid, dot, (1, 1))
    assert far == align_with(dot, grid, (1, 1)) == {(3, (127, 127))}
