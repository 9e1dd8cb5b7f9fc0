"""Building small stores, comparing them, and locking them."""

import gzip
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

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


def in_another_process(script, path):
    """Run a line of Python that knows `path`."""
    command = [sys.executable, "-c", f"import sys; path = sys.argv[1]; {script}", path]
    return subprocess.run(command, capture_output=True, text=True)


@contextmanager
def read_only(monkeypatch):
    """Make every file look read-only. Real permissions do not bind root, as whom tests may run."""
    with monkeypatch.context() as patch:
        patch.setattr("os.access", lambda path, mode: not mode & os.W_OK)
        yield


def format_1_store(path):
    """Put at `path` a store that release 0.1 wrote. Never regenerate the fixture."""
    fixture = Path(__file__).parents[1] / "fixtures" / "store-v1.duckdb.gz"
    path.write_bytes(gzip.decompress(fixture.read_bytes()))
    return path
