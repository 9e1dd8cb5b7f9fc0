"""Turning an export back into a store."""

from pathlib import Path

from mining.common.textfiles import require_unicode
from mining.exporting.layout import ExportError, read_manifest, table_files
from mining.store import FORMAT_VERSION, StoreLike, bulk, open_store


def restore(folder: Path, db: StoreLike) -> dict[str, int]:
    """Make the store at `db` equal to the one exported, and return its rows by table."""
    manifest, tables = read_manifest(folder), table_files(require_unicode(folder))
    if manifest.format_version > FORMAT_VERSION:
        raise ExportError(
            f"{folder} has format version {manifest.format_version}, and this arcmine reads up to "
            f"{FORMAT_VERSION}; upgrade arcmine to restore it"
        )
    if manifest.format_version < FORMAT_VERSION:  # It lacks the tables that came later.
        tables = {table: path for table, path in tables.items() if table.table in manifest.counts}
    for table, path in tables.items():
        found, listed = bulk.row_count(path), manifest.counts.get(table.table)
        if found != listed:
            raise ExportError(
                f"{path}: has {found} rows, where the export's manifest says {listed}"
            )
    bulk.load(open_store(db, create=True), tables, manifest.format_version)
    return manifest.counts
