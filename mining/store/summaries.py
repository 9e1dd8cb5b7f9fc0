"""A store's tasks and abstractions, summed up in SQL so that a large store takes a moment."""

from collections.abc import Sequence
from dataclasses import dataclass

from dsl.programs.python import MARK
from mining.store.store import Store


@dataclass(frozen=True)
class TaskGroup:
    """Tasks that are alike in every other field."""

    corpus: str
    gives_hints: bool
    parents: Sequence[str]
    programs: int
    python_programs: int
    origins: Sequence[str]
    import_ids: Sequence[str]
    sources: Sequence[str]
    licenses: Sequence[str]
    """These four are of a task's programs and commentaries."""
    holds: Sequence[str]
    """The patterns that reproduce every training pair, or that a program calls."""
    seen: Sequence[str]
    """The other patterns that were detected."""
    ids: Sequence[str]
    digests: Sequence[str]
    """The start of each task's fingerprint."""


@dataclass(frozen=True)
class UsedAbstraction:
    """An abstraction, and the tasks whose programs it shortens, the best example first."""

    name: str
    docstring: str
    source: str
    task_ids: Sequence[str]
    saved: int


_ABSTRACTIONS = """
SELECT name, docstring, source, list(task_id ORDER BY position), sum(saved)::INTEGER
FROM abstractions
JOIN abstraction_uses ON abstraction = name
JOIN tasks ON id = task_id AND tasks.fingerprint = task_fingerprint
GROUP BY name, docstring, source, length ORDER BY length - sum(saved), name
"""

_GROUPS = """
WITH work AS (
    SELECT task_id, origin, import_id, source_name, license, source FROM programs
    UNION ALL SELECT task_id, origin, import_id, source_name, license, NULL FROM commentaries
), credits AS (
    SELECT task_id, count(source) AS programs, count_if(contains(source, $mark)) AS python,
        list_sort(list_distinct(list(origin))) AS origins,
        list_sort(list_distinct(list(nullif(import_id, '')))) AS import_ids,
        list_sort(list_distinct(list(source_name))) AS sources,
        list_sort(list_distinct(list(license))) AS licenses
    FROM work GROUP BY task_id
), findings AS (
    SELECT task_id, pattern, bool_or(survived) AS survived
    FROM (
        SELECT task_id, pattern, survived FROM detections
        UNION ALL SELECT task_id, unnest(dsl_functions), true FROM programs
    )
    WHERE pattern IN (SELECT unnest($patterns)) GROUP BY ALL
), patterns AS (
    SELECT task_id, list_sort(list(pattern) FILTER (survived)) AS holds,
        list_sort(list(pattern) FILTER (NOT survived)) AS seen
    FROM findings GROUP BY task_id
), described AS (
    SELECT corpus, gives_hints, parents, coalesce(programs, 0), coalesce(python, 0)::INTEGER,
        coalesce(origins, []), coalesce(import_ids, []), coalesce(sources, []),
        coalesce(licenses, []), coalesce(holds, []), coalesce(seen, []),
        id, left(fingerprint, $digits) AS digest
    FROM tasks
    LEFT JOIN credits ON credits.task_id = id
    LEFT JOIN patterns ON patterns.task_id = id
)
SELECT * EXCLUDE (id, digest), list(id ORDER BY id) AS ids, list(digest ORDER BY id)
FROM described GROUP BY ALL ORDER BY ids[1]
"""


def task_groups(store: Store, patterns: Sequence[str], digits: int) -> list[TaskGroup]:
    """Return every task in its group, given the patterns' names and the length of a digest."""
    with store.reading() as db:
        rows = db.execute(_GROUPS, {"mark": MARK, "patterns": patterns, "digits": digits})
        return [TaskGroup(*row) for row in rows.fetchall()]


def used_abstractions(store: Store) -> list[UsedAbstraction]:
    """Return the abstractions by what they save beyond their own length, in unchanged tasks."""
    return [UsedAbstraction(*row) for row in store.sql(_ABSTRACTIONS)]
