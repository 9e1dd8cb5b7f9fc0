"""Text and JSON files as people save them, in any Unicode encoding and with any line ending."""

import codecs
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from dsl.errors import ArcmineError
from reasoner.files import open_text

MAX_BYTES = 512 * 2**20
"""The largest file, or line of JSON Lines, that is read whole."""


class FileError(ArcmineError):
    """A file cannot be read as text or as JSON, or cannot be written."""

    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.cause = cause


def files_below(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Return the files of some kinds anywhere below a folder, in order, leaving out hidden ones.

    Links to folders are followed, but no folder is entered twice.
    """
    found: list[Path] = []
    entered: set[Path] = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := Path(parent).resolve()) in entered:
            folders.clear()
            continue
        entered.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += (Path(parent, name) for name in names if not name.startswith("."))
    return sorted(path for path in found if path.suffix.lower() in suffixes and path.is_file())


def read_text(path: Path) -> str:
    """Return a file's text, with its line endings made `\\n`."""
    with _opened(path) as file:
        if path.stat().st_size > MAX_BYTES:
            raise FileError(path, f"larger than {MAX_BYTES >> 20} MB; split it, or use JSON Lines")
        return file.read()


def read_lines(path: Path) -> Iterator[str]:
    """Yield a file's lines, never holding more than one."""
    with _opened(path) as file:
        while line := file.readline(MAX_BYTES):
            if len(line) == MAX_BYTES:
                raise FileError(path, f"has a line longer than {MAX_BYTES >> 20} MB")
            yield line


def read_json(path: Path) -> object:
    """Return the value in a JSON file."""
    return parse_json(read_text(path), path)


def parse_json(text: str, place: Path | str) -> object:
    """Return the value in JSON text that came from `place`."""
    if not text.strip():
        raise FileError(place, "is empty")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise FileError(place, f"broken JSON at {where}: {error.msg}") from None
    except RecursionError:
        raise FileError(place, "the JSON is nested too deeply") from None
    except ValueError:
        raise FileError(place, "the JSON holds a number that is too long") from None


def valid_unicode(text: str) -> str:
    """Return text that can be stored. File names and JSON strings may hold lone surrogates."""
    return text.encode(errors="replace").decode()


def require_unicode(path: Path) -> Path:
    """Return a path, or refuse one that DuckDB and Arrow could not open."""
    if valid_unicode(whole := str(path.resolve())) != whole:
        raise FileError(whole, "this path is not valid UTF-8; choose another")
    return path


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn what goes wrong with a file into a `FileError` that names it."""
    try:
        yield
    except OSError as error:
        raise FileError(path, (error.strerror or str(error)).lower()) from None
    except UnicodeError:
        raise FileError(path, "is not text in UTF-8, UTF-16 or UTF-32") from None


@contextmanager
def _opened(path: Path) -> Iterator[TextIO]:
    with blaming(path), open_text(path, _WINDOWS_FALLBACK) as text:
        yield text


def _read_as_windows(error: UnicodeError) -> tuple[str, int]:
    """Read a byte that is not UTF-8 as Windows-1252, which is what older editors write."""
    if isinstance(error, UnicodeDecodeError) and error.encoding.startswith("utf-8"):
        return error.object[error.start : error.end].decode("cp1252"), error.end
    raise error


_WINDOWS_FALLBACK = "arcmine.cp1252"
codecs.register_error(_WINDOWS_FALLBACK, _read_as_windows)
