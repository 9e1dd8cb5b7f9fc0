"""Finding the items in a file or a folder, without running any of them.

`docs/mining.md` states the rules, which cover the layouts of the public collections.
"""

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from dsl.dialects.readings import entries_of, is_usual_entry
from dsl.dialects.slicing import Module
from dsl.dialects.solvers import SOLVER_NAME
from mining.common.textfiles import FileError, blaming, files_below, read_csv, read_json, read_text
from mining.corpora.entries import GoodTask
from mining.corpora.formats import SUFFIXES, row_reader, split_name
from mining.corpora.parsing import read_entry
from mining.corpora.records import Record
from mining.importing.helpers import HelperModules, project_folder, read_python
from mining.importing.items import Code, Item, PassedOver, Rejected
from mining.importing.records import CODE_COLUMNS, ID_COLUMNS, Found, RecordReader

MARKDOWN = (".md", ".markdown")
PICKLES = (".pkl", ".pickle")
ROWS_SAMPLED = 100
"""A table that opens with this many rows that offer nothing is about something else."""

_ARC_ID = re.compile(r"[0-9a-f]{8}")
_FOUR_PARTS = re.compile(r"(?is)\bpart\W*(1|one)\b.*```|solver_virtual_chunked")


@dataclass(frozen=True)
class Layout:
    """A file or a folder to import."""

    root: Path
    known: Container[str]
    """The ids of the tasks."""

    def __iter__(self) -> Iterator[Found | PassedOver]:
        top = project_folder(self.root)
        if not self.root.is_dir():
            yield from self._in_file(self.root, top)
            return
        for path in files_below(self.root, (".py", ".gz", *MARKDOWN, *PICKLES, *SUFFIXES)):
            offers = False
            try:
                for found in self._in_file(path, top):
                    offers = True
                    yield found
            except FileError as error:
                yield Rejected(path.stem, str(path), error.cause)
            else:
                if not offers:
                    yield PassedOver(str(path))

    def size(self) -> int | None:
        """Return about how many items there are, if the files are tables that can tell."""
        paths = files_below(self.root, (".py", *SUFFIXES)) if self.root.is_dir() else [self.root]
        counts = list(map(_row_count, paths))
        return sum(counts) if all(counts) else None

    def _in_file(self, path: Path, top: Path) -> Iterator[Found]:
        suffix, helpers = path.suffix.lower(), HelperModules(path.parent.resolve(), top)
        if suffix in PICKLES:
            raise FileError(path, "is a pickle, which is never loaded: save its programs as text")
        if split_name(path)[1]:
            return self._in_data(path, RecordReader(self.known, helpers))
        if suffix == ".gz":
            return iter(())
        text = read_text(path) if suffix in MARKDOWN else read_python(path)
        if suffix in MARKDOWN or (suffix != ".py" and "```" in text):
            is_meant = path == self.root or (_FOUR_PARTS.search(text) and path.stem != "README")
            ids = self._ids(path) or (path.stem,)
            return iter([Item(str(path), ids, four_parts=text)] if is_meant else [])
        return self._in_python(path, text, helpers)

    def _in_python(self, path: Path, text: str, helpers: HelperModules) -> Iterator[Item]:
        module, ids = Module(text), self._ids(path)
        named = {one: name[1] for one in module.blocks if (name := SOLVER_NAME.fullmatch(one.name))}
        used = {word for one in module.blocks if one.name for word in one.mentions - {one.name}}
        solvers = {one: id for one, id in named.items() if self._is_id(id) or one.name not in used}
        if any(map(self._is_id, solvers.values())) or (len(solvers) > 1 and not ids):
            for block, id in solvers.items():
                yield Item(f"{path}:{block.lines.start}", (id,), Code(text, block.name, helpers))
            return
        own_task = _task_beside(path)
        is_named = own_task or (ids and ids[0] in path.stem)
        entries = entries_of(module)
        if is_named or any(map(is_usual_entry, entries)) or (entries and path == self.root):
            ids = ids or ((own_task.task.id,) if own_task else ())
            yield Item(str(path), ids, Code(text, helpers=helpers), own_task=own_task)

    def _in_data(self, path: Path, reader: RecordReader) -> Iterator[Found]:
        name, suffix = split_name(path)
        ids = self._ids(path)
        if suffix == ".csv":
            rows = _csv_rows(path, strict=path == self.root)
        elif read := row_reader(path):
            rows = read(path)
        else:
            items = reader.items(read_json(path), str(path), ids)
            yield from (_with_task_named(one, name) for one in items)
            return

        def in_row(number: int, row: Record) -> list[Found]:
            if isinstance(row.value, FileError):
                return [Rejected("", row.place, row.value.cause)]
            found = (
                _with_task_named(one, f"{name}-{number}")
                for one in reader.items(row.value, row.place, ids)
            )
            return [replace(one, is_row=True) if isinstance(one, Item) else one for one in found]

        read_rows = ((row, in_row(number, row)) for number, row in enumerate(rows, 1))
        sample = list(islice(read_rows, ROWS_SAMPLED))
        if any(found for _, found in sample):
            for row, found in chain(sample, read_rows):
                yield from found or [
                    Rejected("", row.place, "it has no code, or no task id and text")
                ]

    def _ids(self, path: Path) -> tuple[str, ...]:
        """Return the task id in a file's name, or else in its folder's."""
        name = split_name(path)[0] if split_name(path)[1] else path.stem
        for whole in (name, path.resolve().parent.name):
            starts = (whole[: part.start()] for part in re.finditer(r"[_.\- ]", whole))
            for id in (whole, *list(starts)[::-1], *re.split(r"[_.\- ]", whole)):
                if self._is_id(id):
                    return (id,)
        return ()

    def _is_id(self, name: str) -> bool:
        return name in self.known or bool(_ARC_ID.fullmatch(name))


def _with_task_named(found: Found, name: str) -> Found:
    """Give a task that its record spells out, but does not name, the id that `build` would."""
    if isinstance(found, Item) and (entry := found.own_task) and not entry.task.id:
        return replace(
            found, ids=(name,), own_task=replace(entry, task=replace(entry.task, id=name))
        )
    return found


def _task_beside(path: Path) -> GoodTask | None:
    with suppress(FileError):
        entry = read_entry(read_json(path.with_suffix(".json")), path.stem, str(path))
        return entry if isinstance(entry, GoodTask) else None
    return None


def _csv_rows(path: Path, strict: bool) -> Iterator[Record]:
    """Yield a CSV file's rows. Unless `strict`, one with none of the usual columns has none."""
    try:
        for number, row in enumerate(read_csv(path, (*ID_COLUMNS, *CODE_COLUMNS)), 1):
            yield Record(f"{path}, row {number}", row)
    except FileError as error:
        if strict or not error.cause.startswith("has no column"):
            raise


def _row_count(path: Path) -> int:
    with suppress(FileError, ValueError), blaming(path), path.open("rb") as file:
        if path.suffix.lower() == ".jsonl":
            return sum(1 for _ in file)
        if path.suffix.lower() == ".parquet":
            from pyarrow.parquet import read_metadata

            return int(read_metadata(file).num_rows)
    return 0
