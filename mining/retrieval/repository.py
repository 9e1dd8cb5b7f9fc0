"""The texts behind hints: read from a store as they are wanted, or cached for use without one."""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from pydantic import TypeAdapter

from dsl.task import Pair
from mining.common import origins
from mining.common.origins import Credit
from mining.common.sequences import batches
from mining.retrieval.features import by_size
from mining.retrieval.profiles import BATCH, stamp_of
from mining.retrieval.sources import Solution, Source
from mining.store import Store
from mining.store.rows.clusters import TacticClusterRow
from mining.store.rows.programs import ChunkRow, CommentaryRow, ProgramRow, StepRow, TacticRow
from mining.store.rows.retrieval import ChunkGroupRow, ProfileRow
from mining.store.rows.tasks import TaskRow
from reasoner.hints import Chunk, Tactic


@dataclass(frozen=True)
class Advice:
    """A tactic, and the cluster it lies in."""

    id: str
    cluster: int | None
    tactic: Tactic


@dataclass(frozen=True)
class ChunkCall:
    """A chunk, and how to apply it to a grid if that is all it needs."""

    chunk: Chunk
    call: str | None


@dataclass(frozen=True)
class Explanation:
    """What one commentary says."""

    program_id: str
    is_derived: bool
    """Whether it was made from a trace, and not written."""
    credit: str
    refactored_code: str
    advice: tuple[Advice, ...]
    steps: tuple[str, ...]
    chunks: tuple[ChunkCall, ...]


@dataclass(frozen=True)
class SolutionRecord:
    """A program, and any four-part commentary on it."""

    id: str
    program: str
    credit: str
    explanation: Explanation | None


@dataclass(frozen=True)
class HintRecord:
    """All that one stored task can teach."""

    example: Pair
    solutions: tuple[SolutionRecord, ...]
    prose: tuple[Explanation, ...] = ()


class HintRepository(Protocol):
    """The records of some sources, by position."""

    def fetch(self, positions: Sequence[int]) -> list[HintRecord]:
        """Return the records at these positions."""


@dataclass(frozen=True)
class StoredRecords:
    """Hint records that stay in the store until they are wanted."""

    store: Store
    sources: Sequence[Source]
    excluded_tactics: Collection[str]

    def fetch(self, positions: Sequence[int]) -> list[HintRecord]:
        if not (sources := [self.sources[at] for at in positions]):
            return []
        program_ids = [one.program_id for source in sources for one in source.solutions]
        with self.store.snapshot():
            programs = {row.id: row for row in self.store.read(ProgramRow, id=program_ids)}
            examples = self._examples(sources)
            said = self._explanations([id for source in sources for id in source.commentary_ids])

        def record(solution: Solution) -> SolutionRecord:
            row = programs[solution.program_id]
            explanation = said.get(solution.commentary_id or "")
            return SolutionRecord(row.id, row.source, row.credit_line, explanation)

        return [
            HintRecord(
                examples[source.task_id],
                tuple(map(record, source.solutions)),
                tuple(said[id] for id in source.prose_ids),
            )
            for source in sources
        ]

    def _explanations(self, ids: Sequence[str]) -> dict[str, Explanation]:
        advice, steps, chunks = self._advice(ids), self._steps(ids), self._chunks(ids)
        columns = (
            "id",
            "program_id",
            "origin",
            "refactored_code",
            "source_name",
            "license",
            "written_by",
        )
        return {
            id: Explanation(
                program_id,
                origin == origins.TRACE,
                Credit(source_name=name, license=license, written_by=author).credit_line,
                code,
                tuple(advice[id]),
                tuple(steps[id]),
                tuple(chunks[id]),
            )
            for id, program_id, origin, code, name, license, author in self.store.select(
                CommentaryRow, *columns, id=ids
            )
        }

    def _examples(self, sources: Sequence[Source]) -> dict[str, Pair]:
        stamps = {source.task_id: stamp_of(source.fingerprint) for source in sources}
        rows = self.store.select(ProfileRow, "task_id", "fingerprint", "example", task_id=stamps)
        found = {id: _PAIR.validate_python(pair) for id, stamp, pair in rows if stamp == stamps[id]}
        if missing := stamps.keys() - found:
            found |= {row.id: by_size(row.train)[0] for row in self.store.read(TaskRow, id=missing)}
        return found

    def _advice(self, ids: Sequence[str]) -> dict[str, list[Advice]]:
        rows = self.store.read(TacticRow, commentary_id=ids)
        tactics = [row.id for row in rows]
        clusters = dict(
            self.store.select(TacticClusterRow, "tactic_id", "cluster_id", tactic_id=tactics)
        )
        found: dict[str, list[Advice]] = defaultdict(list)
        for row in rows:
            if row.id not in self.excluded_tactics:
                found[row.commentary_id].append(Advice(row.id, clusters.get(row.id), row.tactic))
        return found

    def _steps(self, ids: Sequence[str]) -> dict[str, list[str]]:
        found = defaultdict(list)
        for commentary, text in self.store.select(
            StepRow, "commentary_id", "text", commentary_id=ids
        ):
            found[commentary].append(text)
        return found

    def _chunks(self, ids: Sequence[str]) -> dict[str, list[ChunkCall]]:
        columns = ("id", "commentary_id", "name", "source", "goal")
        rows = self.store.select(ChunkRow, *columns, commentary_id=ids)
        chunks = [row[0] for row in rows]
        calls = dict(self.store.select(ChunkGroupRow, "chunk_id", "call", chunk_id=chunks))
        found = defaultdict(list)
        for id, commentary, name, source, goal in rows:
            # A chunk may have been rewritten since it was grouped.
            call = calls[id] if (calls.get(id) or "").startswith(f"{name}(") else None
            found[commentary].append(ChunkCall(Chunk(name, source, goal), call))
        return found


class RecentRecords:
    """Another repository, with the records that were fetched last kept at hand."""

    KEPT = 1_000

    def __init__(self, repository: HintRepository) -> None:
        self._repository = repository
        self._recent: dict[int, HintRecord] = {}

    def fetch(self, positions: Sequence[int]) -> list[HintRecord]:
        records = self._recent  # It is replaced and never changed, so threads may share it.
        if missing := [at for at in dict.fromkeys(positions) if at not in records]:
            records = records | dict(zip(missing, self._repository.fetch(missing), strict=True))
            self._recent = dict(list(records.items())[-self.KEPT :])
        return [records[at] for at in positions]

    def __reduce__(self) -> tuple[type, tuple[HintRepository]]:
        return type(self), (self._repository,)


class CachedRecords:
    """Hint records in memory, as compressed JSON in one array, which workers can share."""

    def __init__(self, repository: HintRepository | None = None, count: int = 0) -> None:
        packed, starts, digest = bytearray(), [0], hashlib.sha256()
        for positions in batches(range(count), BATCH):
            for record in repository.fetch(positions) if repository else ():
                digest.update(text := _RECORD.dump_json(record))
                packed += zlib.compress(text, level=1)
                starts.append(len(packed))
        self._packed, self._starts = np.frombuffer(packed, np.uint8), np.array(starts)
        self.digest = digest.hexdigest()

    def fetch(self, positions: Sequence[int]) -> list[HintRecord]:
        parts = (self._packed[self._starts[at] : self._starts[at + 1]] for at in positions)
        return [_RECORD.validate_json(zlib.decompress(part.data)) for part in parts]


_PAIR = TypeAdapter(Pair)
_RECORD = TypeAdapter(HintRecord)
