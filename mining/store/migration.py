"""Migrating a store from format 1.

New tables and columns need no code here, as rows are copied by name and defaults fill the rest.
This module holds the values that must be derived.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from dsl.errors import ArcmineError
from mining.common.origins import BEFORE_CREDITS, IMPORT, credit_of
from mining.corpora import bundled, open_corpus
from mining.corpora.splits import says_evaluation
from mining.store import statements
from mining.store.format import create_tables
from mining.store.rows.imports import ImportRow
from mining.store.rows.programs import CommentaryRow, ProgramRow
from mining.store.rows.runs import RunRow
from mining.store.rows.tasks import TaskRow
from mining.store.table import Change


def migrate(db: Connection, journaled: Iterable[Change], folder: Path) -> None:
    """Bring the store in `folder`, and its journals' changes, to the current format."""
    create_tables(db)
    for change in journaled:
        statements.apply(db, change)
    derive_columns(db, folder)


def derive_columns(db: Connection, folder: Path) -> None:
    """Fill in the columns that format 1 lacks and whose defaults would be untrue."""
    _derive_credits(db)
    _derive_evaluation(db, folder)


def _derive_credits(db: Connection) -> None:
    """Credit work by its origin. Format 1 does not say which import brought what."""
    for table in (ProgramRow, CommentaryRow):
        for (origin,) in set(statements.select(db, table, ["origin"], {})):
            credit = vars(credit_of(origin))
            columns = ", ".join(f"{name} = ?" for name in statements.quoted(table, credit))
            db.execute(
                f"UPDATE {table.table} SET {columns} WHERE origin = ?", [*credit.values(), origin]
            )
            if origin == IMPORT:
                statements.apply(db, Change((ImportRow(BEFORE_CREDITS, ""),)))


def _derive_evaluation(db: Connection, folder: Path) -> None:
    """Fill in `tasks.evaluation_in`, and stop the hints of evaluation tasks that were let through.

    Format 1 kept only the first corpus that had a task, so the corpora of its runs are read again,
    where they are still at hand. Their tasks go on giving hints if the last build asked for that.
    """
    _complete_recipe(db)
    runs = [run for run in statements.read(db, RunRow, {}) if run.command in ("build", "import")]
    runs.sort(key=lambda run: run.started)
    builds = {run.corpus: _settings(run) for run in runs if run.command == "build"}
    allowed = {name for name, last in builds.items() if last.get("hints_from_eval") == "True"}
    marked: dict[str, set[str]] = {}
    for run in runs:
        for key in _evaluation_tasks(run, folder):
            marked.setdefault(key, set()).add(run.corpus)

    columns = ("id", "fingerprint", "corpus", "gives_hints")
    held: dict[str, list[str]] = {}
    for id, content, corpus, gives_hints in statements.select(db, TaskRow, columns, {}):
        corpora = set(marked.get(content, ()))
        corpora |= marked.get(id, set()) & set(bundled.SPLITS)  # Releases reorder a task's pairs.
        if says_evaluation(corpus.rpartition("/")[2]) or not (gives_hints or corpora):
            corpora.add(corpus)
        if corpora:
            held[id] = sorted(corpora)
    rows = (
        TaskRow.of(
            row.task, row.corpus, row.gives_hints and allowed >= set(held[row.id]), held[row.id]
        )
        for row in statements.read(db, TaskRow, {"id": held})
    )
    statements.apply(db, Change(tuple(rows)))


def _complete_recipe(db: Connection) -> None:
    """Give a format 1 recipe the newer settings of the preset that it started from."""
    db.execute(
        "UPDATE clusterings SET recipe = struct_update(recipe, "
        "word_weight := (NOT recipe.classic_layout)::DOUBLE, refine := NOT recipe.classic_layout)"
    )


def _settings(run: RunRow) -> dict[str, str]:
    return {setting.name: setting.value for setting in run.settings}


def _evaluation_tasks(run: RunRow, folder: Path) -> Iterator[str]:
    """Yield the id and the fingerprint of each evaluation task that a run read."""
    settings = _settings(run)
    spec = run.corpus if run.corpus in bundled.SPLITS else str(folder / run.corpus)
    limit = int(settings["limit"]) if settings.get("limit", "").isdecimal() else None
    with suppress(ArcmineError, OSError):  # It has moved, or is on the Hub.
        only = f":{settings['task']}" if "task" in settings else ""
        corpus = open_corpus(spec + only, limit if run.command == "build" else None)
        for task in filter(corpus.holds_out, corpus if corpus.has_evaluation else ()):
            yield from (task.id, task.fingerprint)
