"""What the page needs as it opens: the tactics, the clusters and the patterns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from dsl.color import COLORS, HEX
from dsl.patterns.catalog import PATTERNS
from mining.browser.selection import Selection
from mining.store import Store
from mining.store.rows.clusters import ClusterRow, TacticClusterRow
from mining.store.rows.programs import ProgramRow, StepRow, TacticRow
from mining.store.rows.tasks import DetectionRow


@dataclass(frozen=True)
class ListedTactic:
    """A tactic, with all that the map and the filters go by."""

    id: str
    task_id: str
    origin: str
    heading: str
    description: str
    functions: tuple[str, ...]
    knowledge: tuple[str, ...]
    """The Core Knowledge of the steps that use it."""
    cluster: int | None
    place: tuple[float, float] | None
    """`None` until it has been clustered."""


@dataclass(frozen=True)
class ListedParameter:
    """A pattern's parameter, its default spelled out."""

    name: str
    default: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class ListedPattern:
    """A pattern and its tasks."""

    name: str
    title: str
    summary: str
    parameters: tuple[ListedParameter, ...]
    holds_in: tuple[str, ...]
    """The tasks in which it holds on every training pair, then those whose programs call it."""
    seen_in: tuple[str, ...]
    """The other tasks in which it was detected."""


@dataclass(frozen=True)
class Catalog:
    """Everything that can be searched and filtered."""

    tactics: tuple[ListedTactic, ...]
    clusters: tuple[ClusterRow, ...]
    patterns: tuple[ListedPattern, ...]
    palette: Mapping[str, str]
    """How each color is drawn, by name, in numeric order."""
    stored_tasks: int
    stored_tactics: int


def read_catalog(store: Store, selection: Selection) -> Catalog:
    """Return the catalog of the selected tasks."""
    return Catalog(
        tactics=_tactics(store, selection.listed),
        clusters=tuple(replace(row, task_ids=()) for row in store.read(ClusterRow)),
        patterns=_patterns(store, sorted({*selection.listed, *selection.in_full})),
        palette={color.name: HEX[color] for color in COLORS},
        stored_tasks=selection.stored_tasks,
        stored_tactics=selection.stored_tactics,
    )


def _tactics(store: Store, task_ids: Sequence[str]) -> tuple[ListedTactic, ...]:
    """Return the tasks' tactics: those of the largest cluster first, and its central ones first."""
    places = {row.tactic_id: row for row in store.read(TacticClusterRow, task_id=task_ids)}
    knowledge: dict[tuple[str, str], set[str]] = defaultdict(set)
    steps = store.select(
        StepRow, "commentary_id", "tactic_used", "core_knowledge", task_id=task_ids
    )
    for commentary_id, heading, tags in steps:
        knowledge[commentary_id, heading.casefold()].update(tags)

    def rank(row: TacticRow) -> tuple[float, float, str]:
        at = places.get(row.id)
        cluster, similarity = (at.cluster_id, at.similarity) if at else (None, 0)
        return cluster or float("inf"), -similarity, row.task_id

    def listed(row: TacticRow) -> ListedTactic:
        at = places.get(row.id)
        return ListedTactic(
            id=row.id,
            task_id=row.task_id,
            origin=row.origin,
            heading=row.heading,
            description=row.description,
            functions=row.dsl_functions,
            knowledge=tuple(sorted(knowledge[row.commentary_id, row.heading.casefold()])),
            cluster=at.cluster_id if at else None,
            place=(round(at.x, 4), round(at.y, 4)) if at else None,
        )

    return tuple(map(listed, sorted(store.read(TacticRow, task_id=task_ids), key=rank)))


def _patterns(store: Store, task_ids: Sequence[str]) -> tuple[ListedPattern, ...]:
    called: dict[str, set[str]] = defaultdict(set)
    holds: dict[str, set[str]] = defaultdict(set)
    seen: dict[str, set[str]] = defaultdict(set)
    for id, functions in store.select(ProgramRow, "task_id", "dsl_functions", task_id=task_ids):
        for name in functions:
            called[name].add(id)
    detections = store.select(DetectionRow, "task_id", "pattern", "survived", task_id=task_ids)
    for id, name, survived in detections:
        (holds if survived else seen)[name].add(id)
    return tuple(
        ListedPattern(
            name=name,
            title=pattern.title,
            summary=pattern.summary,
            parameters=tuple(
                ListedParameter(one.name, repr(one.default), one.options)
                for one in pattern.parameters
            ),
            holds_in=(*sorted(holds[name]), *sorted(called[name] - holds[name])),
            seen_in=tuple(sorted(seen[name] - holds[name] - called[name])),
        )
        for name, pattern in PATTERNS.items()
    )
