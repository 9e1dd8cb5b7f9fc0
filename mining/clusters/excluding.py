"""What the user keeps out of hints: tactics, tasks, origins and imports."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mining.clusters.errors import ClusterError
from mining.clusters.texts import tactic_text
from mining.common.defaults import DEFAULT_DB
from mining.common.origins import KEY_FREE
from mining.store import Change, Drop, Store, StoreLike, open_store
from mining.store.rows.clusters import ExclusionRow
from mining.store.rows.imports import ImportRow
from mining.store.rows.programs import CommentaryRow, ProgramRow, TacticRow
from mining.store.rows.tasks import TaskRow

TACTIC, TASK, ORIGIN, IMPORT = "tactic", "task", "origin", "import"


@dataclass(frozen=True)
class Exclusions:
    """Everything excluded from hints, in alphabetical order."""

    tactics: tuple[str, ...] = ()
    """The tactics' texts, which outlast their ids."""
    tactic_ids: tuple[str, ...] = ()
    """The stored tactics that now have one of those texts."""
    task_ids: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    import_ids: tuple[str, ...] = ()

    def allows(self, origin: str, import_id: str) -> bool:
        """Return whether work of an origin, brought by an import or by none, may give hints."""
        return origin not in self.origins and import_id not in self.import_ids


def exclusions(db: StoreLike = DEFAULT_DB) -> Exclusions:
    """Return what the user has excluded from hints."""
    store = open_store(db)
    with store.snapshot():
        rows = store.read(ExclusionRow)
        texts, tasks, origins, imports = (
            tuple(row.value for row in rows if row.kind == kind)
            for kind in (TACTIC, TASK, ORIGIN, IMPORT)
        )
        stored, unwanted = store.read(TacticRow) if texts else [], set(texts)
    ids = sorted(tactic.id for tactic in stored if tactic_text(tactic) in unwanted)
    return Exclusions(texts, tuple(ids), tasks, origins, imports)


def exclude(
    *,
    tactics: Iterable[str] | str = (),
    tasks: Iterable[str] | str = (),
    origins: Iterable[str] | str = (),
    sources: Iterable[str] | str = (),
    undo: bool = False,
    db: StoreLike = DEFAULT_DB,
) -> Exclusions:
    """Keep things out of hints, or with `undo` let them in again. Return all that is excluded.

    A tactic is given by its id or its text, or by a heading, which stands for all that bear it.
    A source is the id of an import, or the name of its source. If anything given is unknown,
    nothing changes.
    """
    store = open_store(db)
    with store.snapshot():
        excluded = set(store.read(ExclusionRow))
        names = [*_names_in(store), *((row.value, row) for row in excluded)]
    meanings: dict[tuple[str, str], set[ExclusionRow]] = {}
    for name, row in names:
        if row in excluded or not undo:
            meanings.setdefault((row.kind, name), set()).add(row)

    rows: list[ExclusionRow] = []
    for kind, given in ((TACTIC, tactics), (TASK, tasks), (ORIGIN, origins), (IMPORT, sources)):
        for name in [given] if isinstance(given, str) else given:
            if (kind, name) not in meanings:
                fault = "is not excluded" if undo else "is not in the store"
                raise ClusterError(f"the {kind} {name!r} {fault}")
            rows += sorted(meanings[kind, name], key=lambda row: row.value)
    if rows:
        drops = tuple(Drop(ExclusionRow, vars(row)) for row in rows)
        store.apply(Change(drops=drops) if undo else Change(tuple(rows)))
    return exclusions(store)


def _names_in(store: Store) -> Iterator[tuple[str, ExclusionRow]]:
    """Yield each name by which something can be excluded, with the row that would do it."""
    for tactic in store.read(TacticRow):
        row = ExclusionRow(TACTIC, tactic_text(tactic))
        yield from ((name, row) for name in (tactic.id, tactic.heading, row.value))
    for id, corpus in store.select(TaskRow, "id", "corpus"):
        yield from ((name, ExclusionRow(TASK, id)) for name in (id, f"{corpus}:{id}"))
    for id, name in store.select(ImportRow, "id", "source_name"):
        yield from ((name, ExclusionRow(IMPORT, id)), (id, ExclusionRow(IMPORT, id)))
    used = [
        one for table in (ProgramRow, CommentaryRow) for (one,) in store.select(table, "origin")
    ]
    yield from ((origin, ExclusionRow(ORIGIN, origin)) for origin in {*KEY_FREE, *used})
