import pytest

from dsl.programs import Program, Statement, dependencies, same_program, statements, variables
from tests.support.programs import FILL_HOLES, solver

PLAIN = solver("O = fill(I, RED, ())\nreturn O")


def test_comments_layout_and_keywords_make_no_difference():
    other = '''
from dsl import *
def solve(I: Grid) -> Grid:
    """Paints nothing."""
    # Goal: nothing.
    O: Grid = fill(I, patch=(),
                   color=RED)
    return dict(I=I, O=O)
'''
    assert same_program(PLAIN, Program(other, entry="solve"))


@pytest.mark.parametrize(
    "body",
    [
        "O = fill(I, BLUE, ())\nreturn O",
        "O = fill(I, (), RED)\nreturn O",
        "x = fill(I, RED, ())\nreturn x",
        "O = fill(I, RED, ())\nreturn dict(O=I)",
    ],
)
def test_any_change_to_the_code_makes_a_difference(body):
    assert not same_program(PLAIN, solver(body))


def test_data_flow_follows_the_variables():
    program = Program(FILL_HOLES)
    assert variables(program) == ("x1", "x2", "x3", "x4", "x5", "O")
    assert statements(program)[2] == Statement(
        4, 4, ("x3",), ("I",), ("bordering", "fix_last_argument")
    )
    assert dependencies(program)["x4"] == {"I", "x3"}


def test_changing_a_list_in_place_reads_and_writes_it():
    program = solver("""
        out, seen = [[0]], set()
        for row in I:
            out[0][0] = max(cell for cell in row)
            seen.add(row)
        return out
    """)
    assert statements(program)[1] == Statement(
        3, 5, ("row", "out", "seen"), ("I", "out", "row", "seen"), ()
    )
