from dsl import ir
from dsl.color import Color
from dsl.extensions.objects import find_objects
from dsl.extensions.regions import halo
from dsl.extensions.selection import largest
from dsl.primitives.colors import of_color
from dsl.primitives.containers import size
from dsl.primitives.painting import fill
from dsl.primitives.transformations import rot180
from reasoner.strategies.rules.terms import (
    CANVAS,
    GRID,
    OBJ,
    Scope,
    call,
    color_term,
    each,
    extreme,
    infix,
    negation,
    those,
    variable,
)
from reasoner.strategies.rules.writing import Step, painted
from tests.support.sketches import sketch

PICTURE = sketch("11... ..... ....2")
OBJECTS = call(find_objects, GRID)
SIZE = call(size, OBJ)
RED = call(of_color, GRID, color_term(2))


def program_of(*parts):
    return ir.program_of(ir.flatten(painted(*parts), hoist=True))


def test_a_term_is_written_with_names_for_colors_and_directions():
    assert str(RED) == "of_color(I, RED)"
    assert str(call(halo, (-1, 0), diagonal=False)) == "halo(UP, diagonal=False)"


def test_loops_evaluate_their_body_for_each_object():
    scope = Scope(PICTURE)
    assert scope[each(SIZE, OBJECTS)] == (2, 1)
    assert scope[those(negation(infix(SIZE, ">", 1)), OBJECTS)] == (frozenset({(2, (2, 4))}),)
    assert scope[extreme(False, SIZE, OBJECTS)] == frozenset({(2, (2, 4))})


def test_what_needs_an_undefined_term_is_undefined():
    assert Scope(sketch("... ..."))[call(size, call(largest, OBJECTS))] is None


def test_an_object_step_is_a_loop_with_a_test():
    around = call(halo, OBJ)
    step = Step(call(fill, CANVAS, Color.GREEN, around), OBJECTS, infix(SIZE, "==", 1))
    assert program_of(GRID, [step]).source == (
        "def solver_virtual(I):\n"
        "    O = I\n"
        "    objects = find_objects(I)\n"
        "    for obj in objects:\n"
        "        if size(obj) == 1:\n"
        "            ring = halo(obj)\n"
        "            O = fill(O, GREEN, ring)\n"
        "    return O\n"
    )


def test_a_loop_does_not_overwrite_a_variable_of_the_same_name():
    ring = call(halo, RED)
    steps = [
        Step(call(fill, CANVAS, Color.GREY, ring)),
        Step(call(fill, CANVAS, Color.GREEN, call(halo, OBJ)), OBJECTS),
        Step(call(fill, CANVAS, Color.YELLOW, ring)),
    ]
    assert program_of(GRID, steps).run(PICTURE) == sketch("113.. 33344 ...42")


def test_an_extra_keeps_the_value_it_had_before_the_input_was_replaced():
    before = variable("before_1")
    steps = [
        Step(call(fill, CANVAS, Color.GREY, before)),
        Step(call(fill, CANVAS, Color.PINK, RED)),
    ]
    program = program_of(call(rot180, GRID), steps, [(before, RED), (variable("unused"), OBJECTS)])
    assert program.run(PICTURE) == sketch("6.... ..... ...15")
    assert "find_objects" not in program.functions
