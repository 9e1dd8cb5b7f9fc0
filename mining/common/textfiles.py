"""Reading text, JSON and CSV files, with errors that name the file and the cause."""

import csv
import json
import os
import re
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any

from dsl.errors import ArcmineError
from reasoner.files import open_text

MAX_BYTES = 512 * 2**20
"""The largest file, or line of JSON Lines, that is read whole."""
TITLE_LINES = 100
"""How far down a CSV file its headings may be."""

_REMARK = r"//.*|#.*|```.*"
_NOT_JSON = re.compile(rf'("(?:[^"\\\n]|\\.)*+"?)|{_REMARK}|,(?=\s*+[\]}}])|(?<=[\]}}]),(?=\s*+\Z)')
"""A string, which stays, or else what people add: a comment, a code fence, a trailing comma."""


class FileError(ArcmineError):
    """A file cannot be read as text or as JSON, or cannot be written."""

    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.cause = cause


def files_below(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Return the files of some kinds anywhere below a folder, in order, leaving out hidden ones.

    Links to folders are followed, but no folder is entered twice. A broken link and a folder that
    cannot be listed are returned too, so that reading them names the fault.
    """
    found: list[Path] = []
    errors: list[OSError] = []
    entered: set[Path] = set()
    for parent, folders, names in os.walk(folder, onerror=errors.append, followlinks=True):
        if (real := Path(parent).resolve()) in entered:
            folders.clear()
            continue
        entered.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        wanted = (name for name in names if name.lower().endswith(suffixes) and name[0] != ".")
        found += (Path(parent, name) for name in wanted)
    ordinary = [path for path in found if path.is_file() or not path.exists()]
    return sorted([*ordinary, *(Path(error.filename) for error in errors)])


def read_text(path: Path) -> str:
    """Return a file's text, with its line endings made `\\n`."""
    with blaming(path), open_text(path) as file:
        # The size on disk says nothing of a compressed file's.
        if path.stat().st_size > MAX_BYTES or len(text := file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise FileError(path, f"larger than {MAX_BYTES >> 20} MB; split it, or use JSON Lines")
        return text


def read_lines(path: Path) -> Iterator[str]:
    """Yield a file's lines, never holding more than one."""
    with blaming(path), open_text(path) as file:
        while line := file.readline(MAX_BYTES):
            if len(line) == MAX_BYTES:
                raise FileError(path, f"has a line longer than {MAX_BYTES >> 20} MB")
            yield line.lstrip("\ufeff")  # Joining files leaves their byte-order marks inside.


def read_csv(path: Path, columns: Collection[str]) -> Iterator[dict[str, str]]:
    """Yield the rows under the first line that names one of `columns`, keyed as `output_id` is."""
    lines = read_lines(path)
    for line in islice(lines, TITLE_LINES):
        if set(map(_heading, re.split("[,;\t]", line))) & set(columns):
            break
    else:
        raise FileError(path, f"has no column named {' or '.join(map(repr, columns))}")
    csv.field_size_limit(MAX_BYTES)
    delimiter = max(",;\t", key=line.count)
    rows = csv.reader(chain([line], lines), delimiter=delimiter, skipinitialspace=True)
    headings = list(map(_heading, next(rows)))
    for row in rows:
        if any(cells := [cell.strip() for cell in row]):
            yield dict(zip(headings, cells, strict=False))


def is_blank(line: str) -> bool:
    """Return whether a line of JSON Lines holds nothing, or only a comment or a code fence."""
    return bool(re.fullmatch(f"({_REMARK})?", line.strip()))


def read_json(path: Path) -> object:
    """Return the value in a JSON file."""
    return parse_json(read_text(path), path)


def parse_json(text: str, place: Path | str) -> object:
    """Return the value in JSON text from `place`, less comments, fences and trailing commas."""
    if not text.strip():
        raise FileError(place, "is empty")
    # Spaces take their place, so that an error's line and column stay true.
    strict = _NOT_JSON.sub(lambda found: found[1] or " " * len(found[0]), text)
    try:
        return json.loads(strict, object_pairs_hook=_json_object)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise FileError(place, f"broken JSON at {where}: {error.msg}") from None
    except RecursionError:
        raise FileError(place, "the JSON is nested too deeply") from None
    except ValueError:
        raise FileError(place, "the JSON holds a number that is too long") from None


def members(value: Mapping[Any, Any]) -> Iterable[tuple[Any, Any]]:
    """Return a JSON object's keys and values, with every use of a key that is repeated."""
    return value.pairs if isinstance(value, _RepeatedKeys) else value.items()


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
    except (EOFError, zlib.error):
        raise FileError(path, "is not a whole gzip file") from None


def _heading(text: str) -> str:
    return "_".join(re.findall(r"\w+", text.lower()))


class _RepeatedKeys(dict[str, Any]):
    """A JSON object that uses a key more than once. A plain `dict` would keep only the last."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    plain = dict(pairs)
    return plain if len(plain) == len(pairs) else _RepeatedKeys(pairs)
