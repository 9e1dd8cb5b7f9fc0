"""Parents: the stored tasks, with their programs, that new tasks may be made from."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from dsl.errors import ArcmineError
from dsl.programs import AnyProgram, load_program
from dsl.task import Task
from mining.abstracting import abstractions
from mining.clusters import exclusions
from mining.common.origins import OWN_LICENSE, UNKNOWN, joint_license
from mining.common.sequences import batches
from mining.corpora.bundled import SPLITS
from mining.ingest.admission import some_of
from mining.retrieval.decontamination import CopyFinder
from mining.retrieval.profiles import stored_marks
from mining.retrieval.sources import Source, read_sources
from mining.store import Store
from mining.store.rows.clusters import ClusterRow, ThemeRow
from mining.store.rows.programs import ProgramRow
from mining.store.rows.tasks import TaskRow


@dataclass(frozen=True, eq=False)
class Parent:
    """A stored task and its preferred program."""

    task: Task
    source: str
    license: str
    marks: str
    """The task's marks, as text."""

    @cached_property
    def program(self) -> AnyProgram:
        """The program, which is compiled only where it is needed."""
        return load_program(self.source)


@dataclass(frozen=True)
class Selection:
    """Which parents are wanted: those that any of these name, or all if there is no name."""

    tasks: Sequence[str] = ()
    themes: Sequence[str | int] = ()
    clusters: Sequence[str | int] = ()
    abstractions: Sequence[str] = ()

    def task_ids(self, store: Store) -> set[str] | None:
        """Return the ids of the tasks that it names, or `None` for all."""
        if not any(vars(self).values()):
            return None
        clusters = store.read(ClusterRow)
        members = {row.id: row.task_ids for row in clusters}
        by_cluster = {key: row.task_ids for row in clusters for key in (row.name, str(row.id))}
        by_theme = {
            key: [id for cluster in row.cluster_ids for id in members[cluster]]
            for row in store.read(ThemeRow)
            for key in (row.name, str(row.id))
        }
        mined = abstractions(db=store) if self.abstractions else ()
        by_abstraction = {one.name: one.task_ids for one in mined}
        return {
            *self._own_ids(),
            *_members("cluster", self.clusters, by_cluster, "tactics"),
            *_members("theme", self.themes, by_theme, "tactics"),
            *_members("abstraction", self.abstractions, by_abstraction, "abstractions"),
        }

    def require_among(self, parents: Sequence[Parent]) -> None:
        """Refuse a task that was asked for by name but cannot be a parent, or no parent at all."""
        rule = "a parent is stored with a program, and is not held out, excluded or generated"
        if unfit := sorted(self._own_ids() - {parent.task.id for parent in parents}):
            raise ArcmineError(f"{some_of(unfit)} cannot be used: {rule}")
        if not parents:
            raise ArcmineError(f"there is no task to generate from: {rule}")

    def _own_ids(self) -> set[str]:
        """Return the ids in `tasks`, where a bundled one may be written `SPLIT:ID`."""
        parted = (name.partition(":") for name in self.tasks)
        return {id if first in SPLITS else first + colon + id for first, colon, id in parted}


def read_parents(store: Store, ids: Collection[str] | None, held_out: CopyFinder) -> list[Parent]:
    """Return the tasks among `ids`, or among all, that may be parents, in order of id."""
    with store.snapshot():
        sources = read_sources(store, exclusions(store))
        wanted = (one for one in sources if one.solutions and (ids is None or one.task_id in ids))
        return [parent for batch in batches(wanted) for parent in _read(store, batch, held_out)]


def abstraction_users(store: Store, parents: Sequence[Parent]) -> dict[str, list[Parent]]:
    """Return the source of each abstraction that some of the parents use, with those parents."""
    by_id = {parent.task.id: parent for parent in parents}
    users = {
        one.source: [by_id[id] for id in one.task_ids if id in by_id]
        for one in abstractions(db=store)
    }
    return {source: users[source] for source in sorted(users) if users[source]}


def _read(store: Store, sources: Sequence[Source], held_out: CopyFinder) -> Iterator[Parent]:
    marks = stored_marks(store, {one.task_id: one.fingerprint for one in sources})
    preferred = store.read(ProgramRow, id=[one.program_ids[0] for one in sources])
    programs = {row.task_id: row for row in preferred}
    for row in store.read(TaskRow, id=list(programs)):
        task, program, own = row.task, programs[row.id], marks[row.id]
        is_copy = held_out.has_any_input(own) and held_out.copies_of(task.puzzle)
        if not (row.parents or row.evaluation_in or is_copy):
            yield Parent(task, program.source, _license(row, program), own.as_text())


def _license(task: TaskRow, program: ProgramRow) -> str:
    """Return that of the program and the grids. An import's license covers the tasks it brings."""
    if task.corpus in SPLITS:
        return joint_license(program.license, OWN_LICENSE)
    return program.license if program.import_id else joint_license(program.license, UNKNOWN)


def _members(
    noun: str, wanted: Iterable[str | int], groups: Mapping[str, Sequence[str]], command: str
) -> Iterator[str]:
    names = {name.casefold(): name for name in groups}
    for one in wanted:
        if (key := str(one).strip().casefold()) not in names:
            close = [] if key.isdecimal() else get_close_matches(key, names, n=1)
            advice = f"did you mean {names[close[0]]!r}?" if close else f"see `arcmine {command}`"
            raise ArcmineError(f"there is no {noun} {one!r}; {advice}")
        yield from groups[names[key]]
