"""`export`: a store as a folder that `datasets` loads and `import` restores."""

import shutil
import tempfile
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from mining.common.defaults import DEFAULT_DB
from mining.common.progress import SILENT, Progress
from mining.common.textfiles import require_unicode
from mining.exporting import hub
from mining.exporting.bundle import write_bundle
from mining.exporting.card import card
from mining.exporting.finetuning import write_chats
from mining.exporting.layout import (
    BUNDLE,
    CARD,
    FINE_TUNING,
    MANIFEST,
    ExportError,
    Manifest,
    is_export,
    table_files,
)
from mining.store import FORMAT_VERSION, Store, StoreLike, bulk, open_store

DRAFT = ".arcmine-draft-"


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
    progress: Progress = SILENT,
) -> ExportReport:
    """Write the store as a Hugging Face dataset, in a new folder or over an earlier export.

    `fine_tuning` adds chats, and `kaggle` an offline bundle. `push` uploads all but the bundle to
    that Hub repository, which if new is private unless `public`.
    """
    store, folder = open_store(db), require_unicode(Path(folder).expanduser())
    _require_room(folder)
    if push:
        hub.require_token()
    folder.mkdir(parents=True, exist_ok=True)
    for abandoned in folder.glob(f"{DRAFT}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=folder) as scratch:
        draft = Path(scratch)
        counts, configurations = _write(store, draft, fine_tuning, kaggle, progress)
        files = _move_in(draft, folder)
    url = hub.push(folder, files, push, public) if push else None
    return ExportReport(folder, counts, configurations, url)


def _require_room(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ExportError(f"{folder} is a file; name a folder to export into")
    visible = (path for path in folder.glob("*") if not path.name.startswith("."))
    if not is_export(folder) and any(visible):
        raise ExportError(f"{folder} holds other files; name a new folder, or an earlier export")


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
        write_bundle(tables, draft / BUNDLE)

    relative = {
        name: {split: path.relative_to(draft).as_posix() for split, path in files.items()}
        for name, files in splits.items()
    }
    flags = ["--fine-tuning"] * fine_tuning + ["--kaggle"] * kaggle
    (draft / CARD).write_text(card(store, relative, flags), "utf-8")
    return counts, tuple(splits)


def _move_in(draft: Path, folder: Path) -> list[str]:
    """Replace the export's files one by one, and return their names. Other files stay."""
    written = (path.relative_to(draft) for path in draft.rglob("*") if path.is_file())
    # The manifest goes first: if we are cut short, the folder is still known for an export.
    names = sorted(written, key=lambda name: (name != Path(MANIFEST), name))
    for part in (FINE_TUNING, f"{BUNDLE}/source"):
        if (draft / part).exists():
            shutil.rmtree(folder / part, ignore_errors=True)
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).replace(folder / name)
    return [name.as_posix() for name in names]
