"""Where arcmine keeps what it can reuse, and how it reads text and writes whole files."""

import io
import json
import os
import shutil
import sys
import uuid
from pathlib import Path


def cache_dir() -> Path:
    """Return `$ARCMINE_CACHE`, or else arcmine's folder in the user's cache. It may not exist."""
    if chosen := os.environ.get("ARCMINE_CACHE"):
        return Path(chosen).expanduser()
    usual = {"darwin": "Library/Caches", "win32": "AppData/Local"}.get(sys.platform, ".cache")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / usual) / "arcmine"


def open_text(path: Path, errors: str = "replace") -> io.TextIOWrapper:
    """Open text in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    file = path.open("rb")
    # JSON's detector goes by the byte-order mark, or by where the zero bytes of ASCII fall.
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), errors)


def write_atomically(path: Path, data: str | bytes) -> None:
    """Write a file, and any missing folders, so that a reader finds all of it or none of it.

    A link stays a link, and a file keeps its permissions.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            if path.exists():
                shutil.copymode(path, partial)
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
