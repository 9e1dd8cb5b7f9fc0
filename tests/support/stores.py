"""Building small stores, comparing them, and locking them."""

import subprocess
import sys
from contextlib import contextmanager

import mining
from mining.store import TABLES, Store

CLOCK_COLUMNS = {"started", "ended", "seconds", "cpu_seconds"}


def build(corpus, db, **options):
    """Build quickly, and without the embedding model."""
    return mining.build(corpus, db=db, **{"effort": "quick", "clusters": False} | options)


def content(db):
    """Return every table's rows, less the columns that read a clock."""
    store = Store(db)
    with store.snapshot():
        return {
            name: store.select(row, *(one for one in row.columns() if one not in CLOCK_COLUMNS))
            for name, row in TABLES.items()
        }


@contextmanager
def held_by_another_process(path):
    script = (
        "import duckdb, sys; db = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as holder:
        holder.stdout.readline()
        yield holder
