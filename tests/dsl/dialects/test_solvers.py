import pytest

from dsl.dialects import Dialect, UnreadableSolver, read_solvers
from dsl.programs import ProgramError
from tests.support.pieces import grid

OLD = """\
from dsl import *
from constants import *


def solve_0a1b2c3d(I):
    # Mark the largest object.
    x1 = objects(I, T, F, T)
    x2 = argmax(x1, size)  # größte

    x5a = lbind(fill, I)
    Ipost = x5a(TWO, x2)
    O = upscale(Ipost, TWO)
    return O


def solve_11111111(I):
    O = vmirror(I)
    return O
"""

NEW = """\
from .dsl import *
from .constants import *

def solve_0a1b2c3d(I):
    x1 = as_objects(I, discard_background=True)
    x2 = argmax(container=x1, compfunc=size)
    x3 = fill(I, COLOR_TWO, x2)
    O = upscale(x3, 2)
    return O
"""

GOOD = "def solve_good(I):\n    O = rot90(I)\n    return O\n"


@pytest.mark.parametrize(("text", "dialect"), [(OLD, Dialect.ARC_DSL), (NEW, Dialect.ARC_DSL_LLM)])
def test_either_dialect_is_detected_and_runs(text, dialect):
    found = read_solvers(text)
    assert (found.dialect, found.unreadable) == (dialect, ())
    assert found.solvers[0].task_id == "0a1b2c3d"
    assert found.solvers[0].program.run(grid("1100030")) == grid("22220000003300 " * 2)


@pytest.mark.parametrize("text", [OLD, "\N{BYTE ORDER MARK}" + OLD.replace("\n", "\r\n")])
def test_names_change_and_comments_and_layout_stay(text):
    assert read_solvers(text).solvers[0].program.source == (
        "def solver_virtual(I):\n"
        "    # Mark the largest object.\n"
        "    x1 = as_objects(I, True, False, True)\n"
        "    x2 = argmax(x1, size)  # größte\n"
        "\n"
        "    x5a = fix_first_argument(fill, I)\n"
        "    Ipost = x5a(RED, x2)\n"
        "    O = upscale(Ipost, 2)\n"
        "    return O\n"
    )


def test_a_failing_line_is_traced_back_to_the_file():
    text = (
        GOOD + "\n\ndef solve_bad(I):\n    # Nothing is pink.\n    return first(ofcolor(I, SIX))\n"
    )
    solver = read_solvers(text).solvers[1]
    with pytest.raises(ProgramError) as failure:
        solver.program.run(grid("1"))
    assert (failure.value.line, solver.file_line(failure.value.line)) == (3, 8)
    assert solver.file_line(None) == solver.line == 6


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("x1 = rot90(I", "never closed"),
        ("x1 = = 2", "invalid syntax"),
        ("x1 = frobnicate(I)", "frobnicate is not defined"),
        ("import os", "os cannot be imported"),
        ("from os import *", "os cannot be imported"),
        ("x1 = I.__class__", "not allowed"),
        ("x1 = " + "-" * 500 + "1", "deeper than the limit"),
    ],
)
def test_one_bad_solver_stops_no_other(statement, reason):
    bad = f"def solve_bad(I):\n    {statement}\n    return I\n"
    found = read_solvers(GOOD + bad + GOOD.replace("good", "next"))
    assert [solver.task_id for solver in found.solvers] == ["good", "next"]
    [unreadable] = found.unreadable
    assert (unreadable.task_id, unreadable.line) == ("bad", 5)
    assert reason in unreadable.reason


def test_a_solver_takes_along_only_the_helpers_that_it_needs():
    text = (
        "from collections import Counter\n"
        "from numpy import *\n"
        "def unused(x):\n    return open(x)\n"
        "def solve_a(I):\n    return blank(I)\n"
        "SIZE = astuple(ONE, TWO)\n"
        "def blank(g):\n    return canvas(max(Counter(g[0])), SIZE)\n"
    )
    [solver] = read_solvers(text).solvers
    assert solver.file_lines == (1, 5, 6, 7, 8, 9)
    assert solver.program.run(grid("172")) == grid("77")


def test_a_broken_helper_is_blamed_on_its_own_line():
    found = read_solvers(
        "def helper(g):\n    return = g\ndef solve_a(I):\n    return helper(I)\n" + GOOD
    )
    assert found.unreadable == (UnreadableSolver("a", "invalid syntax", 2),)
    assert [solver.task_id for solver in found.solvers] == ["good"]


def test_the_file_is_never_run(tmp_path):
    witness = tmp_path / "witness"
    found = read_solvers(f"open({str(witness)!r}, 'w')\n" + GOOD)
    assert len(found.solvers) == 1
    assert not witness.exists()


def test_a_solver_of_62_lines_is_read():
    body = "".join(f"    x{n + 1} = rot90(x{n})\n" for n in range(60))
    [solver] = read_solvers(
        f"def solve_a(I):\n    x0 = I\n{body}    O = rot180(x60)\n    return O"
    ).solvers
    assert solver.program.run(grid("12")) == grid("21")


@pytest.mark.parametrize("text", ["", "just some prose, (", "\0", "def main():\n    pass\n"])
def test_text_without_solvers_gives_none(text):
    found = read_solvers(text)
    assert (found.solvers, found.unreadable) == ((), ())
