"""Kaggle's submission format: for each task id, two attempts at each test input."""

import json
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from dsl.types import Grid
from mining.common.outputs import write_file
from mining.common.textfiles import FileError, read_json
from mining.corpora import CorpusError
from mining.corpora.parsing import field, parse_grid

Submission: TypeAlias = Mapping[str, Sequence[Sequence[Grid | None]]]

ATTEMPTS = ("attempt_1", "attempt_2")

log = logging.getLogger(__name__)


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
    faults: list[CorpusError] = []

    def grid(value: object, where: str) -> Grid | None:
        try:
            return None if value is None else parse_grid(value, where)
        except CorpusError as fault:
            faults.append(fault)
            return None

    try:
        submission = {
            id: [[grid(*attempt) for attempt in test] for test in _attempts(id, tests)]
            for id, tests in document.items()
        }
    except CorpusError as error:
        raise FileError(path, f"not a submission: {error}") from None
    if faults:
        count, first = len(faults), faults[0]
        log.warning("%s: attempts that are no grid count as wrong (%d); %s", path, count, first)
    return submission


def _attempts(id: str, tests: object) -> list[list[tuple[object, str]]]:
    """Return the attempts at each of a task's test inputs, each with its name for messages."""
    if not isinstance(tests, list) or not all(map(_has_attempts, tests)):
        raise CorpusError(f"{id!r} should hold a list of objects with 'attempt_1' and 'attempt_2'")
    return [
        [(field(test, name), f"task {id}, test {number}, {name}") for name in ATTEMPTS]
        for number, test in enumerate(tests, 1)
    ]


def _has_attempts(test: object) -> bool:
    return test in (None, {}) or any(field(test, name) is not None for name in ATTEMPTS)
