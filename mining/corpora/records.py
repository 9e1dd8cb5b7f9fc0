"""Finding the tasks in a JSON document or a table's rows, and giving each an id.

Everything that stands where a task should is reported, as a task or as the reason it is none.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, groupby, islice
from typing import NamedTuple

from mining.common.textfiles import FileError, members
from mining.corpora.entries import BadTask, CorpusError, Entry
from mining.corpora.grids import field
from mining.corpora.parsing import looks_like_pair, looks_like_task, read_entry
from mining.corpora.splits import Split

ID_KEYS = ("id", "task_id", "uid", "name")
NO_TASK = "holds no ARC task (an object with 'train' and 'test' pairs)"
LEADING_ROWS = 1000
"""A file that opens with this many rows that are no tasks is about something else."""


class Record(NamedTuple):
    """A row or an item, and where it lies. `value` is a `FileError` if it could not be read."""

    place: str
    value: object


def read_document(
    value: object, name: str, place: str, answers: Mapping[str, object] | None = None
) -> Iterator[Entry]:
    """Yield the tasks in a task, a list, or an object of tasks by id or of splits by name."""
    if isinstance(value, Mapping) and value and list(value) == list(map(str, range(len(value)))):
        value = list(value.values()) if all(map(_id_or_none, value.values())) else value
    if looks_like_task(value):
        has_train = isinstance(value, Mapping) and "train" in map(str.lower, map(str.strip, value))
        yield read_entry(value, name if has_train else _id_or_none(value) or name, place)
    elif isinstance(value, list):
        items = (Record(f"{place}, task {n}", item) for n, item in enumerate(value, 1))
        yield from read_records(items, name, place)
    elif isinstance(value, Mapping) and _holds_tasks(value):
        for key, member in members(value):
            id = key.strip()
            if looks_like_task(member) or not _holds_tasks(member):
                yield read_entry(member, id, f"{place}, task {id}", (answers or {}).get(key))
            else:
                yield from Split((id,)).mark(read_document(member, id, f"{place}, {id}"))
    else:
        yield BadTask(name, place, NO_TASK)


def read_records(records: Iterable[Record], name: str, place: str) -> Iterator[Entry]:
    """Yield the tasks in rows that each hold a task, or each hold a pair."""
    rest, leading = iter(records), []
    for record in islice(rest, LEADING_ROWS):
        leading.append(record)
        if _holds_tasks(record.value) or _is_list_of_pairs(record.value):
            for number, one in enumerate(chain(leading, rest), 1):
                yield from _read_record(one, f"{name}-{number}")
            return
        if looks_like_pair(record.value):
            yield from _read_pairs(chain(leading, rest), name, place)
            return
    broken = (one for one in leading if isinstance(one.value, FileError))
    if first := next(broken, None):
        yield from _read_record(first, name)
    else:
        where = f" in its first {LEADING_ROWS} rows" if len(leading) == LEADING_ROWS else ""
        yield BadTask(name, place, NO_TASK + where)


def _read_record(record: Record, fallback_id: str) -> Iterator[Entry]:
    place, value = record
    if isinstance(value, FileError):
        yield BadTask(fallback_id, place, value.cause)
        return
    try:
        id = _own_id(value)
    except CorpusError as error:
        yield BadTask(fallback_id, place, str(error))
        return
    if _is_list_of_pairs(value):
        value = {"examples": value}
    elif id and isinstance(value, Mapping) and not looks_like_task(value):
        wrapped = list(filter(looks_like_task, value.values()))
        value = wrapped[0] if len(wrapped) == 1 else value
    if looks_like_task(value) or not _holds_tasks(value):
        yield read_entry(value, id or fallback_id, place)
    else:
        yield from read_document(value, fallback_id, place)


def _read_pairs(records: Iterable[Record], name: str, place: str) -> Iterator[Entry]:
    """Yield a task for each run of pairs with one id, or for all the pairs if they have none."""
    for id, group in groupby(records, lambda record: _id_or_none(record.value)):
        pairs = []
        for record in group:
            if looks_like_pair(record.value):
                pairs.append(record.value)
            else:
                yield from _read_record(record, id or name)
        if pairs:
            yield read_entry(
                {"examples": pairs}, id or name, f"{place}, task {id}" if id else place
            )


def _own_id(record: object) -> str | None:
    for key in ID_KEYS:
        if isinstance(id := field(record, key), str | int) and (text := str(id).strip()):
            return text
    return None


def _id_or_none(record: object) -> str | None:
    with suppress(CorpusError):
        return _own_id(record)
    return None


def _holds_tasks(value: object, depth: int = 2) -> bool:
    if looks_like_task(value):
        return True
    inner = value.values() if isinstance(value, Mapping) else value if type(value) is list else ()
    return depth > 0 and any(_holds_tasks(one, depth - 1) for one in inner)


def _is_list_of_pairs(value: object) -> bool:
    return isinstance(value, list) and bool(value) and looks_like_pair(value[0])
