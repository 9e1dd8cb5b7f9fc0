"""A small store with something for every view of the page, and reading a page's data back."""

import base64
import gzip
import json
import re
from dataclasses import replace
from datetime import datetime

from dsl.task import Pair, Task
from mining.ingest.perception import perceive
from mining.ingest.validation import offer_commentary
from mining.store import Change, Store
from mining.store.rows.clusters import ClusterRow, Exemplar, TacticClusterRow
from mining.store.rows.programs import TacticRow
from mining.store.rows.runs import CallRow, RunRow, RunTaskRow, SolutionRow, StoredHint
from mining.store.rows.tasks import DetectionRow, Parameter, TaskRow, cases_of
from reasoner.models import Role, Status
from tests.support.commentaries import REPLY, TASK
from tests.support.tasks import mirror_task


def ring(middle, margin):
    rows = ((3, 3, 3), (3, middle, 3), (3, 3, 3), *[(0, 0, 0)] * 3)
    return tuple((0,) * margin + row + (0,) for row in rows)


RING = Task("ring", tuple(Pair(ring(0, n), ring(4, n)) for n in (1, 2)), (ring(0, 3),), (None,))

RING_TACTIC = TacticRow("r-t0", "ring", "r", 0, "import", "Fill holes", "Paint it.", ("fill",), "")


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


def run(id, day=1):
    settings = (Parameter("effort", "quick"),)
    return RunRow(id, "solve", "mine", settings, None, "finished", datetime(2026, 1, day), None)


def result(run_id, task, *attempts, hints=()):
    """Return a task's rows in a run. Each of `attempts` holds the grids for one test input."""
    effort = {"work": 0, "cpu_seconds": 1.5, "timed_out": False, "finished": True}
    seen = (run_id, task.id, task.train, cases_of(task), hints, 0, (), None)
    head = RunTaskRow(*seen, **effort, convincing=False, fingerprint="")
    sources = tuple(hint.source for hint in hints[:1])
    solutions = (
        SolutionRow(run_id, task.id, test, n, grid, "search", "search", None, False, sources, "")
        for test, grids in enumerate(attempts)
        for n, grid in enumerate(grids, 1)
    )
    return (head, *solutions)


def call(run_id, task_id, cost):
    return CallRow(
        run_id, task_id, False, task_id, Role.SOLVER, "", "a:b", Status.OK, "", 70, 9, cost, cost, 1
    )


def showcase():
    """Return the rows of three tasks, six tactics in two clusters and in none, and one run."""
    change = offer_commentary(TASK, REPLY, "library").change
    tactics = [row for row in change.rows if isinstance(row, TacticRow)]
    for task in (TASK, RING, mirror_task()):
        change += Change((TaskRow.of(task, "mine"),)) + perceive(task)
    hints = (StoredHint("ring", 0.5, ("both have walls",)), StoredHint("mirror", 0.25, ()))
    return (
        *(row for row in change.rows if not isinstance(row, DetectionRow)),
        detection("ring", "cavity_fill", survived=True),
        detection(TASK.id, "cavity_fill", survived=False),
        RING_TACTIC,
        *cluster(1, "Seeing", tactics[:3], 0, 0),
        *cluster(2, "Painting", [RING_TACTIC, tactics[3]], 9, 9),
        TacticClusterRow(tactics[4].id, TASK.id, None, 1, 0.1, 0, 9),
        run("first"),
        *result("first", TASK, (TASK.test_inputs[0], ((1,),)), hints=hints),
        *result("first", RING, (ring(4, 3), ring(0, 3))),
        *result("first", mirror_task(), (((1,),), mirror_task().test_outputs[0])),
        call("first", TASK.id, 0.25),
        call("first", RING.id, 0.5),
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
    """Return a page's data: its `index`, and the other parts by number."""
    packed = re.findall(r'id="part-(\w+)">([^<]*)</script>', path.read_text("utf-8"))
    return {
        int(name) if name.isdigit() else name: json.loads(gzip.decompress(base64.b64decode(text)))
        for name, text in packed
    }
