"""Reading the tasks in a file or a folder."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from mining.common.fingerprints import puzzle_fingerprint
from mining.common.sequences import grouped
from mining.common.textfiles import FileError, read_json
from mining.corpora.entries import BadTask, Entry, GoodTask
from mining.corpora.formats import RowReader, row_reader
from mining.corpora.parts import Part, parts_of, solutions_name
from mining.corpora.records import NO_TASK, Record, read_document, read_records


def read_path(root: Path, only_evaluation: bool = False) -> Iterator[Entry]:
    """Yield the tasks at a path, or just those in parts whose names can hold them out.

    Where files of one name hold different tasks, their paths name them instead.
    """
    parts = parts_of(root)
    namesakes = grouped("name", parts)

    @cache
    def is_ambiguous(name: str) -> bool:
        return len(namesakes[name]) > 1 and len(set(map(_identity, namesakes[name])) - {None}) > 1

    for part in parts:
        if part.split.may_hold_out or not only_evaluation:
            name = part.name
            if is_ambiguous(name):
                name = (part.paths[0].parent.relative_to(root) / name).as_posix()
            yield from part.split.mark(_read(part, name))


def count_tasks(root: Path) -> int | None:
    """Return about how many tasks a folder holds, if it seems to have one to a file."""
    parts = parts_of(root) if root.is_dir() else []
    return len(parts) if parts and not any(part.split.in_dataset for part in parts) else None


def _identity(part: Part) -> str | None:
    """Return what tells a part from another of its name. Notes must not change a task's id."""
    match next(_read(part, part.name), None):
        case GoodTask(task):
            return puzzle_fingerprint(task.puzzle)
        case BadTask(_, place, reason) if not reason.startswith(NO_TASK):
            return place
    return None


def _read(part: Part, name: str) -> Iterator[Entry]:
    path = part.paths[0]
    try:
        if reader := row_reader(path):
            yield from read_records(_rows(reader, part), name, str(path))
        else:
            yield from read_document(read_json(path), name, str(path), _solutions_beside(path))
    except FileError as error:
        yield BadTask(name, str(path), error.cause)


def _rows(reader: RowReader, part: Part) -> Iterator[Record]:
    """Yield the rows of every shard. One that is damaged costs only the rest of its own."""
    for path in part.paths:
        try:
            yield from reader(path)
        except FileError as error:
            yield Record(str(path), error)


def _solutions_beside(challenges: Path) -> Mapping[str, object]:
    """Return the test outputs in the `*_solutions.json` beside a `*_challenges.json`, by id."""
    wanted = solutions_name(challenges)
    for path in challenges.parent.iterdir() if wanted else ():
        if path.name.lower() == wanted:
            try:
                solutions = read_json(path)
            except FileError as error:
                raise FileError(challenges, f"its solutions cannot be read: {error}") from None
            if not isinstance(solutions, Mapping):
                raise FileError(challenges, f"{path} should map task ids to lists of grids")
            return solutions
    return {}
