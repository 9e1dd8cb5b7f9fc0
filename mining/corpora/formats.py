"""The file formats that hold a record to a row: JSON Lines, CSV, Parquet and Arrow."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from mining.common.textfiles import FileError, blaming, is_blank, parse_json, read_csv, read_lines
from mining.corpora.records import Record

RowReader: TypeAlias = Callable[[Path], Iterator[Record]]

TABLE_SUFFIXES = (".parquet", ".arrow")
ROWS_AT_ONCE = 16


def split_name(path: Path) -> tuple[str, str]:
    """Return a file's name less its format's suffix and any `.gz`, and that suffix, if any."""
    inner = Path(path.stem) if path.suffix.lower() == ".gz" else path
    suffix = inner.suffix.lower()
    return (inner.stem, suffix) if suffix in SUFFIXES else (path.name, "")


def row_reader(path: Path) -> RowReader | None:
    """Return how to read a file's rows, or `None` if it is one JSON document.

    Between those two forms of JSON, how the file begins counts above its name.
    """
    reader = ROW_READERS.get(split_name(path)[1])
    if reader not in (None, _json_lines):
        return reader
    lines = (line.strip().rstrip(",") for line in read_lines(path) if not is_blank(line))
    first, second = next(lines, ""), next(lines, "")
    whole = all(line[:1] + line[-1:] in ("{}", "[]") for line in (first, second))
    return _json_lines if whole or (reader and first not in ("", "{") and first[0] != "[") else None


def _json_lines(path: Path) -> Iterator[Record]:
    for number, line in enumerate(read_lines(path), 1):
        if not is_blank(line):
            place = f"{path}, line {number}"
            try:
                value = parse_json(line.rstrip(), place)
            except FileError as error:
                value = error
            yield Record(place, value)


def _csv(path: Path) -> Iterator[Record]:
    rows = read_csv(path, ("train", "examples", "input"))
    return (Record(f"{path}, row {number}", row) for number, row in enumerate(rows, 1))


def _parquet(path: Path) -> Iterator[Record]:
    from pyarrow.parquet import ParquetFile

    return _table(path, "Parquet", lambda file: ParquetFile(file).iter_batches(ROWS_AT_ONCE))


def _arrow(path: Path) -> Iterator[Record]:
    from pyarrow.ipc import open_stream

    return _table(path, "Arrow", open_stream)


def _table(path: Path, format: str, batches: Callable[[Any], Any]) -> Iterator[Record]:
    from pyarrow import ArrowException

    with blaming(path), path.open("rb") as file:
        try:
            slices = (
                batch.slice(start, ROWS_AT_ONCE)
                for batch in batches(file)
                for start in range(0, len(batch), ROWS_AT_ONCE)
            )
            rows = (row for one in slices for row in one.to_pylist())
            for number, row in enumerate(rows, 1):
                yield Record(f"{path}, row {number}", row)
        except ArrowException:
            raise FileError(path, f"is not a whole {format} file") from None


ROW_READERS: dict[str, RowReader] = {
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".csv": _csv,
    ".parquet": _parquet,
    ".arrow": _arrow,
}
SUFFIXES = (".json", *ROW_READERS)
