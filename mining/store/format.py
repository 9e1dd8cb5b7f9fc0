"""The store's format: its version, its schema, and copying rows into that schema by name."""

import re
import uuid
from importlib import resources

from duckdb import DuckDBPyConnection as Connection

FORMAT_VERSION = 2


def definitions() -> dict[str, str]:
    """Return each table's `CREATE TABLE` statement by its name, in the schema's order."""
    files = sorted(resources.files(__package__).joinpath("schema").iterdir(), key=str)
    text = "\n".join(file.read_text("utf-8") for file in files)
    return {found[1]: found[0] for found in re.finditer(r"(?s)CREATE TABLE (\w+).*?\n\);", text)}


def create_tables(db: Connection) -> None:
    """Give a database the current schema and a new id, inside the caller's transaction.

    A table that is already there keeps its rows. Tables that are not arcmine's are left alone.
    """
    present = {name for (name,) in db.execute("SHOW TABLES").fetchall()}
    for table, definition in definitions().items():
        if table not in present:
            db.execute(definition)
            continue
        db.execute(definition.replace(f"TABLE {table}", "TABLE _current", 1))
        old, new = db.table(table), db.table("_current")
        if (old.columns, old.types) == (new.columns, new.types):
            db.execute("DROP TABLE _current")
        else:
            copy_by_name(db, table, "_current")
            db.execute(f"DROP TABLE {table}; ALTER TABLE _current RENAME TO {table}")
    db.execute("DELETE FROM meta")
    db.execute("INSERT INTO meta VALUES ('arcmine', ?, ?)", [FORMAT_VERSION, uuid.uuid4().hex])


def copy_by_name(db: Connection, source: str, table: str) -> None:
    """Add a relation's rows to a table. A column that the source lacks gets its default."""
    columns = shared_columns(db, source, table)
    db.execute(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {source}")


def shared_columns(db: Connection, source: str, table: str) -> str:
    """Return the columns that a table has in common with a relation, as a select list."""
    offered = db.sql(f"FROM {source}").columns
    return ", ".join(f'"{column}"' for column in db.table(table).columns if column in offered)
