"""The journal: finished work that is not in the store yet, kept in case the writer dies.

Each writer appends to a file of its own in `<store>.pending/`, named with the store's id, and holds
that file's lock while it lives. A file whose lock is free was abandoned, and may be claimed.
"""

import json
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from mining.store.errors import StoreError
from mining.store.file import Header
from mining.store.table import TABLES, Change, Drop


class Journal:
    """One writer's changes since it last reached the store."""

    def __init__(self, store: Path, header: Header) -> None:
        with _locked(belonging(store, header)):
            pass  # Releasing them clears away the lock files of writers that were killed.
        name = f"{time.time_ns()}-{uuid.uuid4().hex[:8]}@{header.journal_id}.jsonl"
        self.path = _folder(store) / name
        self._lock = _lock_of(self.path)
        self._lock.acquire()

    def append(self, change: Change) -> None:
        """Keep a change safe from the death of this process."""
        try:
            with self.path.open("ab") as file:
                file.write(_encode(change) + b"\n")
        except OSError as error:
            cause = f"cannot be written ({error.strerror}). Is the disk full?"
            raise StoreError(f"{self.path.parent}: {cause}") from None

    def clear(self) -> None:
        """Forget every change, now that the store has them."""
        self.path.unlink(missing_ok=True)

    def close(self) -> None:
        """Leave whatever remains to the next writer."""
        _release(self._lock)


def belonging(store: Path, header: Header) -> list[Path]:
    """Return a store's own journals, oldest first, with those of which only a lock is left."""
    paths = {path.with_suffix(".jsonl") for path in _folder(store).glob("*")}
    return sorted(path for path in paths if path.stem.partition("@")[2] == header.journal_id)


def foreign(store: Path, header: Header) -> list[Path]:
    """Return the journals that lie beside a store but were written for another."""
    return sorted(set(_folder(store).glob("*.jsonl")).difference(belonging(store, header)))


def any_abandoned(journals: Iterable[Path]) -> bool:
    """Return whether any of some journals has no living writer, as far as can be told."""
    try:
        with _locked(filter(Path.exists, journals)) as free:
            return any(path.exists() for path in free)
    except OSError:  # The folder is read-only.
        return True


@contextmanager
def claimed(journals: Iterable[Path]) -> Iterator[list[Path]]:
    """Hold those of some journals that are abandoned, and delete them if the block succeeds."""
    with _locked(journals) as free:
        yield free
        for path in free:
            path.unlink(missing_ok=True)


def changes_in(journal: Path) -> Iterator[Change]:
    """Yield the changes before any line that a kill, a full disk or a power cut has damaged."""
    with suppress(ValueError, FileNotFoundError), journal.open("rb") as lines:
        yield from map(_decode, lines)


@contextmanager
def _locked(journals: Iterable[Path]) -> Iterator[list[Path]]:
    with ExitStack() as locks:
        free = []
        for path in journals:
            with suppress(Timeout):
                (lock := _lock_of(path)).acquire(timeout=0)
                locks.callback(_release, lock)
                free.append(path)
        yield free


def _folder(store: Path) -> Path:
    return store.with_name(f"{store.name}.pending")


def _lock_of(journal: Path) -> FileLock:
    return FileLock(journal.with_suffix(".lock"), thread_local=False)


def _release(lock: FileLock) -> None:
    lock.release()
    with suppress(OSError):  # The folder stays while it holds anything.
        Path(lock.lock_file).unlink(missing_ok=True)
        Path(lock.lock_file).parent.rmdir()


def _encode(change: Change) -> bytes:
    drops = json.dumps([(drop.table.table, drop.where) for drop in change.drops])
    tables = (
        b'"%s":%s' % (table.table.encode(), table.adapter().dump_json(rows))
        for table, rows in change.by_table().items()
    )
    return b"[%s,{%s}]" % (drops.encode(), b",".join(tables))


def _decode(line: bytes) -> Change:
    drops, tables = json.loads(line)
    return Change(
        tuple(
            row for name in tables for row in TABLES[name].adapter().validate_python(tables[name])
        ),
        tuple(Drop(TABLES[name], where) for name, where in drops),
    )
