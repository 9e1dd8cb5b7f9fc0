"""The imports of a store: recording their credit, listing them, and removing one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dsl.errors import ArcmineError
from mining.chunks import update_chunks
from mining.clusters import exclusions
from mining.common.defaults import DEFAULT_DB
from mining.common.origins import UNKNOWN, Author, Credit
from mining.common.textfiles import valid_unicode
from mining.ingest.generalization import update_generalization
from mining.ingest.validation import drop_commentary
from mining.store import Change, Drop, Store, StoreLike, open_store
from mining.store.rows.imports import ExtraPairsRow, ImportItemRow, ImportRow
from mining.store.rows.programs import CommentaryRow, ProgramRow, SupersededRow
from mining.store.rows.runs import RunRow
from mining.store.rows.tasks import StageRow


@dataclass(frozen=True)
class ImportSummary:
    """An import, and what the store has from it."""

    id: str
    source_name: str
    license: str
    written_by: str
    path: str
    programs: int
    commentaries: int
    tasks_with_extra_pairs: int
    excluded: bool


def imports(db: StoreLike = DEFAULT_DB) -> list[ImportSummary]:
    """Return the imports of a store, by the name of their source."""
    store = open_store(db)
    with store.snapshot():
        programs = Counter(id for (id,) in store.select(ProgramRow, "import_id"))
        written = store.select(CommentaryRow, "import_id", "written_by")
        pairs = Counter(id for (id,) in store.select(ExtraPairsRow, "import_id"))
        rows, excluded = store.read(ImportRow), exclusions(store).import_ids
    commentaries, authors = Counter(id for id, _ in written), set(written)

    def summary(row: ImportRow) -> ImportSummary:
        said = {author for id, author in authors if id == row.id}
        written_by = said.pop() if len(said) == 1 else row.written_by
        counts = (programs[row.id], commentaries[row.id], pairs[row.id])
        named = (row.id, row.source_name, row.license, written_by, row.path)
        return ImportSummary(*named, *counts, excluded=row.id in excluded)

    return sorted(map(summary, rows), key=lambda one: (one.source_name, one.id))


def remove_import(name: str, *, db: StoreLike = DEFAULT_DB) -> list[ImportSummary]:
    """Delete all that the imports with this id or source name brought, and return them.

    Commentary on their programs goes too. What another import also brought passes to that one.
    """
    store = open_store(db)
    removed = [one for one in imports(store) if name in (one.id, one.source_name)]
    if not removed:
        raise ArcmineError(f"no import has the id or source {name!r}; `arcmine imports` lists them")
    with store.snapshot():
        changes = list(_removal(store, [one.id for one in removed]))
    store.apply(
        Change(
            tuple(r for c in changes for r in c.rows), tuple(d for c in changes for d in c.drops)
        )
    )
    update_generalization(store)
    update_chunks(store)
    return removed


def author_named(name: Author | str | None) -> Author | None:
    """Return the kind of author that a user names."""
    if name not in (None, Author.PEOPLE, Author.MODEL, Author.UNKNOWN):
        raise ArcmineError(f"written_by should be 'people' or 'model', not {name!r}")
    return Author(name) if name else None


def register(
    store: Store, found: ImportRow, source: str | None, license: str | None, author: Author | None
) -> Credit:
    """Record an import, and return its credit: as given, else as before, else as was found.

    Credit that is given anew is put on what the import has brought already.
    """
    given = {"source_name": source, "license": license, "written_by": author and author.value}
    stated = {
        name: valid_unicode(text.strip()) for name, text in given.items() if text and text.strip()
    }
    with store.snapshot():
        earlier = next(iter(store.read(ImportRow, id=found.id)), None)
        row = replace(earlier or found, **stated)
        if row.license == UNKNOWN:
            row = replace(row, license=found.license)
        changed = {
            name: value
            for name, value in vars(row).items()
            if earlier and value != getattr(earlier, name)
        }
        tables = (ProgramRow, CommentaryRow, SupersededRow) if changed else ()
        rows = [
            replace(one, **changed)
            for table in tables
            for one in store.read(table, import_id=row.id)
        ]
    if row != earlier:
        store.apply(Change((row, *rows)))
    return row.credit


def _removal(store: Store, ids: list[str]) -> Iterator[Change]:
    programs = store.read(ProgramRow, import_id=ids)
    credits = {row.id: row.credit for row in store.read(ImportRow) if row.id not in ids}
    shared = store.read(ImportItemRow, import_id=list(credits), cause="")
    heirs = {id: item for item in shared[::-1] for id in (item.program_id, item.commentary_id)}
    lost = [row.id for row in programs if row.id not in heirs]
    for row in programs:
        if heir := heirs.get(row.id):
            kept = replace(row, source=heir.program or row.source, **vars(credits[heir.import_id]))
            yield Change((kept,))
        else:
            yield Change(drops=(Drop(ProgramRow, {"id": row.id}),))
    own, on_lost = (
        store.read(CommentaryRow, import_id=ids),
        store.read(CommentaryRow, program_id=lost),
    )
    for head in {*own, *on_lost}:
        if (heir := heirs.get(head.id)) and head.program_id not in lost:
            yield Change((replace(head, **vars(credits[heir.import_id])),))
        else:
            yield drop_commentary(head.task_id, head.id)
    # So that `build` does anew what it had left undone, or done, on account of these programs.
    yield Change(
        drops=tuple(Drop(StageRow, {"task_id": row.task_id, "stage": "trace"}) for row in programs)
    )
    for id in ids:
        by_import = (
            Drop(table, {"import_id": id})
            for table in (ImportItemRow, ExtraPairsRow, SupersededRow)
        )
        yield Change(drops=(*by_import, Drop(ImportRow, {"id": id}), Drop(RunRow, {"id": id})))
