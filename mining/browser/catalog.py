"""What the page needs as it opens: every task by name, and the themes, clusters and patterns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from dsl.color import COLORS, HEX
from dsl.patterns.catalog import PATTERNS
from mining.store import Store
from mining.store.rows.clusters import ClusterRow, ExclusionRow, ThemeRow
from mining.store.rows.imports import ImportRow
from mining.store.summaries import TaskGroup, UsedAbstraction, task_groups, used_abstractions

DIGITS = 10
"""How much of a task's fingerprint a link carries."""


@dataclass(frozen=True)
class ListedCluster:
    """A cluster's row, less its tasks."""

    key: str
    """What links call it. Its id means another cluster after the next clustering."""
    id: int
    name: str
    named_by: str
    label: str
    size: int
    exemplars: Sequence[Mapping[str, str]]
    dsl_functions: Sequence[str]
    patterns: Sequence[str]
    x: float
    y: float
    summary: str
    use_when: str


@dataclass(frozen=True)
class ListedTheme:
    """A theme's row."""

    key: str
    id: int
    name: str
    summary: str
    use_when: str
    size: int
    cluster_ids: Sequence[int]


@dataclass(frozen=True)
class ListedParameter:
    """A pattern's parameter, its default spelled out."""

    name: str
    default: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class ListedPattern:
    """A pattern."""

    name: str
    title: str
    summary: str
    parameters: tuple[ListedParameter, ...]


@dataclass(frozen=True)
class Catalog:
    """All that is small, or bounded by a few words a task."""

    task_groups: Sequence[TaskGroup]
    themes: Sequence[ListedTheme]
    clusters: Sequence[ListedCluster]
    patterns: Sequence[ListedPattern]
    abstractions: Sequence[UsedAbstraction]
    exclusions: Sequence[ExclusionRow]
    import_names: Mapping[str, str]
    palette: Mapping[str, str]
    """How each color is drawn, by name, in numeric order."""
    stored_tactics: int


def read_catalog(store: Store) -> Catalog:
    """Return the catalog of a store."""
    with store.snapshot():
        themes = store.select(ThemeRow, *_columns(ListedTheme), "name")
        clusters = store.select(ClusterRow, *_columns(ListedCluster), "label")
        return Catalog(
            task_groups=task_groups(store, list(PATTERNS), DIGITS),
            themes=[ListedTheme(*row) for row in _keyed(themes)],
            clusters=[ListedCluster(*row) for row in _keyed(clusters)],
            patterns=_patterns(),
            abstractions=used_abstractions(store),
            exclusions=store.read(ExclusionRow),
            import_names=dict(store.select(ImportRow, "id", "source_name")),
            palette={color.name: HEX[color] for color in COLORS},
            stored_tactics=store.counts()["tactics"],
        )


def _columns(listed: type[ListedCluster | ListedTheme]) -> list[str]:
    return [field.name for field in fields(listed) if field.name != "key"]


def _keyed(rows: Sequence[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Return the rows, each led by a key of its own that is made of the words in its last field."""
    keyed: dict[str, list[Any]] = {}
    for *row, name in rows:
        key = words = "-".join(re.findall(r"\w+", name.casefold())) or "unnamed"
        number = 1
        while key in keyed:
            key = f"{words}-{(number := number + 1)}"
        keyed[key] = row
    return [(key, *row) for key, row in keyed.items()]


def _patterns() -> list[ListedPattern]:
    return [
        ListedPattern(
            name,
            pattern.title,
            pattern.summary,
            tuple(ListedParameter(p.name, repr(p.default), p.options) for p in pattern.parameters),
        )
        for name, pattern in PATTERNS.items()
    ]
