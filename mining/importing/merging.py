"""Merging what passed its checks with what the store has already."""

from dataclasses import dataclass, field, replace
from typing import Self

from mining.common import origins
from mining.importing.checking import Checked
from mining.ingest.validation import drop_commentary
from mining.store import Change, Store
from mining.store.rows.imports import ImportItemRow
from mining.store.rows.programs import CommentaryRow, ProgramRow


@dataclass
class Merger:
    """Decides what of an import is new. The first import to bring something keeps the credit."""

    import_id: str
    owners: dict[str, str]
    """The import that brought each stored program and commentary, by its id."""
    comments: dict[str, str]
    """For a program, the id of the prose that this import took from its comments."""
    met: set[str] = field(default_factory=set)
    """The programs and commentaries that this pass over the files has met."""

    @classmethod
    def read(cls, store: Store, import_id: str, **where: object) -> Self:
        """Return the merger for an import into a store, or into some of its tasks."""
        with store.snapshot():
            rows = store.select(ProgramRow, "id", "import_id", **where)
            rows += store.select(CommentaryRow, "id", "import_id", **where)
            prose = {"import_id": import_id, "commented_code": "", **where}
            comments = dict(store.select(CommentaryRow, "program_id", "id", **prose))
        return cls(import_id, {id: by for id, by in rows if by != origins.BEFORE_CREDITS}, comments)

    def merge(self, digest: str, task_id: str, checked: Checked) -> tuple[ImportItemRow, Change]:
        """Return the record of a checked item, and the change that stores what is new in it."""
        row = ImportItemRow(self.import_id, digest, task_id, checked.cause, checked.reason)
        change, is_repeat = checked.change, False
        head = next((one for one in change.rows if isinstance(one, CommentaryRow)), None)
        if program := checked.program:
            row, is_repeat = replace(row, program_id=program.id), program.id in self.met
        if head and (head.commented_code or not (is_repeat or head.id in self.owners)):
            if head.program_id and (earlier := self.comments.pop(head.program_id, None)):
                self.owners.pop(earlier, None)
                change = drop_commentary(task_id, earlier) + change
            self.owners[head.id] = self.import_id
        elif head:
            change = Change()
        if head and head.id in self.owners:
            row = replace(row, commentary_id=head.id)
        if program and self.owners.setdefault(program.id, self.import_id) != self.import_id:
            row = replace(row, program=program.source)
        elif not is_repeat:
            change = checked.program_change + change
        return row, change + Change((row,))

    def still_holds(self, row: ImportItemRow) -> bool:
        """Return whether all that an earlier pass made of an item is still in the store."""
        return all(id in self.owners for id in (row.program_id, row.commentary_id) if id)

    def is_new(self, row: ImportItemRow) -> bool:
        """Return whether an item that passed is this import's own, and met for the first time."""
        id = row.program_id or row.commentary_id
        first = id not in self.met
        self.met.add(id)
        return not id or (first and self.owners.get(id) == self.import_id)
