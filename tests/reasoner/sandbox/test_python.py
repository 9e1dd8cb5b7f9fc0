"""Ordinary Python: finding how to call it, and running it."""

import zlib
from textwrap import dedent

import pytest

from dsl.dialects import programs_in
from dsl.dialects.readings import readings_of
from dsl.dialects.slicing import Module
from dsl.programs import Convention, Program, ProgramError, PythonProgram, load_program
from dsl.task import Pair
from reasoner.sandbox import Failure, Sandbox, confinement, shared_sandbox
from tests.support.programs import needs_confinement

pytestmark = [needs_confinement, pytest.mark.filterwarnings("ignore::SyntaxWarning")]

WIDE, TALL = ((1, 0, 0), (2, 3, 0)), ((1, 0), (1, 1), (0, 0))
MIRROR = tuple(Pair(grid, tuple(row[::-1] for row in grid)) for grid in (WIDE, TALL))
PACKED = zlib.compress(b"p=lambda g:[r[::-1]for r in g]").decode("latin-1")

STYLES = {
    "edits a copy": """
        def transform(grid):
            out = [row[:] for row in grid]
            for row in out:
                row.reverse()
            return out
    """,
    "edits a deep copy": """
        from copy import deepcopy
        def solve_abc(grid):
            out = deepcopy(grid)
            for i, row in enumerate(grid):
                for j, cell in enumerate(row):
                    out[i][-1 - j] = cell
            return out
    """,
    "array in, floats out": """
        import numpy as np
        def solve(grid: np.ndarray) -> Unknown:
            return np.zeros(grid.shape) + grid[:, ::-1]
    """,
    "scipy, and numpy integers": """
        from scipy import ndimage
        def transform(grid):
            return [list(row[::-1]) for row in ndimage.shift(np.array(grid), 0, order=0)]
    """,
    "indexed by x": """
        def main(input_grid):
            return input_grid[::-1, :]
    """,
    "a class": """
        from dataclasses import dataclass
        @dataclass
        class Solver:
            step: int = -1
            def apply(self, grid):
                return [row[::self.step] for row in grid]
    """,
    "any name": """
        def turn(row): return row[::-1]
        def my_answer(grid, verbose=False): return map(turn, grid)
    """,
    "a demonstration": """
        import matplotlib.pyplot as plt, json
        task = json.load(open("task.json"))
        def transform(grid): return [row[::-1] for row in grid]
        plt.imshow(transform(task["train"][0]["input"]))
        input()
        exit()
    """,
    "golf, with state": "p=lambda g,s=[]:s.extend(g)or[eval('r[::-1]')for r in s if 1in[1]]",
    "golf, packed": f"import zlib\nexec(zlib.decompress(bytes({PACKED!r},'L1')))",
    "arc-dsl with numpy": """
        import numpy
        def verify_abc(I):
            return numpy.array(vmirror(I))
    """,
}


def adopt(code, pairs=MIRROR):
    return shared_sandbox().adopt(dedent(code), pairs)


@pytest.mark.parametrize("style", STYLES)
def test_code_in_any_style_is_verified_and_survives_being_stored(style):
    choice = adopt(STYLES[style])
    assert (choice.failure, choice.reason) == (None, "")
    assert isinstance(choice.program, PythonProgram)
    assert load_program(choice.program.source) == choice.program
    assert programs_in(choice.program.source) == [choice.program]


def test_code_over_the_dsl_stays_a_dsl_program():
    assert adopt("def transform(grid):\n    return vmirror(grid)").program == Program(
        "def solver_virtual(grid):\n    return vertical_mirror(grid)\n"
    )


def test_booleans_are_cells():
    pair = Pair(WIDE, ((1, 0, 0), (1, 1, 0)))
    assert adopt("p=lambda g:[[c>0for c in r]for r in g]", [pair]).verdict.ok


def test_a_wrong_program_is_not_made_right_by_transposing_it():
    choice = adopt("import numpy as np\ndef transform(grid): return np.flipud(grid)")
    assert choice.failure is Failure.WRONG


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("def solve(g):\n    return g.T", "pair 1: the result is 3x2, not 2x3"),
        ("def solve(g):\n    return 1 / 0", "pair 1: line 2: ZeroDivisionError: division by zero"),
        (
            "import nowhere\ndef solve(g): nowhere.go",
            "line 1: ModuleNotFoundError: No module named",
        ),
        ("import yaml\ndef solve(g): yaml.go", "yaml is not available: only numpy, scipy and the"),
        ("def solve(g): return [[0.5]]", "holds a value that is not a color"),
        ("def solve(g): raise SystemExit", "SystemExit"),
    ],
)
def test_the_reason_is_that_of_the_reading_that_came_closest(code, reason):
    assert reason in adopt(code).reason


@pytest.mark.parametrize(
    ("code", "cause"),
    [("x = 1", "no function that takes a grid"), ("\ndef solve(g):\n  return (", "line 3: '\\('")],
)
def test_code_that_cannot_be_a_program_is_refused_unrun(code, cause):
    with pytest.raises(ProgramError, match=cause):
        programs_in(code)


def test_a_program_takes_what_it_needs_of_its_helper_modules():
    helpers = {
        "common": "from kit.rows import turn\ndef mirror(g): return [turn(r) for r in g]\n\n"
        "def show(g):\n    import matplotlib\n",
        "kit": "",
        "kit.rows": "from .steps import STEP\ndef turn(row): return row[::STEP]",
        "kit.steps": "STEP = -1\nUNUSED = 1",
    }
    main = Module("from .common import *\ndef solve(grid): return mirror(grid)")
    readings = readings_of(main, find={name: Module(text) for name, text in helpers.items()}.get)
    choice = shared_sandbox().choose([reading.program for reading in readings], MIRROR)
    assert choice.verdict.ok
    assert "matplotlib" not in choice.program.source
    assert "UNUSED" not in choice.program.source
    assert load_program(choice.program.source) == choice.program


def test_a_trace_shows_arrays_upright_and_as_they_were_at_each_line():
    code = "def main(grid):\n out = grid.copy()\n out[2, 0] = 9\n n = out.max()\n return out"
    trace = shared_sandbox().trace(PythonProgram(code, "main", Convention.TRANSPOSED), WIDE)
    assert [(each.line, each.name, each.value) for each in trace.values] == [
        (1, "grid", [[1, 0, 0], [2, 3, 0]]),
        (2, "out", [[1, 0, 0], [2, 3, 0]]),
        (3, "out", [[1, 0, 9], [2, 3, 0]]),
        (4, "n", 9),
    ]


def test_without_confinement_only_the_dsls_language_runs(monkeypatch):
    monkeypatch.setattr(confinement, "missing", lambda: "the kernel has no Landlock")
    with Sandbox() as sandbox:
        refused = sandbox.adopt(dedent(STYLES["a class"]), MIRROR)
        assert sandbox.pid is None
        assert sandbox.adopt("def solve(g): return [r[::-1] for r in g]", MIRROR).verdict.ok
    assert refused.failure is Failure.NO_CONFINEMENT
    assert "the kernel has no Landlock" in refused.reason


def test_a_trace_goes_into_methods_and_nested_functions():
    code = (
        "class Rows:\n def flipped(self, row):\n  return row[::-1]\n"
        "def main(grid):\n def each():\n  yield from grid\n"
        " return [Rows().flipped(row) for row in each()]"
    )
    trace = shared_sandbox().trace(PythonProgram(code, "main"), WIDE, helpers=True)
    assert [(one.name, one.count) for one in trace.helpers] == [("flipped", 2), ("each", 1)]
    assert trace.helpers[0].calls[1][-1].value == [0, 3, 2]
