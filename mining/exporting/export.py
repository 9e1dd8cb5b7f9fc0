"""`export`: a store as a folder that `datasets` loads and `import` restores."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from mining.common.defaults import DEFAULT_DB
from mining.common.output_folder import output_folder
from mining.common.progress import SILENT, Progress
from mining.exporting import hub
from mining.exporting.bundle import write_bundle
from mining.exporting.card import card
from mining.exporting.finetuning import write_chats
from mining.exporting.layout import (
    BUNDLE,
    CARD,
    FINE_TUNING,
    MANIFEST,
    Manifest,
    exported_files,
    table_files,
)
from mining.exporting.publishing import public_copy
from mining.store import FORMAT_VERSION, Store, StoreLike, bulk, open_store


@dataclass(frozen=True)
class ExportReport:
    """What an export wrote."""

    folder: Path
    counts: dict[str, int]
    """Rows, by table."""
    configurations: tuple[str, ...]
    """The names that `datasets.load_dataset(folder, name)` takes."""
    url: str | None
    """Where it was uploaded, if it was."""


def export(
    folder: str | PathLike[str],
    *,
    db: StoreLike = DEFAULT_DB,
    fine_tuning: bool = False,
    kaggle: bool = False,
    push: str | None = None,
    public: bool = False,
    push_all: bool = False,
    progress: Progress = SILENT,
) -> ExportReport:
    """Write the store as a Hugging Face dataset, in a new folder or over an earlier export.

    `fine_tuning` adds chats, and `kaggle` an offline bundle. `push` uploads to that Hub repository,
    which if new is private unless `public`: what gives hints, or with `push_all` every row.
    """
    store, folder = open_store(db), Path(folder).expanduser()
    if push:
        hub.require_token()
    with output_folder(folder, exported_files, store=store.path) as draft:
        counts, configurations = _write(store, draft, fine_tuning, kaggle, progress)
    url = None
    if push:
        with TemporaryDirectory(prefix="arcmine-") as scratch:
            shared = store if push_all else public_copy(store, Path(scratch, "public.duckdb"))
            _write(shared, upload := Path(scratch, "dataset"), fine_tuning, False, progress)
            url = hub.push(upload, push, public)
    return ExportReport(folder, counts, configurations, url)


def _write(
    store: Store, draft: Path, fine_tuning: bool, kaggle: bool, progress: Progress
) -> tuple[dict[str, int], tuple[str, ...]]:
    """Write every file, and return the tables' sizes and the configurations' names."""
    tables = table_files(draft)
    bulk.dump(store, tables)
    counts = {table.table: bulk.row_count(path) for table, path in tables.items()}
    manifest = Manifest(format_version=FORMAT_VERSION, counts=counts)
    (draft / MANIFEST).write_text(manifest.model_dump_json(indent=2) + "\n", "utf-8")

    # `datasets` refuses a split without rows, so an empty table is no configuration.
    splits = {table.table: {"train": path} for table, path in tables.items() if counts[table.table]}
    if fine_tuning:
        splits |= write_chats(store, draft / FINE_TUNING, progress)
    if kaggle:
        write_bundle(store, draft / BUNDLE)

    relative = {
        name: {split: path.relative_to(draft).as_posix() for split, path in files.items()}
        for name, files in splits.items()
    }
    flags = ["--fine-tuning"] * fine_tuning + ["--kaggle"] * kaggle
    (draft / CARD).write_text(card(store, relative, flags), "utf-8")
    return counts, tuple(splits)
