"""Kaggle's submission format: for each task id, two attempts at each test input."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from dsl.types import Grid
from mining.corpora import CorpusError
from mining.corpora.parsing import field, parse_grid
from mining.textfiles import FileError, read_json, write_file

Submission: TypeAlias = Mapping[str, Sequence[Sequence[Grid | None]]]

ATTEMPTS = ("attempt_1", "attempt_2")


def write_submission(path: Path, submission: Submission) -> None:
    """Replace the file with a whole submission."""
    document = {
        id: [dict(zip(ATTEMPTS, grids, strict=True)) for grids in tests]
        for id, tests in submission.items()
    }
    write_file(path, json.dumps(document, separators=(",", ":")) + "\n")


def read_submission(path: Path) -> Submission:
    """Return a file's attempts. One that is missing, or is no grid, is `None`: simply wrong."""
    document = read_json(path)
    if not isinstance(document, dict):
        raise FileError(path, "not a submission: expected an object with a key for each task id")
    for id, tests in document.items():
        if not isinstance(tests, list) or not all(map(_has_attempts, tests)):
            expected = "a list of objects with 'attempt_1' and 'attempt_2'"
            raise FileError(path, f"not a submission: {id!r} should hold {expected}")
    return {
        id: [[_grid(field(test, name)) for name in ATTEMPTS] for test in tests]
        for id, tests in document.items()
    }


def _has_attempts(test: object) -> bool:
    return test in (None, {}) or any(field(test, name) is not None for name in ATTEMPTS)


def _grid(value: object) -> Grid | None:
    try:
        return parse_grid(value, "attempt")
    except CorpusError:
        return None
