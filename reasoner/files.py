"""Where arcmine keeps what it can reuse, and how it writes files that survive a crash."""

import os
import sys
import uuid
from pathlib import Path


def cache_dir() -> Path:
    """Return `$ARCMINE_CACHE`, or else arcmine's folder in the user's cache. It may not exist."""
    if chosen := os.environ.get("ARCMINE_CACHE"):
        return Path(chosen).expanduser()
    usual = {"darwin": "Library/Caches", "win32": "AppData/Local"}.get(sys.platform, ".cache")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / usual) / "arcmine"


def write_atomically(path: Path, data: str | bytes) -> None:
    """Write a file, and any missing folders, so that a reader finds all of it or none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
