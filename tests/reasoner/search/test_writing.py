"""Expressions become flat programs, and programs are wrapped in further steps."""

from dsl.programs import Program
from reasoner.search.writing import SOLVER, wrap_program, write_program
from tests.support.pieces import grid


def body(program):
    return [line.strip() for line in program.source.splitlines()[1:]]


def test_each_distinct_call_gets_one_named_line():
    program = write_program("fill(fill(I, BLUE, halo(of_color(I, RED))), GREY, of_color(I, RED))")
    assert body(program) == [
        "red_cells = of_color(I, RED)",
        "ring = halo(red_cells)",
        "with_blue = fill(I, BLUE, ring)",
        "O = fill(with_blue, GREY, red_cells)",
        "return O",
    ]


def test_what_does_not_depend_on_the_piece_is_computed_before_the_list():
    kept = "[each for each in find_objects(I) if size(each) == valmax(find_objects(I), size)]"
    assert body(write_program(f"fill(I, RED, union_all({kept}))"))[:3] == [
        "objects = find_objects(I)",
        "highest = valmax(objects, size)",
        "kept = [each for each in objects if size(each) == highest]",
    ]


def test_the_input_itself_is_a_program():
    assert body(write_program("I")) == ["O = I", "return O"]


def test_a_wrapped_program_is_inlined_without_clashing_names():
    inner = write_program("fill(I, GREY, of_color(vertical_mirror(I), BLUE))")
    program = wrap_program(inner, "horizontal_mirror(I)", "horizontal_concat(result, I)")
    assert program.source.count("def ") == 1
    assert program.run(grid("10 02")) == grid("0210 1502")


def test_a_program_that_cannot_be_inlined_becomes_a_helper():
    inner = Program(
        "def solver_virtual(I):\n    if is_portrait(I):\n        return rot180(I)\n    return I\n"
    )
    program = wrap_program(inner, "diagonal_mirror(I)")
    assert (program.run(grid("12")), program.run(grid("1 2"))) == (grid("2 1"), grid("12"))


def test_a_program_can_be_applied_to_each_piece():
    outer = f"apply_within(I, find_objects(I, multicolor=True), {SOLVER})"
    program = wrap_program(write_program("vertical_mirror(I)"), "I", outer)
    assert program.run(grid("12034 00000")) == grid("21043 00000")
