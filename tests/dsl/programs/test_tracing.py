import pytest

from dsl.programs import Program, ProgramError
from tests.support.programs import FILL_HOLES, FILLED_RING, RING, solver


def test_every_named_value_has_its_line_and_type():
    trace = Program(FILL_HOLES).trace(RING)
    assert [(each.line, each.name, each.type_name) for each in trace.values] == [
        (1, "I", "Grid"),
        (2, "x1", "Objects"),
        (3, "x2", "Objects"),
        (4, "x3", "Function"),
        (5, "x4", "Function"),
        (6, "x5", "Object"),
        (7, "O", "Grid"),
    ]
    assert trace.output == trace.value_of("O") == FILLED_RING
    assert "x5: Object = {(BLACK, (1, 1))}" in str(trace)


def test_loops_unpacking_and_reassignment_keep_each_lines_last_value():
    program = solver("""
        def helper():
            hidden = 1
        total, _ = 0, helper()
        rows = []
        for number, row in enumerate(I):
            total += sum(cell for cell in row)
            rows.append(number)
        if (big := total > 5):
            total: int = -1
        else:
            never = 0
        return I
    """)
    assert [(each.line, each.name, each.value) for each in program.trace(RING).values[1:]] == [
        (4, "total", 0),
        (5, "rows", []),
        (6, "number", 2),
        (6, "row", (0, 3, 0)),
        (7, "total", 12),
        (8, "rows", [0, 1, 2]),
        (9, "big", True),
        (10, "total", -1),
    ]


def test_a_list_changed_in_place_appears_as_it_was_at_each_line():
    program = solver("""
        rows = [list(row) for row in I]
        both = (rows, 1)
        rows[1][1] = 4
        return rows
    """)
    before, after = [list(row) for row in RING], [list(row) for row in FILLED_RING]
    assert [(each.line, each.name, each.value) for each in program.trace(RING).values[1:]] == [
        (2, "rows", before),
        (3, "both", (before, 1)),
        (4, "rows", after),
        (4, "both", (after, 1)),
    ]


def test_a_list_that_holds_itself_can_be_traced():
    assert solver("loop = []\nloop.append(loop)\nx = 1\nreturn I").trace(RING).output == RING


def test_tracing_does_not_use_up_a_generator():
    assert solver("rows = (row for row in I)\nreturn list(rows)").trace(RING).output == RING


def test_a_failing_trace_names_the_line():
    with pytest.raises(ProgramError, match="line 3: ZeroDivisionError"):
        solver("x = 0\ny = 1 / x").trace(RING)


def test_a_trace_in_a_notebook_draws_grids_and_escapes_text():
    html = solver("note = '<b>'\nreturn I").trace(RING)._repr_html_()
    assert html.count("<svg") == 2
    assert "&lt;b&gt;" in html
    assert "<b>" not in html


def test_helpers_are_traced_call_by_call_when_asked():
    program = Program(
        "def twice(n):\n    both = [n]\n    both.append(n)\n    return sum(both)\n\n"
        "def solver_virtual(I):\n    for n in range(5):\n        m = twice(n)\n    return I\n"
    )
    assert program.trace(RING).helpers == ()
    trace = program.trace(RING, helpers=True)
    (helper,) = trace.helpers
    assert (helper.name, helper.line, helper.count, len(helper.calls)) == ("twice", 1, 5, 3)
    assert [(each.line, each.name, each.value) for each in helper.calls[2]] == [
        (1, "n", 2),
        (2, "both", [2]),
        (3, "both", [2, 2]),
        (4, "return", 4),
    ]
    assert trace.values == program.trace(RING).values
    assert (trace.values[-1].value, trace.values[-1].times) == (8, 5)


@pytest.mark.parametrize(
    ("expression", "name"),
    [
        ("[(0, 0), (0, 3)]", "Locations"),
        ("((2, 1), (1, 1))", "Locations"),
        ("((0, 0), (0, 3), (3, 0), (3, 3))", "Locations"),
        ("((0, 12), (0, 13))", "Locations"),
        ("[((2, 1), (1, 1)), ((0, 0),)]", "Patches"),
        ("crop(I, (0, 0), (2, 2))", "Grid"),
        ("create_grid(RED, (3, 2))", "Grid"),
        ("[[0, 3], [3, 0]]", "Grid"),
    ],
)
def test_locations_in_order_are_told_from_a_grid_two_cells_wide(expression, name):
    assert solver(f"x = {expression}\nreturn I").trace(RING).values[1].type_name == name


def test_locations_in_order_are_drawn_where_they_lie():
    traced = solver("x = [(0, 1), (2, 2)]\nreturn I").trace(RING).values[1]
    assert traced.picture(RING) == ((0, 5, 0), (0, 0, 0), (0, 0, 5))
    assert str(traced) == "x: Locations = [(0, 1), (2, 2)]"
