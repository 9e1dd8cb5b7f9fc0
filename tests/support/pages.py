"""A small store with something for every view of the page, and reading a page's data back."""

import base64
import gzip
import html
import json
import re
from dataclasses import replace
from datetime import datetime

from dsl.programs import PythonProgram
from dsl.task import Pair, Task
from mining.clusters.texts import tactic_text
from mining.ingest.perception import perceive
from mining.ingest.validation import offer_commentary
from mining.store import Change, Store
from mining.store.rows.abstractions import AbstractionRow, AbstractionUseRow
from mining.store.rows.clusters import (
    ClusterRow,
    ExclusionRow,
    Exemplar,
    TacticClusterRow,
    ThemeRow,
)
from mining.store.rows.programs import ProgramRow, TacticRow
from mining.store.rows.runs import CallRow, RunRow, RunTaskRow, SolutionRow, StoredHint
from mining.store.rows.tasks import DetectionRow, Parameter, TaskRow, cases_of
from reasoner.ensemble.recipe import RECIPES
from reasoner.models import Role, Status
from tests.support.commentaries import REPLY, TASK
from tests.support.tasks import MIRROR, flip_task, mirror_task


def ring(middle, margin):
    rows = ((3, 3, 3), (3, middle, 3), (3, 3, 3), *[(0, 0, 0)] * 3)
    return tuple((0,) * margin + row + (0,) for row in rows)


RING = Task("ring", tuple(Pair(ring(0, n), ring(4, n)) for n in (1, 2)), (ring(0, 3),), (None,))

RING_TACTIC = TacticRow(
    "r-t0", "ring", "r", 0, "import", "Fill holes", "Paint each enclosed area.", ("fill",), ""
)
MIRRORED, CHILD = mirror_task(), mirror_task("variants-1", seed=9)
CALLING = "def solver_virtual(I):\n    return paint_biggest(I, RED)\n"
WITH_A_HELPER = """\
def backwards(row):
    cells = list(row)
    cells.reverse()
    return cells

def transform(grid):
    corners = [(0, 0), (3, 4)]
    return [backwards(row) for row in grid]
"""


def cluster(id, name, tactics, x, y):
    """Return a cluster's rows, with its tactics in a line that starts at a place."""
    exemplars = tuple(Exemplar(t.id, t.task_id, t.heading, t.description) for t in tactics[:1])
    row = ClusterRow(id, name, "label", name, len(tactics), exemplars, ("fill",), (), (), x, y)
    places = (
        TacticClusterRow(one.id, one.task_id, id, id, 1 - n / 100, x + n / 2, y)
        for n, one in enumerate(tactics)
    )
    return (row, *places)


def detection(task_id, pattern, survived):
    text, explained = f"{pattern}(I)", 1 if survived else 0.5
    return DetectionRow(
        task_id, "search", 0, 0, pattern, (), text, "so it seems", explained, survived, survived, ""
    )


def run(id, day=1, corpus="python", status="finished", **settings):
    listed = tuple(Parameter(*one) for one in ({"effort": "quick"} | settings).items())
    return RunRow(id, "solve", corpus, listed, None, status, datetime(2026, 1, day), None)


def result(run_id, task, *attempts, hints=(), program=None):
    """Return a task's rows in a run. Each of `attempts` holds the grids for one test input."""
    effort = {"work": 0, "cpu_seconds": 1.5, "timed_out": False, "finished": True}
    seen = (run_id, task.id, task.train, cases_of(task), hints, 0, (), None)
    head = RunTaskRow(*seen, **effort, convincing=False, fingerprint=task.fingerprint)
    sources = tuple(hint.source for hint in hints[:1])
    made = ("replay" if hints else "search", "search", program, False, sources, "")
    solutions = (
        SolutionRow(run_id, task.id, test, n, grid, *made, confidence=0.8 / n)
        for test, grids in enumerate(attempts)
        for n, grid in enumerate(grids, 1)
    )
    return (head, *solutions)


def call(run_id, task_id, cost, status=Status.OK, detail=""):
    asked = (run_id, task_id, False, task_id, Role.SOLVER, "", "a:b")
    return CallRow(*asked, status, detail, 70, 9, cost, cost, 1)


def program(task, source, origin="search", **credit):
    facts = (source, source.count("\n"), (), True, (), task.fingerprint)
    return ProgramRow(f"{task.id}-{origin}", task.id, origin, *facts, **credit)


def abstraction():
    """Return the rows of a function that the program of `TASK` can be rewritten to call."""
    source = (
        "def paint_biggest(grid, color):\n"
        "    return fill(grid, color, argmax(as_objects(grid), size))\n"
    )
    docstring = "Return `grid` with its largest object recolored."
    use = ("paint_biggest", TASK.id, "", TASK.fingerprint, 0, 2, "", CALLING, "trace", "")
    return AbstractionRow("paint_biggest", "", docstring, source, 3, "trace", ""), (
        AbstractionUseRow(*use)
    )


def showcase():
    """Return the rows of four tasks, six tactics, two clusters in a theme, edits and two runs."""
    change = offer_commentary(TASK, REPLY, "library").change
    tactics = [row for row in change.rows if isinstance(row, TacticRow)]
    for task in (TASK, RING, MIRRORED):
        change += Change((TaskRow.of(task, "mine"),)) + perceive(task)
    painting, *places = cluster(2, "Painting", [RING_TACTIC, tactics[3]], 9, 9)
    python = PythonProgram(WITH_A_HELPER, "transform").source
    hints = (
        StoredHint("ring", 0.5, ("both have walls",), RING.fingerprint),
        StoredHint("mirror", 0.25, (), "that of another store's task"),
    )
    right, wrong = MIRRORED.test_outputs[0], ((1,),)
    return (
        *(row for row in change.rows if not isinstance(row, DetectionRow)),
        replace(TaskRow.of(CHILD, "made"), parents=("mirror", "elsewhere"), license="MIT"),
        program(MIRRORED, MIRROR),
        program(MIRRORED, python, "import", source_name="Theirs", license="MIT", import_id="i"),
        *abstraction(),
        detection("ring", "cavity_fill", survived=True),
        detection(TASK.id, "cavity_fill", survived=False),
        replace(detection(TASK.id, "horizontal_fill", survived=False), position=1),
        RING_TACTIC,
        *cluster(1, "Seeing", tactics[:3], 0, 0),
        *(replace(painting, name="Brushwork", named_by="user"), *places),
        TacticClusterRow(tactics[4].id, TASK.id, None, 1, 0.1, 0, 9),
        ThemeRow(1, "Objects", "On shapes.", "the input has blobs", 5, (1, 2)),
        ExclusionRow("tactic", tactic_text(RING_TACTIC)),
        ExclusionRow("origin", "import"),
        run("first", hints="none"),
        *result("first", TASK, (TASK.test_inputs[0], wrong)),
        *result("first", RING, (ring(4, 3), ring(0, 3))),
        *result("first", MIRRORED, (wrong, right)),
        call("first", TASK.id, 0.25),
        call("first", RING.id, 0.5, Status.FAILED, "it was overloaded"),
        run("second", 2, hints="retrieved", recipe=repr(RECIPES["paper"])),
        *result("second", TASK, TASK.test_outputs, hints=hints, program=CALLING),
        *result("second", replace(MIRRORED, id="renamed"), (right,)),
        *result("second", flip_task("ring"), (wrong,)),
    )


def crowd(tasks, per_task, clusters):
    """Return the rows of many tactics, in clusters that stand too close for all to be named."""
    rows = [TaskRow.of(replace(TASK, id=f"task{n}"), "mine") for n in range(tasks)]
    tactics = [
        TacticRow(f"{row.id}-t{n}", row.id, row.id, n, "trace", f"Try {row.id}/{n}", "", (), "")
        for row in rows
        for n in range(per_task)
    ]
    for n in range(clusters):
        rows += cluster(n + 1, f"The cluster numbered {n}", tactics[n::clusters], n % 7, n // 7)
    return (*rows, *tactics)


def store_with(path, rows):
    store = Store(path, create=True)
    store.apply(Change(tuple(rows)))
    return store


def parts_of(path):
    """Return a page's data by name. That of a part with no id is its kind alone."""
    packed = re.findall(r'data-part="([^"]*)">([^<]*)</script>', path.read_text("utf-8"))
    parts = {}
    for quoted, text in packed:
        name = tuple(json.loads(html.unescape(quoted)))
        parts[name if name[-1] else name[0]] = json.loads(gzip.decompress(base64.b64decode(text)))
    return parts
