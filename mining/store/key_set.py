"""A set of 64-bit numbers that may outgrow memory."""

import sqlite3
from collections.abc import Iterable


class KeySet:
    """Lives in SQLite's private temporary file, which has a small cache and leaves nothing."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.execute("CREATE TABLE keys (key INTEGER PRIMARY KEY)")

    def __contains__(self, key: int) -> bool:
        return bool(self._db.execute("SELECT 1 FROM keys WHERE key = ?", [key]).fetchone())

    def update(self, keys: Iterable[int]) -> None:
        """Add some numbers."""
        self._db.executemany("INSERT OR IGNORE INTO keys VALUES (?)", zip(keys))

    def close(self) -> None:
        """Forget them all."""
        self._db.close()
