"""Tasks in a Hugging Face dataset, on the Hub or on disk, one to a row."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from mining.common.textfiles import FileError, parse_json
from mining.corpora.entries import BadTask, CorpusError, Entry, says_evaluation
from mining.corpora.parsing import read_record

PREFIX = "hf:"
TABLE_SUFFIXES = (".parquet", ".arrow")


def is_local_dataset(path: Path) -> bool:
    """Return whether a path is a Parquet or Arrow file, or a folder that `datasets` wrote."""
    if path.is_file():
        return path.suffix.lower() in TABLE_SUFFIXES
    patterns = ("*.parquet", "data/*.parquet", "tasks/*.parquet")
    tables = (table for pattern in patterns for table in path.glob(pattern))
    return _was_saved_to_disk(path) or any(map(_may_hold_tasks, tables))


def read_dataset(spec: str, only_evaluation: bool = False) -> Iterator[Entry]:
    """Yield the tasks of `NAME`, `NAME#SPLIT` or `NAME#CONFIGURATION/SPLIT`.

    With no split named, every split is read, or else `only_evaluation` splits.
    """
    name, _, part = (spec, "", "") if Path(spec).exists() else spec.partition("#")
    configuration, _, split = part.rpartition("/")
    try:
        splits = _load(name, configuration or None)
        if split and split not in splits:
            raise CorpusError(f"{name} has no split {split!r}, only {', '.join(splits)}")
        chosen = [split] if split else list(splits)
        for split_name in filter(says_evaluation, chosen) if only_evaluation else chosen:
            for number, row in enumerate(splits[split_name], 1):
                yield _entry(row, f"{split_name}-{number}", f"{name}, {split_name} row {number}")
    except CorpusError:
        raise
    except Exception as error:  # `datasets` lets through whatever its file systems raise.
        cause = str(error).partition("\n")[0]
        raise CorpusError(f"{name}: cannot be read as a Hugging Face dataset: {cause}") from error


def _may_hold_tasks(table: Path) -> bool:
    """Tell a dataset from a stray table, such as one of scores among task files."""
    import pyarrow.parquet

    try:
        return "train" in map(str.lower, pyarrow.parquet.read_schema(table).names)
    except (OSError, ValueError):  # Loading it will say what is wrong.
        return True


def _was_saved_to_disk(folder: Path) -> bool:
    markers = (("dataset_dict.json",), ("dataset_info.json", "state.json"))
    return any(all((folder / name).is_file() for name in names) for names in markers)


def _load(name: str, configuration: str | None) -> Mapping[str, Any]:
    os.environ.setdefault("HF_UPDATE_DOWNLOAD_COUNTS", "0")
    import datasets

    path = Path(name)
    if path.is_file():
        loaded = datasets.load_dataset(path.suffix[1:].lower(), data_files=name, streaming=True)
    elif _was_saved_to_disk(path):
        loaded = datasets.load_from_disk(name)
    else:
        if configuration is None and (path / "tasks").is_dir():
            configuration = "tasks"
        loaded = datasets.load_dataset(name, configuration, streaming=True)
    return loaded if isinstance(loaded, Mapping) else {"train": loaded}


def _entry(row: Mapping[str, object], fallback_id: str, place: str) -> Entry:
    try:
        pairs = {key: _pairs(row[key], place) for key in row if key.lower() in ("train", "test")}
    except FileError as error:
        return BadTask(fallback_id, place, error.cause)
    return read_record({**row, **pairs}, fallback_id, place)


def _pairs(column: object, place: str) -> object:
    """Return a list of pairs, which datasets also hold as JSON text or as a struct of lists."""
    if isinstance(column, str):
        return parse_json(column, place)
    if isinstance(column, Mapping) and all(isinstance(side, list) for side in column.values()):
        return [
            dict(zip(column, pair, strict=True)) for pair in zip(*column.values(), strict=False)
        ]
    return column
