"""File helpers: the cache folder, opening text in any common encoding, and atomic writes."""

import gzip
import os
import shutil
import uuid
from pathlib import Path
from typing import TextIO

import platformdirs

ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
SAMPLE_BYTES = 2**20
"""How much of a file decides its encoding."""


def cache_dir() -> Path:
    """Return `$ARCMINE_CACHE`, or else arcmine's folder in the user's cache. It may not exist."""
    chosen = os.environ.get("ARCMINE_CACHE")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("arcmine", False)


def open_text(path: Path) -> TextIO:
    """Open a text file, or a `.gz` of one, in whichever of `ENCODINGS` it has."""
    import chardet

    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rb") as file:
        sample = file.read(SAMPLE_BYTES)
    found = chardet.detect(sample, max_bytes=SAMPLE_BYTES, include_encodings=ENCODINGS)
    return opener(path, "rt", encoding=found["encoding"] or "utf-8", errors="replace")


def write_atomically(path: Path, data: str | bytes | list[bytes | memoryview]) -> None:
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
            data = data.encode() if isinstance(data, str) else data
            file.writelines(data if isinstance(data, list) else [data])
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
