import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from dsl.color import Color
from dsl.programs import Opaque, Program, ProgramError
from dsl.task import Pair
from reasoner.sandbox import (
    Limits,
    Outcome,
    Returned,
    Sandbox,
    SandboxError,
    Verdict,
    shared_sandbox,
)
from tests.support.programs import FILL_HOLES, FILLED_RING, RING, solver

PAIRS = (Pair(RING, FILLED_RING),)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")


@pytest.fixture
def strict():
    with Sandbox(Limits(cpu_seconds=0.3, megabytes=400)) as sandbox:
        yield sandbox


def test_each_grid_has_its_own_outcome():
    assert shared_sandbox().run(solver("return [I[1]]"), [((1,),), RING]) == (
        Outcome(None, "line 2: IndexError: tuple index out of range"),
        Outcome(((3, 0, 3),)),
    )


def test_a_trace_equals_the_local_one_but_for_functions():
    program = Program(FILL_HOLES)
    trace = shared_sandbox().trace(program, RING)
    assert str(trace) == str(program.trace(RING))
    assert trace.value_of("x1") == program.trace(RING).value_of("x1")
    assert trace.value_of("x3") == Opaque("function")
    with pytest.raises(ProgramError, match="line 2: ZeroDivisionError"):
        shared_sandbox().trace(solver("1 / 0"), RING)


def test_a_function_can_be_called_on_plain_values():
    program = Program("def pick(colors, n): return colors[n]", entry="pick")
    good, bad = shared_sandbox().call(program, "pick", [([Color.RED], 0), ([], 0)])
    assert good.value is Color.RED
    assert bad == Returned(None, "line 1: IndexError: list index out of range")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return I", "the result differs in 1 of its cells: (1, 1) is BLACK, not YELLOW"),
        ("return I[:1]", "the result is 1x3, not 3x3"),
        ("return [[1 // I[0][0]]]", "ZeroDivisionError: integer division or modulo by zero"),
    ],
)
def test_a_verdict_names_the_pair_and_the_line(body, reason):
    pairs = (Pair(((1,),), ((1,),)), *PAIRS)
    assert shared_sandbox().verify(solver(body), pairs) == Verdict(
        False, f"pair 2: line 2: {reason}"
    )


def test_only_a_program_tried_on_some_pair_is_verified():
    assert shared_sandbox().verify(Program(FILL_HOLES), PAIRS) == Verdict(True)
    assert not shared_sandbox().verify(Program(FILL_HOLES), ())


@pytest.mark.parametrize(
    ("name", "spelling", "survives"),
    [("BLACK", "BLACK", True), ("BLACK", "0", False), ("YELLOW", "RED + RED", False)],
)
def test_the_palette_check_finds_colors_used_as_numbers(name, spelling, survives):
    program = Program(FILL_HOLES.replace(name, spelling))
    assert shared_sandbox().verify(program, PAIRS).ok
    assert shared_sandbox().survives_palette(program, PAIRS) is survives


@pytest.mark.parametrize(
    ("body", "error"),
    [
        (
            "while True:\n    try:\n        while True: pass\n    except: pass",
            "line 4: the program exceeded the time limit of 0.3 CPU seconds",
        ),
        pytest.param(
            "sum(range(10 ** 15))",
            "the program exceeded the time limit of 0.3 CPU seconds",
            marks=linux_only,
        ),
        pytest.param(
            "x = [0] * 10 ** 8",
            "line 2: the program exceeded the memory limit of 400 MB",
            marks=linux_only,
        ),
        ("return solver_virtual(I)", "line 2: the program recursed deeper than the limit"),
    ],
    ids=["loop", "loop in C", "allocation", "recursion"],
)
def test_a_runaway_program_costs_only_itself(strict, body, error):
    assert strict.run(solver(body), [RING, RING]) == (Outcome(None, error),) * 2
    assert strict.verify(Program(FILL_HOLES), PAIRS).ok


def test_a_loop_left_behind_in_a_generator_is_charged_to_its_program(strict):
    program = Program(
        "def trap():\n"
        "    try: yield\n"
        "    finally:\n"
        "        while True: pass\n"
        "next(left := trap())\n"
        "def solver_virtual(I): return I"
    )
    [outcome] = strict.run(program, [RING])
    assert outcome.error.startswith("line 4: the program exceeded the time limit")


def test_the_wall_clock_is_a_backstop():
    with Sandbox(Limits(wall_seconds=0.1)) as sandbox:
        [outcome] = sandbox.run(solver("while True: pass"), [RING])
    assert outcome.error == "the program exceeded the wall-clock limit of 0.1 seconds"


def test_recursion_may_visit_every_cell_of_the_largest_grid():
    program = solver("down = lambda n: n and down(n - 1)\nreturn [[down(128 * 128)]]")
    assert shared_sandbox().run(program, [RING]) == (Outcome(((0,),)),)


def test_threads_get_their_own_answers():
    def run(color):
        return shared_sandbox().run(solver("return I"), [((color,),)])[0].grid[0][0]

    colors = list(range(10)) * 5
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run, colors)) == colors


@pytest.mark.parametrize("name", ["cpu_seconds", "megabytes", "wall_seconds"])
@pytest.mark.parametrize("limit", [0, -5, float("inf"), float("nan")])
def test_a_limit_that_no_run_could_keep_is_refused(name, limit):
    with pytest.raises(SandboxError, match=name):
        Limits(**{name: limit})
