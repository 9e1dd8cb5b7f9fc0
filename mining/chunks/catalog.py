"""The merged chunks, ranked by how many tasks they serve."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from dsl.programs.environment import predefined
from mining.chunks.updating import update_chunks
from mining.common.defaults import DEFAULT_DB
from mining.common.progress import SILENT, Progress
from mining.common.sequences import limited
from mining.store import StoreLike, open_store
from mining.store.rows.programs import ChunkRow
from mining.store.rows.retrieval import ChunkGroupRow


@dataclass(frozen=True)
class ChunkGroup:
    """Chunks that behave alike, and the one that stands for them."""

    name: str
    """What a program calls it. No other group, and nothing in the DSL, has this name."""
    goal: str
    source: str
    defined_as: str
    """Its name in `source`."""
    parameter_types: tuple[str, ...]
    result_type: str
    origin: str
    task_ids: tuple[str, ...]
    """The tasks that it serves."""
    chunk_ids: tuple[str, ...]
    aliases: tuple[str, ...]
    """The other names that its chunks go by."""


def merged_chunks(
    *, db: StoreLike = DEFAULT_DB, limit: int | None = None, progress: Progress = SILENT
) -> tuple[ChunkGroup, ...]:
    """Return the merged chunks, those that serve most tasks first, merging any new ones."""
    store = open_store(db)
    update_chunks(store, progress)
    with store.snapshot():
        rows = {row.id: row for row in store.read(ChunkRow)}
        places = {row.chunk_id: row for row in store.read(ChunkGroupRow, chunk_id=list(rows))}
    members = defaultdict(list)
    for place in places.values():
        members[place.group_id].append(rows[place.chunk_id])
    ranked = sorted(members, key=lambda id: (-len(_tasks(members[id])), rows[id].name, id))
    names = _unique([rows[id].name for id in ranked])
    return tuple(
        _group(name, rows[id], places[id], members[id])
        for name, id in zip(limited(names, limit), ranked, strict=False)
    )


def _group(
    name: str, leader: ChunkRow, place: ChunkGroupRow, members: list[ChunkRow]
) -> ChunkGroup:
    return ChunkGroup(
        name=name,
        goal=leader.goal,
        source=leader.source,
        defined_as=leader.name,
        parameter_types=place.parameter_types,
        result_type=place.result_type,
        origin=leader.origin,
        task_ids=_tasks(members),
        chunk_ids=tuple(row.id for row in members),
        aliases=tuple(sorted({row.name for row in members} - {leader.name})),
    )


def _tasks(rows: Sequence[ChunkRow]) -> tuple[str, ...]:
    return tuple(sorted({row.task_id for row in rows}))


def _unique(names: Sequence[str]) -> list[str]:
    """Return the names, with a number after any that is spoken for."""
    reserved, given = set(names), set(predefined())
    numbers: Counter[str] = Counter()
    unique = []
    for name in names:
        candidate = name
        while candidate in given or (candidate != name and candidate in reserved):
            numbers[name] += 1
            candidate = f"{name}_{numbers[name] + 1}"
        given.add(candidate)
        unique.append(candidate)
    return unique
