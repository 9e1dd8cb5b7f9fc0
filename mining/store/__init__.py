"""The DuckDB store. Nothing outside this package speaks SQL."""

from mining.store import rows
from mining.store.connections import waiting_until
from mining.store.errors import StoreError, StoreLocked
from mining.store.format import FORMAT_VERSION
from mining.store.store import Store, StoreLike, find_store, open_store, optional_store
from mining.store.table import TABLES, Change, Drop, Row
from mining.store.writer import Writer

__all__ = [
    "FORMAT_VERSION",
    "TABLES",
    "Change",
    "Drop",
    "Row",
    "Store",
    "StoreError",
    "StoreLike",
    "StoreLocked",
    "Writer",
    "find_store",
    "open_store",
    "optional_store",
    "rows",
    "waiting_until",
]
