"""Writing a result to a file that the user names, without destroying anything."""

import os
from pathlib import Path

from mining.common.textfiles import FileError, blaming
from reasoner.files import write_atomically


def is_duckdb(path: Path) -> bool:
    """Return whether a file begins with DuckDB's mark."""
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def require_writable(path: Path) -> Path:
    """Return a path, or refuse now, before any work is done, one that cannot take the result."""
    if path.is_dir():
        raise FileError(path, "is a folder; name a file to write")
    if path.exists():
        if not path.is_file():  # Replacing a device or a pipe would destroy it.
            raise FileError(path, "is not an ordinary file; name a file to write")
        with blaming(path):
            if is_duckdb(path):
                raise FileError(path, "is a database, and will not be overwritten")
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise FileError(path, f"cannot be written, as {folder} is not a writable folder")
    return path


def write_file(path: Path, data: str | bytes) -> None:
    """Replace a file atomically."""
    with blaming(path):
        write_atomically(path, data)
