"""Which stored tasks give hints, and with which programs and commentary."""

import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from more_itertools import interleave_longest

from mining.clusters import Exclusions
from mining.common import origins
from mining.common.sequences import grouped
from mining.retrieval.decontamination import CopyFinder
from mining.retrieval.profiles import stored_marks
from mining.store import Store
from mining.store.rows.clusters import TacticClusterRow
from mining.store.rows.programs import CommentaryRow, ProgramRow, TacticRow
from mining.store.rows.tasks import TaskRow

MAX_PROGRAMS = 4
MAX_PROSE = 8
"""How many of a task's programs, and of the texts on it, are on offer."""


@dataclass(frozen=True, slots=True)
class Solution:
    """A program, and the best of the four-part commentaries on it."""

    program_id: str
    commentary_id: str | None


@dataclass(frozen=True, slots=True)
class Source:
    """A task that gives hints, and what ranking needs to know of its solutions."""

    task_id: str
    fingerprint: str
    solutions: tuple[Solution, ...]
    """The preferred first. A task that is only described has none."""
    prose_ids: tuple[str, ...]
    """The commentaries that are an author's words alone."""
    functions: tuple[str, ...]
    clusters: tuple[int, ...]

    @property
    def program_ids(self) -> tuple[str, ...]:
        """The programs that it offers."""
        return tuple(one.program_id for one in self.solutions)

    @property
    def commentary_ids(self) -> tuple[str, ...]:
        """All the commentaries whose words a hint may show."""
        return (*filter(None, (one.commentary_id for one in self.solutions)), *self.prose_ids)


class _Program(NamedTuple):
    id: str
    task_id: str
    origin: str
    import_id: str
    fingerprint: str
    length: int
    dsl_functions: list[str]
    survives_palette: bool
    generalization: float | None


class _Commentary(NamedTuple):
    id: str
    task_id: str
    origin: str
    import_id: str
    fingerprint: str
    program_id: str
    flags: list[str]


_Work = TypeVar("_Work", _Program, _Commentary)


def read_sources(
    store: Store, excluded: Exclusions, among: Collection[str] | None = None
) -> list[Source]:
    """Return the tasks that may give hints and have a program or prose, in order of id."""
    ids, own = ({}, {}) if among is None else ({"id": among}, {"task_id": among})
    tasks = dict(store.select(TaskRow, "id", "fingerprint", gives_hints=True, **ids))
    for id in (*excluded.task_ids, *_copies_of_held_out(store, tasks)):
        tasks.pop(id, None)

    def offered(rows: Iterable[_Work]) -> defaultdict[object, list[_Work]]:
        current = (row for row in rows if tasks.get(row.task_id) == row.fingerprint)
        return grouped(
            "task_id", (row for row in current if excluded.allows(row.origin, row.import_id))
        )

    programs = offered(map(_Program._make, store.select(ProgramRow, *_Program._fields, **own)))
    commentaries = offered(
        map(_Commentary._make, store.select(CommentaryRow, *_Commentary._fields, **own))
    )
    prose = {id for (id,) in store.select(CommentaryRow, "id", commented_code="", **own)}
    clusters = _clusters_by_commentary(store, excluded, own)

    def source(task_id: str) -> Source:
        texts = [one for one in commentaries[task_id] if one.id in prose]
        explained = (one for one in commentaries[task_id] if one.id not in prose)
        best = {one.program_id: one for one in sorted(explained, key=_preference, reverse=True)}
        described = {one.program_id for one in texts}

        def rank(program: _Program) -> tuple[object, ...]:
            said = (_preference(best.get(program.id)), program.id not in described)
            return (
                -(program.generalization or 0),
                *said,
                not program.survives_palette,
                program.length,
            )

        chosen = _from_every_source(sorted(programs[task_id], key=rank))[:MAX_PROGRAMS]
        on_offer = {"", *(program.id for program in chosen)}
        texts = sorted(texts, key=lambda one: (one.program_id not in on_offer, len(one.flags)))
        solutions = tuple(
            Solution(one.id, best[one.id].id if one.id in best else None) for one in chosen
        )
        prose_ids = tuple(one.id for one in _from_every_source(texts)[:MAX_PROSE])
        names = next((one.dsl_functions for one in chosen if one.dsl_functions), ())
        # Interned, so that a snapshot holds each name once.
        made = Source(
            task_id, tasks[task_id], solutions, prose_ids, tuple(map(sys.intern, names)), ()
        )
        voted = {cluster for id in made.commentary_ids for cluster in clusters.get(id, ())}
        return replace(made, clusters=tuple(sorted(voted)))

    sources = (source(id) for id in sorted(tasks) if programs[id] or commentaries[id])
    return [one for one in sources if one.solutions or one.prose_ids]


def _from_every_source(ranked: Sequence[_Work]) -> list[_Work]:
    """Return the best of each origin and import, then the second best of each, and so on."""
    groups = defaultdict(list)
    for one in ranked:
        groups[one.origin, one.import_id].append(one)
    return list(interleave_longest(*groups.values()))


def _copies_of_held_out(store: Store, tasks: Mapping[str, str]) -> list[str]:
    """Return which of some tasks are evaluation tasks under other ids."""
    held_out = dict(store.select(TaskRow, "id", "fingerprint", gives_hints=False))
    if not held_out:
        return []
    finder = CopyFinder(list(stored_marks(store, held_out).values()))
    return [id for id, marks in stored_marks(store, tasks).items() if finder.sharing_pairs(marks)]


def _preference(commentary: _Commentary | None) -> int:
    """Return a commentary's place in line: the library's, any other written one, the trace's."""
    return {origins.LIBRARY: 0, origins.TRACE: 2}.get(commentary.origin, 1) if commentary else 3


def _clusters_by_commentary(
    store: Store, excluded: Exclusions, where: Mapping[str, object]
) -> Mapping[str | None, tuple[int, ...]]:
    cluster_of = dict(store.select(TacticClusterRow, "tactic_id", "cluster_id", **where))
    for id in excluded.tactic_ids:
        cluster_of.pop(id, None)
    found: dict[str | None, set[int]] = defaultdict(set)
    for id, commentary in store.select(TacticRow, "id", "commentary_id", **where):
        if (cluster := cluster_of.get(id)) is not None:
            found[commentary].add(cluster)
    return {commentary: tuple(sorted(ids)) for commentary, ids in found.items()}
