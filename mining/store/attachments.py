"""Opening a DuckDB file quickly, by attaching it to an instance that is already running.

Starting an instance takes about 20 ms, and attaching a file to one about 3 ms.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb
import psutil
from duckdb import DuckDBPyConnection as Connection

CATALOG = "arcmine"

STORAGE_VERSION = "v1.4.0"
"""That of new files, so that older DuckDB clients can open them."""


@dataclass
class _Attachment:
    instance: Connection
    writable: bool
    users: int = 0


_attachments: dict[Path, _Attachment] = {}
_idle: list[Connection] = []
_inherited: list[Connection] = []
_turn = threading.Lock()


@contextmanager
def opened(path: Path, write: bool) -> Iterator[Connection]:
    """Hold a connection to the file at an absolute path, which a writer creates if need be.

    A process loses its lock on a file when it closes any descriptor of it. So the threads share
    one attachment, and a connection that the user's own code holds is joined.
    """
    with _turn:
        attachment = _attachments.get(path)
        if attachment is None and not _is_open(path):
            attachment = _attachments[path] = _attach(path, write)
        if attachment:
            if write and not attachment.writable:
                raise duckdb.ConnectionException(f"{path} is attached for reading")
            attachment.users += 1
    if attachment is None:
        with _joined(path, write) as db:
            yield db
        return
    try:
        with attachment.instance.cursor() as db:
            db.execute(f"USE {CATALOG}")
            yield _quiet(db)
    finally:
        with _turn:
            attachment.users -= 1
            if not attachment.users:
                _detach(_attachments.pop(path).instance)


def _attach(path: Path, write: bool) -> _Attachment:
    instance = _idle.pop() if _idle else duckdb.connect()
    options = "READ_WRITE" if write else "READ_ONLY"
    options += "" if path.exists() else f", STORAGE_VERSION '{STORAGE_VERSION}'"
    name = str(path).replace("'", "''")
    try:
        # The prefix keeps DuckDB from opening other kinds of file, such as CSV and SQLite.
        instance.execute(f"ATTACH 'duckdb:{name}' AS {CATALOG} ({options})")
    except BaseException:
        _detach(instance)
        raise
    return _Attachment(instance, write)


def _detach(instance: Connection) -> None:
    """Let go of the file. An instance that a fatal error or another file has spoiled is closed."""
    with suppress(duckdb.Error):
        instance.execute(f"DETACH DATABASE IF EXISTS {CATALOG}")
        if instance.execute("SHOW DATABASES").fetchall() == [("memory",)]:
            _idle.append(instance)
            return
    instance.close()


def _joined(path: Path, write: bool) -> Connection:
    try:
        return _quiet(duckdb.connect(path, read_only=not write))
    except duckdb.ConnectionException:  # It is open for writing: we may read through that.
        return _quiet(duckdb.connect(path))


def _quiet(db: Connection) -> Connection:
    # In a notebook without ipywidgets there is no bar, and DuckDB refuses the setting.
    with suppress(duckdb.InvalidInputException):
        db.execute("SET enable_progress_bar = false")
    return db


def _is_open(path: Path) -> bool:
    return any(file.path == str(path) for file in psutil.Process().open_files())


def _start_afresh() -> None:
    """A forked child has none of the instances' threads, so it can neither use nor close them."""
    global _turn
    _inherited.extend(_idle)
    _idle.clear()
    _turn = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
