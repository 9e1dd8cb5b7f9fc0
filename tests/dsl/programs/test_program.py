import pickle

import pytest

from dsl.color import Color
from dsl.programs import Program, ProgramError
from tests.support.programs import FILL_HOLES, FILLED_RING, RING, evaluate, solver


def test_a_program_runs_and_describes_itself():
    program = Program(FILL_HOLES)
    assert program.run(RING) == FILLED_RING
    assert program.functions[:3] == ("as_objects", "bordering", "color_filter")
    assert program.colors == (Color.BLACK, Color.YELLOW)
    assert program.length == 7


def test_programs_and_their_errors_pickle():
    assert {pickle.loads(pickle.dumps(Program(FILL_HOLES)))} == {Program(FILL_HOLES)}
    error = pickle.loads(pickle.dumps(ProgramError("no good", 3)))
    assert (str(error), error.line) == ("line 3: no good", 3)


def test_another_entry_can_be_chosen():
    source = "def turn(grid): return grid[::-1]"
    assert Program(source, entry="turn").run(((1,), (2,))) == ((2,), (1,))
    with pytest.raises(ProgramError, match="no function solver_virtual, only turn"):
        Program(source)


def test_length_counts_helpers_and_loops_but_no_headings():
    source = '''
import math
def helper(x):
    """Doubles."""
    return 2 * x
def solver_virtual(I):
    for row in I:
        helper(row)
    return I
'''
    assert Program(source).length == 4


def test_a_variable_is_not_mistaken_for_the_function_it_is_named_after():
    program = Program(
        "def helper(fill): return fill\n"
        "def solver_virtual(I):\n"
        "    box = [RED for RED in palette(I)]\n"
        "    return box"
    )
    assert (program.functions, program.colors) == (("palette",), ())


def test_runs_share_no_state():
    program = Program("seen = []\ndef solver_virtual(I):\n    seen.append(1)\n    return [seen]")
    assert program.run(RING) == program.run(RING) == ((1,),)


def test_results_become_grids_of_plain_integers():
    assert repr(solver("return [[RED, True], (0, 9)]").run(RING)) == "((2, 1), (0, 9))"


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ("None", "the result is None, not a grid"),
        ("{1}", "the result is of type set, not a grid"),
        ("(1, 2)", "each row must be"),
        ("[[]]", "empty grid"),
        ("[[1, 2], [3]]", "row 1 of the result has 1 cells, not 2"),
        ("[[10]]", "not a color"),
        ("[[-1]]", "not a color"),
        ("[[1.0]]", "not a color"),
        ("[[0] * 129]", "limit of 128"),
    ],
)
def test_a_result_that_is_no_grid_names_the_return(result, cause):
    with pytest.raises(ProgramError, match=f"line 3: .*{cause}"):
        solver(f"x = 1\nreturn {result}").run(RING)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("def f():\n    return I[9]\nreturn f()", "line 3: IndexError: tuple index out of range"),
        ("return fill(I, RED, 3)", "line 2: in fill: TypeError"),
        ("return fill(I, colour=RED)", "line 2: TypeError: fill.*unexpected keyword.*colour"),
        ("palette = palette(I)", "line 2: the variable palette hides the DSL function"),
        ("return solver_virtual(I)", "line 2: the program recursed deeper"),
        ("raise ValueError('a\\nb\\x1b')", "line 2: ValueError: a b$"),
        ("raise ValueError(10 ** 9999)", "line 2: ValueError$"),
    ],
)
def test_a_failure_names_its_line_and_cause(body, message):
    with pytest.raises(ProgramError, match=message):
        solver(body).run(RING)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("fill([list(row) for row in I], YELLOW, [(1, 1)])", FILLED_RING),
        ("fill(grid=tuple(map(list, I)), color=YELLOW, patch={(1, 1)})", FILLED_RING),
        ("fill(I, YELLOW, ((n, n) for n in [1]))", FILLED_RING),
        ("paint_onto_grid(I, [(YELLOW, (1, 1))])", FILLED_RING),
        ("get_height([(0, 0), (5, 5)])", 6),
        ("get_height([[0, 0], [5, 5]])", 2),
        ("shift_by_vector({(0, 0)}, [1, 2])", frozenset({(1, 2)})),
        ("transform(identity, [(2, 2), (1, 1)])", ((2, 2), (1, 1))),
    ],
)
def test_the_dsl_takes_lists_sets_and_generators(expression, value):
    assert evaluate(expression) == value


def test_source_stays_text_in_a_notebook():
    html = solver("return I  # <script>alert(1)</script>")._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script>" not in html


def test_a_list_of_locations_is_a_patch_to_the_extensions_too():
    line = "[(0, 0), (0, 1), (0, 2)]"
    assert evaluate(f"rotate({line})") == evaluate(f"rotate(frozenset({line}))")
