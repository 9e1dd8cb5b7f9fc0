"""Programs parse into trees, and the trees print back to programs that behave the same."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsl import Program, ProgramError, ir
from dsl.ir import Type
from tests.support.pieces import grid
from tests.support.puzzles import SCENES

STATEMENTS = (
    "O = fill(O, RED, halo(largest(find_objects(I))))",
    "O = rot90(vertical_mirror(O))",
    "rows = [list(row) for row in O]\nrows[0][0] = (rows[0][0] + 1) % 10\nO = rows",
    "for obj in find_objects(O):\n    if size(obj) > 2:\n        O = fill(O, GREY, box(obj))",
    "seen = []\nseen.append(most_common_color(I))\nO = replace(O, seen[-1], 3 if seen else -1)",
    "def flipped(grid, times=1, *rest):\n    return grid[::-1] if times else grid\nO = flipped(O)",
    "count = 0\nwhile count < 2:\n    count += 1\n    O = rot90(O)",
    "try:\n    O = to_grid(min(holes(foreground(O))))\nexcept ValueError as error:\n    pass",
    "O = tuple(tuple({0: 1, True: 2}.get(c, c) for c in row) for row in O)",
    "O = sorted(O, key=lambda row, k=1: (n := sum(row)) * k - n // 2)",
    "if len(O) > 8:\n    return {'O': O[:3]}['O']",
    "O = O if f'{len(O):02}' == '08' or not I else twice(O)",
    "I, O = O, I",
)
HELPER = "SCALE = 2\ndef twice(grid):\n    global SCALE\n    SCALE += 0\n    return grid * SCALE\n"


def outcome(program, given):
    try:
        return program.run(given)
    except ProgramError:
        return None


@given(st.lists(st.sampled_from(STATEMENTS), max_size=4), st.sampled_from(["I", "start"]))
def test_a_printed_tree_behaves_as_its_source(statements, parameter):
    lines = "\n".join([f"I = O = {parameter}", *statements, "return O"]).replace("\n", "\n    ")
    helper = HELPER * ("twice" in lines)
    program = Program(f"{helper}def solver_virtual({parameter}):\n    {lines}\n")
    body = ir.body_of(program)
    assert ir.parse("\n".join(map(str, ir.parse(program.source)))) == ir.parse(program.source)
    for tree in (body, ir.flatten(body)):
        printed = ir.program_of(tree)
        assert [outcome(printed, g) for g in SCENES] == [outcome(program, g) for g in SCENES]


def test_equal_trees_are_one_object_even_after_pickling():
    tree = ir.parse_expression("fill(I, RED, halo(obj, diagonal=False))")
    halo = ir.call("halo", ir.Name("obj"), diagonal=False)
    assert tree is ir.expression("fill(I, RED, patch)", patch=halo)
    assert tree is pickle.loads(pickle.dumps(tree))
    assert ir.literal(1) is not ir.literal(True)


@pytest.mark.parametrize(
    ("source", "reads", "writes"),
    [
        ("x = [f(a) for a in a if b]", ("a", "f", "b"), ("x",)),
        ("x += y", ("x", "y"), ("x",)),
        ("rows[i][0] = c", ("rows", "i", "c"), ("rows",)),
        ("seen.add(x)", ("seen", "x"), ("seen",)),
        ("def f(a, b=c):\n    d = a\n    return d + e", ("c", "e"), ("f",)),
        ("for a in b:\n    c = a", ("b", "a"), ("a", "c")),
    ],
)
def test_data_flow(source, reads, writes):
    (statement,) = ir.parse(source)
    assert (statement.reads, ir.writes(statement)) == (reads, writes)


def test_a_slice_keeps_only_what_a_value_needs():
    body = ir.parse("a = 1\nb = []\na = 2\nc = 3\nb.append(a)\nO = b")
    assert list(map(str, ir.needed_for("O", body))) == ["b = []", "a = 2", "b.append(a)", "O = b"]


def test_substitution_leaves_bound_variables_alone():
    tree = ir.expression("x + sum(x for x in y)", x=1, y=ir.Name("z"))
    assert str(tree) == "1 + sum((x for x in z))"


def test_hoisting_computes_a_value_once_and_before_the_loop_that_it_does_not_depend_on():
    body = ir.parse(
        "O = I\nfor obj in find_objects(I):\n"
        "    if size(obj) < size(largest(find_objects(I))):\n"
        "        O = fill(O, RED, halo(obj))"
    )
    assert "\n".join(map(str, ir.flatten(body, hoist=True))) == (
        "O = I\nobjects = find_objects(I)\nchosen = largest(objects)\ncount = size(chosen)\n"
        "for obj in objects:\n    if size(obj) < count:\n"
        "        ring = halo(obj)\n        O = fill(O, RED, ring)"
    )


def test_a_body_is_composed_with_steps_before_and_after():
    before, after = map(ir.parse_expression, ("rot90(I)", "horizontal_concat(rot270(O), I)"))
    for source in ("O = top_half(I)", "I = top_half(I)\nO = I"):
        program = ir.program_of(ir.compose(before, ir.parse(source), after))
        assert program.run(grid("12 34")) == grid("112 334")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("largest(find_objects(I))", Type.PATCH),
        ("[rot90(panel) for panel in split_panels(I)]", Type.GRIDS),
        ("vertical_mirror(I)", Type.GRID),
        ("of_color(I, RED) - box(I)", Type.PATCH),
        ("(size(I), 2)", Type.VECTOR),
        ("least_common_color(I)", Type.COLOR),
        ("compose(size, box)", None),
    ],
)
def test_types_are_inferred_from_the_signatures(source, expected):
    assert ir.type_of(ir.parse_expression(source), {"I": Type.GRID}) is expected
