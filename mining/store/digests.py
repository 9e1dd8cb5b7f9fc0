"""Telling whether tables have changed, without reading their rows into Python."""

from collections.abc import Collection, Mapping

from mining.common.fingerprints import fingerprint
from mining.store import statements
from mining.store.store import Store
from mining.store.table import Row


def digest(store: Store, tables: Mapping[type[Row], Collection[str]]) -> str:
    """Return a digest of some tables, in any order of rows, less the columns named for each."""
    sums = []
    for table, ignored in tables.items():
        columns = statements.quoted(table, [one for one in table.columns() if one not in ignored])
        sums.append(f"(SELECT sum(hash({', '.join(columns)})) FROM {table.table})")
    return fingerprint(store.sql(f"SELECT {', '.join(sums)}"))
