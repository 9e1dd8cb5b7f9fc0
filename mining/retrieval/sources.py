"""Which stored tasks give hints, and with which program and commentary."""

import sys
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from mining.clusters import Exclusions
from mining.common import origins
from mining.retrieval.decontamination import CopyFinder
from mining.retrieval.profiles import stored_marks
from mining.store import Store
from mining.store.rows.clusters import TacticClusterRow
from mining.store.rows.programs import CommentaryRow, ProgramRow, TacticRow
from mining.store.rows.tasks import TaskRow


@dataclass(frozen=True, slots=True)
class Source:
    """A task that gives hints, and what ranking needs to know of its solution."""

    task_id: str
    fingerprint: str
    program_id: str
    commentary_id: str | None
    trusted: bool
    functions: tuple[str, ...]
    clusters: tuple[int, ...]


def read_sources(store: Store, excluded: Exclusions) -> list[Source]:
    """Return the tasks that may give hints and have a verified program, in order of id."""
    tasks = dict(store.select(TaskRow, "id", "fingerprint", gives_hints=True))
    for id in (*excluded.task_ids, *_copies_of_held_out(store, tasks)):
        tasks.pop(id, None)
    commentaries = _best_commentaries(store, excluded)
    clusters = _clusters_by_commentary(store, excluded)

    offers: dict[str, list[tuple[tuple[object, ...], Source]]] = defaultdict(list)
    for row in store.read(ProgramRow):
        if tasks.get(row.task_id) != row.fingerprint or row.origin in excluded.origins:
            continue
        commentary, author = commentaries.get(row.id, (None, origins.TRACE))
        source = Source(
            task_id=row.task_id,
            fingerprint=row.fingerprint,
            program_id=row.id,
            commentary_id=commentary,
            trusted=origins.is_own_code(row.origin, author, row.hints),
            # Interned, so that a snapshot holds each name once.
            functions=tuple(map(sys.intern, row.dsl_functions)),
            clusters=clusters.get(commentary, ()),
        )
        rank = (_preference(author), not row.survives_palette, row.length, row.id)
        offers[row.task_id].append((rank, source))
    return [min(offers[id], key=lambda offer: offer[0])[1] for id in sorted(offers)]


def _copies_of_held_out(store: Store, tasks: Mapping[str, str]) -> list[str]:
    """Return which of some tasks are evaluation tasks under other ids."""
    held_out = dict(store.select(TaskRow, "id", "fingerprint", gives_hints=False))
    if not held_out:
        return []
    finder = CopyFinder(list(stored_marks(store, held_out).values()))
    return [id for id, marks in stored_marks(store, tasks).items() if finder.sharing_pairs(marks)]


def _preference(author: str) -> int:
    """Return a commentary's place in line: the library's, any other written one, the trace's."""
    return {origins.LIBRARY: 0, origins.TRACE: 2}.get(author, 1)


def _best_commentaries(store: Store, excluded: Exclusions) -> dict[str, tuple[str, str]]:
    """Return the id and the origin of each program's best commentary."""
    rows = store.select(CommentaryRow, "program_id", "id", "origin")
    worst_first = sorted(rows, key=lambda row: -_preference(row[2]))
    return {program: (id, by) for program, id, by in worst_first if by not in excluded.origins}


def _clusters_by_commentary(
    store: Store, excluded: Exclusions
) -> Mapping[str | None, tuple[int, ...]]:
    cluster_of = dict(store.select(TacticClusterRow, "tactic_id", "cluster_id"))
    for id in excluded.tactic_ids:
        cluster_of.pop(id, None)
    found: dict[str | None, set[int]] = defaultdict(set)
    for id, commentary in store.select(TacticRow, "id", "commentary_id"):
        if (cluster := cluster_of.get(id)) is not None:
            found[commentary].add(cluster)
    return {commentary: tuple(sorted(ids)) for commentary, ids in found.items()}
