"""Submissions: for each task id, the attempts at each test input.

arcmine writes Kaggle's current JSON. It also reads Kaggle's CSV of 2020, and the folder of
`<id>.json` that ARC Prize's benchmarking tool writes.
"""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from dsl.types import Grid
from mining.common.outputs import FileKind
from mining.common.textfiles import FileError, files_below, members, read_csv, read_json
from mining.corpora import CorpusError
from mining.corpora.grids import field, parse_grid

Submission: TypeAlias = Mapping[str, Sequence[Sequence[Grid | None]]]
_Tests: TypeAlias = list[list[object]]
"""One task's attempts at each of its test inputs, before they are read as grids."""

ATTEMPTS = ("attempt_1", "attempt_2")

_ID = r'\s*"(?:[^"\\]|\\.)*"\s*:\s*\[\s*'
SUBMISSION = FileKind(
    "a submission", re.compile(rf'\s*\{{(?:{_ID}\]\s*,?)*(?:\s*\}}|{_ID}\{{\s*"attempt_[12]")')
)

log = logging.getLogger(__name__)


def submission_json(submission: Submission) -> str:
    """Return a submission as the text of Kaggle's `submission.json`."""
    document = {
        id: [dict(zip(ATTEMPTS, grids, strict=True)) for grids in tests]
        for id, tests in submission.items()
    }
    return json.dumps(document, separators=(",", ":")) + "\n"


def read_submission(path: Path) -> Submission:
    """Return the attempts in a file or folder. One that is missing, or is no grid, is `None`."""
    is_csv = path.name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
    read = _read_folder if path.is_dir() else _read_csv if is_csv else _read_json
    found: dict[str, _Tests] = {}
    try:
        for id, tests in read(path):
            if found.setdefault(id, tests) != tests:
                raise CorpusError(f"task {id} is given twice, with different attempts")
    except CorpusError as error:
        raise FileError(path, f"not a submission: {error}") from None
    return _with_grids(found, path)


def _with_grids(found: Mapping[str, _Tests], path: Path) -> Submission:
    faults: list[CorpusError] = []

    def grid(value: object, where: str) -> Grid | None:
        try:
            return None if value is None else parse_grid(value, where)
        except CorpusError as fault:
            faults.append(fault)
            return None

    submission = {
        id: [
            [grid(one, f"task {id}, test {test}, attempt_{n}") for n, one in enumerate(attempts, 1)]
            for test, attempts in enumerate(tests, 1)
        ]
        for id, tests in found.items()
    }
    if faults:
        count, first = len(faults), faults[0]
        log.warning("%s: attempts that are no grid count as wrong (%d); %s", path, count, first)
    return submission


def _read_json(path: Path) -> Iterator[tuple[str, _Tests]]:
    if not isinstance(document := read_json(path), dict):
        raise CorpusError("expected an object with a key for each task id")
    return ((id.strip(), _attempts(id, tests)) for id, tests in members(document))


def _read_folder(folder: Path) -> Iterator[tuple[str, _Tests]]:
    faults, paths = [], files_below(folder, (".json",))
    for path in paths:
        try:
            yield path.stem, _attempts(path.stem, read_json(path))
        except (CorpusError, FileError) as fault:  # The tool leaves its totals beside the attempts.
            faults.append(fault)
    if len(faults) == len(paths):
        raise CorpusError("expected a file of attempts, <id>.json, for each task")
    for skipped in faults:
        log.warning("Skipped a file in %s: %s", folder, skipped)


def _read_csv(path: Path) -> Iterator[tuple[str, _Tests]]:
    """Read rows such as `007bbfb7_0`, `|87|19| |00|00|`."""
    tasks: dict[str, dict[int, list[object]]] = defaultdict(dict)
    for row in read_csv(path, ["output_id"]):
        name = row.get("output_id", "")
        id, _, test = name.rpartition("_")
        if not (id and re.fullmatch("[0-9]{1,3}", test) and "output" in row):
            raise CorpusError(f"{name!r:.40} should be <id>_<test number>, with its 'output'")
        grids: list[object] = [
            list(map(list, text.strip("|").split("|"))) for text in row["output"].split()
        ]
        if tasks[id].setdefault(int(test), grids) != grids:
            raise CorpusError(f"{name} is given twice, with different attempts")
    if not tasks:
        raise CorpusError("no rows under the headings")
    if any(len(grids) > len(ATTEMPTS) for tests in tasks.values() for grids in tests.values()):
        log.warning("%s: only the first two attempts at a test input count", path)
    for id, tests in tasks.items():
        yield id, [tests.get(test, []) for test in range(max(tests) + 1)]


def _attempts(id: str, tests: object) -> _Tests:
    tests = [tests] if isinstance(tests, dict) and tests else tests
    if not isinstance(tests, list) or not all(map(_has_attempts, tests)):
        raise CorpusError(f"{id!r} should hold a list of objects with 'attempt_1' and 'attempt_2'")
    return [[_answer(field(test, name)) for name in ATTEMPTS] for test in tests]


def _has_attempts(test: object) -> bool:
    names = (str(key).strip().lower() for key in test) if isinstance(test, dict) else ()
    return test in (None, {}) or any(name in ATTEMPTS for name in names)


def _answer(attempt: object) -> object:
    return field(attempt, "answer") if isinstance(attempt, dict) else attempt
