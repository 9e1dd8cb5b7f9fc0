"""Evaluation: the hints for a stored task, judged against its own verified solution."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from dsl.task import Task
from mining.retrieval.errors import RetrievalError
from mining.retrieval.relevance import is_relevant
from mining.retrieval.retriever import Retriever
from mining.retrieval.signals import Kind, pattern_solution
from reasoner.hints import Hints

LEADS_JUDGED = 5


class Judged(NamedTuple):
    """A hint's stated probability, and whether it was relevant."""

    probability: float
    relevant: bool


@dataclass(frozen=True)
class Evaluation:
    """The first few hints of each kind for a task, and what its own solution uses."""

    hints: Hints
    judged: Mapping[Kind, Sequence[Judged]]
    chance: float
    """The share of all other sources that are relevant to it."""
    clusters: tuple[str, ...]
    functions: tuple[str, ...]


def evaluate(retriever: Retriever, task: Task, hints: Hints | None = None) -> Evaluation:
    """Return the verdicts on a stored task's hints: by default, on those with no threshold."""
    if not len(position := retriever.positions_of([task.id])):
        raise RetrievalError(f"{task.id} has no solution in the store to judge its hints by")
    hints = hints or retriever.hints(task.puzzle, threshold=0)
    index, withheld = retriever.index, retriever.withheld(task.puzzle)
    source, rarity = retriever.sources[position[0]], index.ingredients.rarity(withheld)
    (own,) = index.ingredients.unit_vectors(position, rarity)
    rows, columns, values = index.ingredients.unit_entries(np.arange(len(retriever)), rarity)
    overlaps = np.bincount(rows, values * own[columns], len(retriever))
    relevant = is_relevant(overlaps.astype(np.float64))
    names = retriever.cluster_names.without(set(withheld.tolist()))
    clusters = tuple(names.get(id, str(id)) for id in source.clusters)

    def fits(pattern: str, probability: float) -> bool:
        typical = pattern_solution(index, pattern, withheld, rarity)
        return probability == 1 or bool(is_relevant(typical @ own))

    judged = {
        Kind.SOURCE: [
            Judged(lead.probability, bool(relevant[retriever.positions_of([lead.source])[0]]))
            for lead in hints.leads[:LEADS_JUDGED]
        ],
        Kind.CLUSTER: [Judged(one.probability, one.cluster in clusters) for one in hints.tactics],
        Kind.PATTERN: [
            Judged(one.probability, fits(one.pattern, one.probability))
            for one in hints.patterns or ()
        ],
    }
    chance = float(np.delete(relevant, withheld).mean())
    return Evaluation(replace(hints, leads=()), judged, chance, clusters, source.functions)
