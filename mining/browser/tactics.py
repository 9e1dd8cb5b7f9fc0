"""The tactics and the tasks' descriptions, which are loaded for the map and for a search."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mining.store import Store
from mining.store.rows.clusters import TacticClusterRow
from mining.store.rows.programs import CommentaryRow, StepRow, TacticRow


@dataclass(frozen=True)
class ListedTactic:
    """A tactic, with all that the map, the search and the filters go by."""

    id: str
    task_id: str
    origin: str
    import_id: str
    heading: str
    description: str
    use_when: str
    dsl_functions: Sequence[str]
    knowledge: Sequence[str]
    """Its own Core Knowledge, and that of the steps that use it."""
    cluster: int | None
    place: tuple[float, float] | None
    """`None` until it has been clustered."""


@dataclass(frozen=True)
class Prose:
    """What is said of some tasks."""

    tactics: Sequence[ListedTactic]
    """Those of the largest cluster first, and its central ones first."""
    descriptions: Mapping[str, str]
    """Of each task's rule, or else of its outputs."""


def read_prose(store: Store, task_ids: Sequence[str]) -> Prose:
    """Return the tactics and descriptions of some tasks."""
    said = ("id", "task_id", "import_id", "description", "output_description")
    using = ("commentary_id", "tactic_used", "core_knowledge")
    with store.snapshot():
        commentaries = store.select(CommentaryRow, *said, task_id=task_ids)
        steps = store.select(StepRow, *using, task_id=task_ids)
        places = {row.tactic_id: row for row in store.read(TacticClusterRow, task_id=task_ids)}
        tactics = store.read(TacticRow, task_id=task_ids)

    imports, descriptions = {}, defaultdict[str, str](str)
    for id, task_id, import_id, rule, outputs in commentaries:
        imports[id] = import_id
        descriptions[task_id] = max(descriptions[task_id], rule or outputs, key=len)
    knowledge: dict[tuple[str, str], set[str]] = defaultdict(set)
    for commentary_id, heading, tags in steps:
        knowledge[commentary_id, heading.casefold()].update(tags)

    def rank(row: TacticRow) -> tuple[float, float, str]:
        at = places.get(row.id)
        cluster, similarity = (at.cluster_id, at.similarity) if at else (None, 0)
        return cluster or float("inf"), -similarity, row.task_id

    def listed(row: TacticRow) -> ListedTactic:
        at, tags = places.get(row.id), knowledge[row.commentary_id, row.heading.casefold()]
        return ListedTactic(
            id=row.id,
            task_id=row.task_id,
            origin=row.origin,
            import_id=imports.get(row.commentary_id, ""),
            heading=row.heading,
            description=row.description,
            use_when=row.use_when,
            dsl_functions=row.dsl_functions,
            knowledge=sorted({*row.core_knowledge, *tags}),
            cluster=at.cluster_id if at else None,
            place=(round(at.x, 4), round(at.y, 4)) if at else None,
        )

    return Prose([listed(row) for row in sorted(tactics, key=rank)], descriptions)
