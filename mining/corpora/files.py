"""Tasks in files: one to a file, many to a file, one to a line, or a folder of any of these."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from mining.common.textfiles import FileError, files_below, parse_json, read_json, read_lines
from mining.corpora.entries import BadTask, Entry, says_evaluation
from mining.corpora.parsing import looks_like_task, read_entry, read_record

LINE_SUFFIXES = (".jsonl", ".ndjson")
SUFFIXES = (".json", *LINE_SUFFIXES)


def read_folder(folder: Path) -> Iterator[Entry]:
    """Yield the tasks below a folder. Files that share a name are told apart by their paths."""
    paths = files_below(folder, SUFFIXES)
    uses = Counter(map(_name, paths))
    # A stray file of the same name, say one of notes, must not change a task's id.
    uses -= Counter(_name(path) for path in paths if uses[_name(path)] > 1 and _is_stray(path))
    for path in paths:
        shared = uses[_name(path)] > 1
        name = path.relative_to(folder).with_name(_name(path)).as_posix() if shared else _name(path)
        yield from _read(path, name)


def read_evaluation(folder: Path) -> Iterator[Entry]:
    """Yield the tasks in those of a folder's subfolders and files that are evaluation splits."""
    for path in files_below(folder, SUFFIXES):
        if says_evaluation(str(path.relative_to(folder))):
            yield from read_file(path)


def read_file(path: Path) -> Iterator[Entry]:
    """Yield the tasks in a file, whatever it is called."""
    return _read(path, _name(path))


def _name(path: Path) -> str:
    return path.stem if path.suffix.lower() in SUFFIXES else path.name


def _is_stray(path: Path) -> bool:
    return next(read_file(path), None) is None


def _read(path: Path, name: str) -> Iterator[Entry]:
    try:
        if _is_json_lines(path):
            yield from _read_lines(path, name)
        else:
            yield from _read_document(path, name)
    except FileError as error:
        yield BadTask(name, str(path), error.cause)


def _is_json_lines(path: Path) -> bool:
    """Return whether a file has an object to a line. How it begins counts above its name."""
    lines = (line.strip() for line in read_lines(path) if line.strip())
    first, second = next(lines, ""), next(lines, "")
    if path.suffix.lower() in LINE_SUFFIXES:
        return first != "{" and not first.startswith("[")
    return all(line.startswith("{") and line.endswith("}") for line in (first, second))


def _read_lines(path: Path, name: str) -> Iterator[Entry]:
    lines = ((number, line) for number, line in enumerate(read_lines(path), 1) if line.strip())
    has_tasks = False
    for position, (number, line) in enumerate(lines, 1):
        id, place = f"{name}-{position}", f"{path}, line {number}"
        try:
            value = parse_json(line.rstrip(), place)
        except FileError as error:
            yield BadTask(id, place, error.cause)
            continue
        has_tasks = has_tasks or looks_like_task(value)
        if has_tasks:
            yield read_record(value, id, place)


def _read_document(path: Path, name: str) -> Iterator[Entry]:
    value = read_json(path)
    if looks_like_task(value):
        yield read_entry(value, name, str(path))
    elif isinstance(value, Mapping) and any(map(looks_like_task, value.values())):
        answers = _solutions_beside(path)
        for id, task in value.items():
            if isinstance(task, Mapping):
                yield read_entry(task, id, f"{path}, task {id}", answers.get(id))
    elif isinstance(value, list) and any(map(looks_like_task, value)):
        for position, task in enumerate(value, 1):
            yield read_record(task, f"{name}-{position}", f"{path}, task {position}")


def _solutions_beside(challenges: Path) -> Mapping[str, object]:
    """Return the test outputs in the `*_solutions.json` beside a `*_challenges.json`, by id."""
    wanted, renamed = re.subn(r"challenges(\.json)$", r"solutions\1", challenges.name.lower())
    for path in challenges.parent.iterdir() if renamed else ():
        if path.name.lower() == wanted:
            try:
                solutions = read_json(path)
            except FileError as error:
                raise FileError(challenges, f"its solutions cannot be read: {error}") from None
            if not isinstance(solutions, Mapping):
                raise FileError(challenges, f"{path} should map task ids to lists of grids")
            return solutions
    return {}
