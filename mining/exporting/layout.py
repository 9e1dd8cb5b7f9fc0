"""Where things lie in an export, and the manifest that vouches for its tables."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from dsl.errors import ArcmineError
from mining.common.textfiles import read_json
from mining.store import TABLES, Row

MANIFEST = "arcmine.json"
CARD = "README.md"
FINE_TUNING = "fine-tuning"
BUNDLE = "kaggle"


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
    """Return whether a path is a folder that `export` wrote."""
    return (path / MANIFEST).is_file()


def read_manifest(folder: Path) -> Manifest:
    """Return an export's manifest."""
    try:
        return Manifest.model_validate(read_json(folder / MANIFEST))
    except ValidationError:
        raise ExportError(f"{folder / MANIFEST}: not the manifest of an export") from None
