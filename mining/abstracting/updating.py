"""The build's stage that mines abstractions from the stored programs."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress

from dsl.programs import Program, ProgramError, load_program
from dsl.programs.environment import predefined
from mining.abstracting import terms
from mining.abstracting.checking import Subject, Use, checked_uses
from mining.abstracting.describing import Description
from mining.abstracting.growing import Site, frequent_patterns
from mining.abstracting.inlining import data_flow
from mining.abstracting.merging import Checked, merged
from mining.abstracting.selecting import candidates
from mining.clusters import exclusions
from mining.common.fingerprints import fingerprint
from mining.common.origins import TRACE
from mining.common.progress import SILENT, Progress
from mining.common.sequences import batches
from mining.retrieval.abstractions import MIN_TASKS, programs_of
from mining.retrieval.features import by_size
from mining.retrieval.lineage import parents_of
from mining.retrieval.sources import read_sources
from mining.store import Change, Drop, Row, Store
from mining.store.refitting import keep_fitted
from mining.store.rows.abstractions import AbstractionRow, AbstractionUseRow
from mining.store.rows.programs import ChunkRow, ProgramRow
from mining.store.rows.tasks import TaskRow
from reasoner.interpreter import is_meterable

VERSION = 1
"""Raise this when the same programs give other abstractions, and builds will mine them again."""

SAMPLE_OPERATIONS = 30_000
"""From programs that have more operations in all, a fixed sample of this size is mined."""

PAIRS_CHECKED = 2
"""A rewritten program must get this many training pairs right: its task's smallest."""

TABLES = (AbstractionRow, AbstractionUseRow)


def update_abstractions(store: Store, progress: Progress = SILENT, *, refit: bool = False) -> None:
    """Mine the programs that give hints, unless they are much as they were when last mined."""

    def conditions() -> object:
        names = [name for (name,) in store.select(AbstractionRow, "name")]
        return VERSION, store.counts(*TABLES), store.select(ChunkRow, "name", name=names)

    keep_fitted(store, "abstractions", conditions, lambda: _mine(store, progress), refit=refit)


def _mine(store: Store, progress: Progress) -> None:
    with store.snapshot():
        ids = offered_programs(store)
        programs = store.select(ProgramRow, "id", "fingerprint", "source", id=list(ids))
        # `link_chunks` knows chunks and abstractions by name, so no name may stand for both.
        reserved = {name for (name,) in store.select(ChunkRow, "name")}
        names = {name for (name,) in store.select(AbstractionRow, "name")}
        stamps = {one for table in TABLES for (one,) in store.select(table, "fingerprint")}
    stamp = fingerprint(VERSION, programs)
    if stamps == {stamp} and reserved.isdisjoint(names):
        return
    subjects = _sample(_subjects(store, ids))
    rows = tuple(mined_rows(subjects, reserved, stamp, progress))
    if rows or stamps:
        store.apply(Change(rows, tuple(map(Drop, TABLES))))


def offered_programs(store: Store) -> dict[str, str]:
    """Return the ids of the programs to mine, each with its task's fingerprint.

    They may give hints. A task and those generated from it count once, so only one is among them.
    """
    parents, counted, sources = parents_of(store), set[str](), []
    for one in sorted(
        read_sources(store, exclusions(store)), key=lambda one: one.task_id in parents
    ):
        if one.solutions and counted.isdisjoint(roots := parents.get(one.task_id, [one.task_id])):
            counted.update(roots)
            sources.append(one)
    return programs_of(sources)


def mined_rows(
    subjects: Mapping[str, Subject],
    reserved: Collection[str],
    stamp: str,
    progress: Progress = SILENT,
) -> Iterator[Row]:
    """Yield the abstractions of some programs, with their uses."""
    sites = [
        Site(one.task_id, id, node)
        for id, one in subjects.items()
        for node in one.flow.result.walk()
    ]
    patterns = candidates(frequent_patterns(sites, MIN_TASKS))
    checked = (
        Checked(pattern, tuple(checked_uses(pattern, subjects)))
        for pattern in progress.track(patterns, "Checking abstractions", len(patterns))
    )
    distinct = merged((one for one in checked if len(one.uses) >= MIN_TASKS), subjects)
    taken = {*reserved, *predefined()}
    for one in sorted(distinct, key=lambda one: -sum(use.saved for use in one.uses)):
        description = Description(one)
        name = next(name for name in description.names() if name not in taken)
        taken.add(name)
        yield from _rows(name, description, stamp)


def _sample(subjects: Iterable[Subject]) -> dict[str, Subject]:
    """Return, in order of id, the first programs that have `SAMPLE_OPERATIONS` between them."""
    found, operations = {}, 0
    for one in subjects:
        found[one.program_id] = one
        operations += terms.length(one.flow.result)
        if operations >= SAMPLE_OPERATIONS:
            break
    return {id: found[id] for id in sorted(found)}


def _subjects(store: Store, ids: Iterable[str]) -> Iterator[Subject]:
    """Yield those of some programs that can be mined, in a fixed random order."""
    for batch in batches(sorted(ids, key=fingerprint)):
        with store.snapshot():
            rows = store.read(ProgramRow, id=batch)
            tasks = store.read(TaskRow, id={row.task_id for row in rows})
        pairs = {task.id: by_size(task.train)[:PAIRS_CHECKED] for task in tasks}
        for row in rows:
            with suppress(ProgramError):  # It calls something that the DSL no longer has.
                program = load_program(row.source)
                if not (isinstance(program, Program) and is_meterable(program)):
                    continue
                if flow := data_flow(program):
                    yield Subject(row.task_id, row.id, row.fingerprint, flow, pairs[row.task_id])


def _rows(name: str, description: Description, stamp: str) -> Iterator[Row]:
    body = description.checked.pattern.body
    words = (description.signature(name), description.docstring, description.source(name))
    yield AbstractionRow(name, *words, terms.length(body), TRACE, stamp)
    for position, use in enumerate(sorted(description.checked.uses, key=_as_example)):
        shown = (description.example(name, use.calls[0]), description.program(name, use))
        ids = (use.subject.task_id, use.subject.program_id, use.subject.task_fingerprint)
        yield AbstractionUseRow(name, *ids, position, use.saved, *shown, TRACE, stamp)


def _as_example(use: Use) -> tuple[bool, int, int]:
    """Return a use's rank as the example: a call that does something, in a short program."""
    call = use.calls[0]
    is_idle = call.result in ((), frozenset(), *call.arguments)
    return is_idle, len(use.subject.flow.helpers), terms.length(use.rewritten)
