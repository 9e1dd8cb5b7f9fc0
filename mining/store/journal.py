"""Finished work that is not in the store yet, kept beside it in case the writer never gets there.

Each writer appends to a file of its own in `<store>.pending/` and holds that file's lock while it
lives. A file whose lock is free was abandoned, and the next writer takes over what it holds.
"""

import json
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from mining.store.table import TABLES, Change, Drop


class Journal:
    """One writer's changes since it last reached the store."""

    def __init__(self, store: Path) -> None:
        self.path = _folder(store) / f"{time.time_ns()}-{uuid.uuid4().hex[:8]}.jsonl"
        self._lock = _lock_of(self.path)
        self._lock.acquire()

    def append(self, change: Change) -> None:
        """Keep a change safe from the death of this process."""
        with self.path.open("a", encoding="ascii") as file:
            file.write(_encode(change) + "\n")

    def clear(self) -> None:
        """Forget every change, now that the store has them."""
        self.path.unlink(missing_ok=True)

    def close(self) -> None:
        """Leave whatever remains to the next writer."""
        _release(self._lock)


def abandoned(store: Path) -> Iterator[list[Change]]:
    """Yield the changes in each abandoned journal, oldest first. Going on deletes that journal."""
    for path in _claimed(store):
        yield list(_intact(path))
        path.unlink()


def discard_abandoned(store: Path) -> None:
    """Delete the journals of a store that is gone."""
    for path in _claimed(store):
        path.unlink()


def _intact(path: Path) -> Iterator[Change]:
    """Yield the changes before any line that a kill, a full disk or a power cut has damaged."""
    with suppress(ValueError):
        yield from map(_decode, path.read_bytes().splitlines())


def _claimed(store: Path) -> Iterator[Path]:
    for path in sorted({path.with_suffix(".jsonl") for path in _folder(store).glob("*")}):
        lock = _lock_of(path)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            continue
        try:
            if path.exists():
                yield path
        finally:
            _release(lock)


def _folder(store: Path) -> Path:
    return store.with_name(f"{store.name}.pending")


def _lock_of(journal: Path) -> FileLock:
    return FileLock(journal.with_suffix(".lock"), thread_local=False)


def _release(lock: FileLock) -> None:
    lock.release()
    with suppress(OSError):  # The folder stays while it holds anything.
        Path(lock.lock_file).unlink(missing_ok=True)
        Path(lock.lock_file).parent.rmdir()


def _encode(change: Change) -> str:
    drops = [(drop.table.table, drop.where) for drop in change.drops]
    rows = {
        table.table: table.adapter().dump_python(rows, mode="json")
        for table, rows in change.by_table().items()
    }
    return json.dumps([drops, rows], separators=(",", ":"))


def _decode(line: bytes) -> Change:
    drops, tables = json.loads(line)
    return Change(
        tuple(
            row for name in tables for row in TABLES[name].adapter().validate_python(tables[name])
        ),
        tuple(Drop(TABLES[name], where) for name, where in drops),
    )
