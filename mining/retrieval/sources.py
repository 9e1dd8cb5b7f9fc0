"""Which stored tasks give hints, and with which program and commentary."""

import sys
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from mining import origins
from mining.clusters import Exclusions
from mining.fingerprints import puzzle_fingerprint
from mining.store import Store
from mining.store.rows.clusters import TacticClusterRow
from mining.store.rows.programs import CommentaryRow, ProgramRow, TacticRow
from mining.store.rows.runs import RunRow, SolutionRow
from mining.store.rows.tasks import StageRow, TaskRow

TRUSTED = (origins.LIBRARY, origins.SEARCH, origins.TRACE)
"""The origins whose code is arcmine's own."""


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
    ancestors: tuple[str, ...]
    """The tasks whose hints went into its program."""


def read_sources(store: Store, excluded: Exclusions) -> list[Source]:
    """Return the tasks that may give hints and have a verified program, in order of id."""
    tasks = dict(store.select(TaskRow, "id", "fingerprint", gives_hints=True))
    for id in excluded.task_ids:
        tasks.pop(id, None)
    commentaries = _best_commentaries(store, excluded)
    clusters, ancestors = _clusters_by_commentary(store, excluded), _ancestors_by_program(store)

    offers: dict[str, list[tuple[tuple[object, ...], Source]]] = defaultdict(list)
    columns = (
        "id",
        "task_id",
        "fingerprint",
        "origin",
        "dsl_functions",
        "survives_palette",
        "length",
    )
    for id, task_id, stamp, origin, functions, survives, length in store.select(
        ProgramRow, *columns
    ):
        if tasks.get(task_id) != stamp or origin in excluded.origins:
            continue
        commentary, author = commentaries.get(id, (None, origins.TRACE))
        trusted = origin in TRUSTED and author in TRUSTED and id not in ancestors
        topics, debts = clusters.get(commentary, ()), ancestors.get(id, ())
        names = tuple(map(sys.intern, functions))  # So that a snapshot holds each name once.
        source = Source(task_id, stamp, id, commentary, trusted, names, topics, debts)
        offers[task_id].append(((_standing(author), not survives, length, id), source))
    return [min(offers[id], key=lambda offer: offer[0])[1] for id in sorted(offers)]


def _standing(author: str) -> int:
    """Return a commentary's place in line: the library's, any other written one, the trace's."""
    return {origins.LIBRARY: 0, origins.TRACE: 2}.get(author, 1)


def _best_commentaries(store: Store, excluded: Exclusions) -> dict[str, tuple[str, str]]:
    """Return the id and the origin of each program's best commentary."""
    rows = store.select(CommentaryRow, "program_id", "id", "origin")
    worst_first = sorted(rows, key=lambda row: -_standing(row[2]))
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


def _ancestors_by_program(store: Store) -> dict[str, tuple[str, ...]]:
    """Return whose hints led to each program that a build adopted from a `solve`.

    Only the run that found it first counts, so that solving again changes nothing.
    """
    if not (ids := [id for (id,) in store.select(StageRow, "task_id", stage="adoption")]):
        return {}
    puzzles = {row.id: puzzle_fingerprint(row.task.puzzle) for row in store.read(TaskRow, id=ids)}
    started = dict(store.select(RunRow, "id", "started"))
    columns = ("run_id", "fingerprint", "program", "hints")
    found = store.select(SolutionRow, *columns, fingerprint=list(puzzles.values()), verified=True)
    debts: dict[tuple[str, str], list[str]] = {}
    for _, puzzle, text, hints in sorted(found, key=lambda row: started.get(row[0], datetime.max)):
        debts.setdefault((puzzle, text), hints)
    programs = store.select(ProgramRow, "id", "task_id", "source", task_id=ids)
    return {
        id: tuple(sorted(hints))
        for id, task_id, text in programs
        if (hints := debts.get((puzzles[task_id], text)))
    }
