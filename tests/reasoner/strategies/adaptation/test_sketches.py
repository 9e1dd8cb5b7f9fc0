import pytest

from dsl import ir
from dsl.programs import Program
from reasoner.effort import Budget
from reasoner.interpreter import MemoInterpreter
from reasoner.strategies.adaptation.variants import filled, sketch_of
from tests.support.leads import solver
from tests.support.puzzles import SCENES

PROGRAMS = (
    solver("O = fill(fill(I, RED, halo(of_color(I, BLUE))), GREY, of_color(I, GREEN))"),
    solver("O = upscale(I, (1 + 2) * 1 - (3 - 2))"),
    solver("O = I\nfor each in find_objects(I):\n    O = fill(O, size(each) % 10, each)"),
    solver("rows = []\nrows.append(I[1])\nrows.append(I[2])\nO = tuple(rows)"),
    solver("O = rot90(I) if size(of_color(I, RED)) == 1 else largest(())"),
    solver("rows = dict(enumerate(I)).values()\nO = tuple(rows)"),
    solver("O = I[: len('__7__')]"),
    Program("def flip(g):\n    return rot180(g)\ndef solver_virtual(grid):\n    return flip(grid)"),
    Program("def solver_virtual(I):\n    if I:\n        return rot90(I)\n    return I"),
)


def last_values(lines, interpreter):
    return {name: value.content for (_, name), value in interpreter.run(lines).items()}


@pytest.mark.parametrize("program", PROGRAMS)
def test_an_unchanged_sketch_does_what_its_program_does(program):
    lines, expected = filled(sketch_of(program), {}), program.run(SCENES[0])
    assert last_values(lines, MemoInterpreter(SCENES[0], Budget(10**6)))["O"] == expected
    assert ir.program_of(ir.needed_for("O", lines)).run(SCENES[0]) == expected


def test_a_color_is_one_hole_wherever_it_stands():
    sketch = sketch_of(solver("O = fill(I, RED, halo(of_color(I, RED)))"))
    source = " ".join(map(str, filled(sketch, {"__RED__": ir.Name("PINK")})))
    assert (source.count("PINK"), source.count("RED")) == (2, 0)


def test_a_failed_line_loses_only_what_depends_on_it():
    lines = filled(sketch_of(solver("a = I[99]\nb = rot180(I)\nO = size(a)")), {})
    assert set(last_values(lines, MemoInterpreter(SCENES[0], Budget(10**6)))) == {"b"}


def test_lines_that_ran_before_cost_less_and_give_the_same():
    budget = Budget(10**6)
    interpreter, lines = MemoInterpreter(SCENES[0], budget), filled(sketch_of(PROGRAMS[3]), {})
    first, work = last_values(lines, interpreter), budget.spent
    assert last_values(lines, interpreter) == first
    assert budget.spent - work < work / 4
