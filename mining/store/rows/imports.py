"""Rows for imports: their credit, what became of each item, and the extra pairs they brought."""

from dataclasses import dataclass

from dsl.task import Pair
from mining.common.origins import UNKNOWN, Credit
from mining.store.table import Row


@dataclass(frozen=True)
class ImportRow(Row, table="imports", key=("id",)):
    """One path that was imported, or one origin given to `mining.add`."""

    id: str
    """That of its run, if it has one."""
    path: str
    source_name: str = UNKNOWN
    license: str = UNKNOWN
    written_by: str = UNKNOWN

    @property
    def credit(self) -> Credit:
        """What its programs and commentaries carry."""
        return Credit(
            source_name=self.source_name,
            license=self.license,
            written_by=self.written_by,
            import_id=self.id,
        )


@dataclass(frozen=True)
class ImportItemRow(Row, table="import_items", key=("import_id", "digest")):
    """What became of one item, so that the same import need not check it again."""

    import_id: str
    digest: str
    task_id: str
    cause: str = ""
    """Why it was rejected, in a word or two, if it was."""
    reason: str = ""
    program_id: str = ""
    commentary_id: str = ""
    program: str = ""
    """Its own text of a program that another import had brought, in case that one is removed."""
    solves: tuple[str, ...] = ()
    """If it named no task, those whose training pairs it reproduces."""


@dataclass(frozen=True)
class ExtraPairsRow(Row, table="extra_pairs", key=("task_id", "import_id")):
    """Further examples of a task's rule, on which its programs are measured."""

    task_id: str
    import_id: str
    fingerprint: str
    """That of its task."""
    pairs: tuple[Pair, ...]
