"""A stand-in for a large store, made in SQL: a small one's tasks, repeated under new ids."""

import math
import shutil
from pathlib import Path

import duckdb

from mining.store import Store

COPIED = (
    *("tasks", "profiles", "programs", "commentaries", "chunks", "steps", "tactics"),
    *("chunk_groups", "tactic_clusters", "derivations", "abstraction_uses"),
)
IDS = ("id", "task_id", "program_id", "commentary_id", "tactic_id", "chunk_id")
CHANGES = {
    "tasks": ["[id] AS parents"],
    "tactics": ["description || ' v' || copy AS description"],
    "tactic_clusters": [f"{a} + hash(tactic_id, copy, '{a}') % 1000 / 4e3 AS {a}" for a in "xy"],
    "abstraction_uses": ["position + 10000 * copy AS position"],
}


def enlarged(store: Store, path: Path, tasks: int, *more_tables: str) -> Store:
    """Return a copy of a store in which its tasks are repeated until there are so many."""
    rounds = math.ceil(tasks / store.counts()["tasks"])
    with duckdb.connect(shutil.copyfile(store.path, path)) as db:
        db.execute("SET enable_progress_bar = false")
        for table in (*COPIED, *more_tables):
            ids = [f"{c} || '-' || copy AS {c}" for c in db.table(table).columns if c in IDS]
            changes = ", ".join([*ids, *CHANGES.get(table, ())])
            db.execute(
                f"INSERT INTO {table} SELECT {table}.* REPLACE ({changes}) "
                f"FROM range(1, {rounds}) AS copies(copy), {table}"
            )
        db.execute(f"UPDATE clusters SET size = size * {rounds}")
    return Store(path)
