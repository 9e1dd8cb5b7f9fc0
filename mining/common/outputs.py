"""Writing a command's result to a file that the user names.

The write is atomic. It replaces only an earlier result of the same kind, and never an input of
the command. `output_folder` does the same for a folder.
"""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import psutil

from mining.common.textfiles import FileError, blaming
from reasoner.files import open_text, write_atomically

OPENING = 4096
"""How many of a file's first characters tell its kind."""


@dataclass(frozen=True)
class FileKind:
    """A kind of result."""

    name: str
    """Completes "it is not …" in a message."""
    opening: re.Pattern[str]
    """Matches the start of every file of this kind."""


class OutputFile:
    """A file to be written. Make it before the work starts, so that a refusal costs nothing."""

    def __init__(
        self, path: str | PathLike[str], kind: FileKind, **inputs: str | PathLike[str] | None
    ) -> None:
        """Refuse a path that cannot take the result. `inputs` names the command's own, by role."""
        self.path, self.kind = Path(path).expanduser(), kind
        for role, other in inputs.items():
            if other and is_same_file(self.path, Path(other).expanduser()):
                raise FileError(self.path, f"is the {role}, and will not be overwritten")
        require_writable_folder(self.path.resolve().parent)
        self._require_replaceable()

    def write(self, data: str | bytes) -> None:
        """Replace the file atomically, unless something else has been put there meanwhile."""
        self._require_replaceable()
        with blaming(self.path):
            write_atomically(self.path, data)

    def _require_replaceable(self) -> None:
        path = self.path
        if path.is_dir():
            raise FileError(path, "is a folder; name a file to write")
        if path.exists() and not path.is_file():  # Replacing a device or a pipe would destroy it.
            raise FileError(path, "is not an ordinary file; name a file to write")
        if path.exists() and path.stat().st_size:
            require_closed(path)
            with blaming(path), open_text(path) as file:
                if not self.kind.opening.match(file.read(OPENING)):
                    raise FileError(path, f"is not {self.kind.name}, and will not be overwritten")


def is_same_file(first: Path, second: Path) -> bool:
    """Return whether two paths lead to one file, or would once it is made."""
    with suppress(OSError):
        return first.samefile(second)
    return first.resolve() == second.resolve()


def require_closed(*paths: Path) -> None:
    """Refuse any file that this process has open, before it is read to see what it holds.

    It may be a DuckDB file, and closing any descriptor of one gives up the whole process's lock.
    """
    for held in psutil.Process().open_files():
        for path in paths:
            if is_same_file(path, Path(held.path)):
                raise FileError(path, "is open in this process, and will not be overwritten")


def require_writable_folder(folder: Path) -> None:
    """Refuse a folder that can be neither written in nor made."""
    nearest = next(one for one in (folder, *folder.absolute().parents) if one.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise FileError(nearest, "is not a folder that can be written in")
