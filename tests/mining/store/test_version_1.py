"""A store written in format version 1. Every release must open it whole; never regenerate it."""

import gzip
from pathlib import Path

import pytest

import mining
from mining.store import TABLES, Store
from mining.store.rows.programs import ProgramRow
from mining.store.rows.tasks import TaskRow
from tests.support.stores import build
from tests.support.tasks import flip_task

FIXTURE = Path(__file__).parents[2] / "fixtures" / "store-v1.duckdb.gz"
COUNTS = {
    "embeddings": 11,
    "clusters": 1,
    "tactic_clusters": 11,
    "clusterings": 1,
    "cluster_names": 1,
    "exclusions": 1,
    "programs": 3,
    "commentaries": 3,
    "chunks": 2,
    "tactics": 11,
    "steps": 4,
    "rejections": 1,
    "profiles": 4,
    "chunk_groups": 2,
    "tasks": 4,
    "stages": 9,
    "scenes": 40,
    "detections": 12,
    "searches": 2,
    "runs": 3,
    "run_tasks": 2,
    "solutions": 4,
    "calls": 1,
}


@pytest.fixture
def old(db):
    db.write_bytes(gzip.decompress(FIXTURE.read_bytes()))
    return Store(db)


def test_every_row_can_be_read(old):
    assert {name: len(old.read(TABLES[name])) for name in COUNTS} == COUNTS


def test_its_programs_still_solve_their_tasks(old):
    for row in old.read(ProgramRow):
        pairs = old.read(TaskRow, id=row.task_id)[0].task.pairs
        assert [row.program.run(pair.input) for pair in pairs] == [pair.output for pair in pairs]


def test_it_gives_hints_and_keeps_the_users_edits(old):
    assert set(mining.hints(flip_task(), db=old).sources) == {"007bbfb7", "00d62c1b", "mirror"}
    assert mining.tactics(db=old).clusters[0].name == "Named by the user"


def test_it_can_be_built_upon(old, in_process):
    assert build(flip_task(), old).counts["programs"] == 4
