"""Where the files of an export lie, and the manifest that lists its tables."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from dsl.errors import ArcmineError
from mining.common.output_folder import finish_move
from mining.common.textfiles import read_json, read_text
from mining.store import TABLES, Row

MANIFEST = "arcmine.json"
CARD = "README.md"
CARD_TITLE = "ARC abstractions mined by arcmine"
FINE_TUNING = "fine-tuning"
BUNDLE = "kaggle"

CHAT_KINDS = ("task-to-tactics", "task-to-steps", "task-to-program", "program-to-commentary")
DATASET_FILES = (
    MANIFEST,
    *(f"{name}/train.parquet" for name in TABLES),
    *(
        f"{FINE_TUNING}/{kind}/{split}.{suffix}"
        for kind in CHAT_KINDS
        for split in ("train", "validation")
        for suffix in ("jsonl", "parquet")
    ),
)
"""Every file that an export can have, but for the card and the bundle."""

_BUNDLE_FILES = ("hints.duckdb", "requirements.txt", "solve.py", "README.md", "source/*/**/*")


class ExportError(ArcmineError):
    """An export cannot be written, uploaded or read back."""


class Manifest(BaseModel):
    """The store's format version, and its rows by table."""

    format_version: int
    counts: dict[str, int]


def table_files(folder: Path) -> dict[type[Row], Path]:
    """Return the Parquet file of each table."""
    return {table: folder / name / "train.parquet" for name, table in TABLES.items()}


def is_export(path: Path) -> bool:
    """Return whether a path is a folder that `export` wrote, once any killed export is finished."""
    finish_move(path)
    return (path / MANIFEST).is_file()


def read_manifest(folder: Path) -> Manifest:
    """Return an export's manifest."""
    try:
        return Manifest.model_validate(read_json(folder / MANIFEST))
    except ValidationError:
        raise ExportError(f"{folder / MANIFEST}: not the manifest of an export") from None


def exported_files(folder: Path) -> Iterator[Path]:
    """Yield the files of an export by their names alone, or none if the folder is no export."""
    with suppress(ArcmineError):
        read_manifest(folder)
        patterns = (*DATASET_FILES, *(f"{BUNDLE}/{name}" for name in _BUNDLE_FILES))
        yield from (path for one in patterns for path in folder.glob(one) if path.is_file())
        if CARD_TITLE in read_text(folder / CARD):
            yield folder / CARD
