import random

import pytest

from dsl.programs import Program
from mining.abstracting.inlining import data_flow
from mining.abstracting.printing import definition
from tests.support.abstractions import solver
from tests.support.retrieval import drawing


def printed(body):
    flow = data_flow(solver(body))
    return "\n".join(map(str, (*flow.helpers, definition("solver_virtual", ["I"], flow.result))))


@pytest.mark.parametrize(
    "body",
    [
        "a = of_color(I, GREEN)\nb = box(a)\nO = fill(patch=b, grid=I, color=RED)",
        "f = compose(box, fix_first_argument(of_color, I))\nO = fill(I, RED, f(GREEN))",
        "def frame(color):\n    cells = of_color(I, color)\n    return box(cells)\n"
        "O = fill(I, RED, frame(GREEN))",
        "color, unused = RED, rot90(I)\nO = fill(I, color, box(of_color(I, GREEN)))",
    ],
)
def test_spellings_of_one_computation_have_one_data_flow(body):
    plain = "O = fill(I, RED, box(of_color(I, GREEN)))"
    assert data_flow(solver(body)) == data_flow(solver(plain))


@pytest.mark.parametrize(
    "body",
    [
        "O = I\nfor x in find_objects(I):\n    if size(x) > 1:\n        O = fill(O, RED, x)",
        "O = I\nfor x in find_objects(I):\n    for d in DIAGONALS:\n"
        "        O = fill(O, RED, shift_by_vector(x, d))",
        "O = I\nlast = of_color(I, GREEN)\nfor x in find_objects(I):\n"
        "    O = fill(O, RED, lines_between(x, last))\n    last = x",
        "O = I\nwhile get_height(O) > 4:\n    O = trim_border(O)",
        "found = []\nfor x in find_objects(I):\n    found.append(box(x))\n"
        "O = fill(I, RED, union_all(found))",
        "frame = box(as_indices(I))\nO = fill(I, RED, {(j, i) for i, j in frame for box in [1]})",
        "def grown(x):\n    for _ in range(2):\n        x = outbox(x)\n    return x\n"
        "O = fill(I, RED, union_all([grown(x) for x in find_objects(I)]))",
        "O = fill(I, RED, next(x for x in find_objects(I) if size(x) > 1))",
    ],
)
def test_a_data_flow_prints_as_a_program_that_does_the_same(body):
    grid = drawing(random.Random(0))
    assert Program(printed(body)).run(grid) == solver(body).run(grid) != grid


def test_a_long_program_that_reuses_every_value_stays_as_long():
    lines = [f"x{n + 1} = cellwise(x{n}, x{n}, BLACK)" for n in range(300)]
    assert printed("\n".join(["x0 = I", *lines, "O = x300"])).count("cellwise(") == 300


@pytest.mark.parametrize("step", ["compose(x{0}, x{0})", "(x{0}, x{0})"])
def test_a_program_that_doubles_on_each_line_is_not_mined(step):
    lines = [f"x{n + 1} = {step.format(n)}" for n in range(40)]
    assert data_flow(solver("\n".join(["x0 = rot90", *lines, "O = power(x40, 1)(I)"]))) is None
