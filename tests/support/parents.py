"""A small store of real training tasks with their library programs, to generate from."""

import json
from functools import cache

import mining
from dsl import Program
from mining.commentary import parse_commentary, program_of
from mining.generating.parents import Parent
from mining.library import library_text
from mining.retrieval.marks import marks_of
from mining.store import Change
from mining.store.rows.programs import ProgramRow
from mining.store.rows.tasks import TaskRow

ELBOWS, GRAVITY, CROP = "3aa6fb7a", "1e0a9b12", "1cf80156"


@cache
def parent(id):
    task = mining.load_task(f"arc1/train:{id}")
    source = program_of(parse_commentary(library_text(task))).source
    return Parent(task, source, "MIT", marks_of(task).as_text())


def rows_of(task, source, corpus="arc1/train", **columns):
    program = Program(source)
    fields = (source, program.length, program.functions, True, (), task.fingerprint)
    row = ProgramRow(f"of-{task.id}", task.id, "import", *fields, license="MIT", import_id="one")
    return TaskRow.of(task, corpus, **columns), row


def store_of(db, *ids):
    store = mining.Store(db, create=True)
    store.apply(*(Change(rows_of(parent(id).task, parent(id).source)) for id in ids))
    return store


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]
