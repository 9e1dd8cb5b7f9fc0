"""The rows that describe clusters and themes: names, summaries, cues and what is typical."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np

from dsl.patterns.catalog import PATTERNS
from mining.clusters.key_phrases import Vocabulary
from mining.clusters.labels import key_phrase_labels, summary_of
from mining.clusters.terms import stems
from mining.clusters.usage import Usage
from mining.store import Store
from mining.store.rows.clusters import ClusterRow, Exemplar, TacticClusterRow, ThemeRow
from mining.store.rows.programs import ProgramRow, TacticRow
from mining.store.rows.retrieval import ProfileRow
from mining.store.rows.tasks import DetectionRow

Labeler: TypeAlias = Callable[[Sequence[Sequence[TacticRow]]], Sequence[str]]

LABEL = "label"
"""Who named a cluster that no user or model has named."""

EXEMPLARS = 5
IN_A_CUE = 3


@dataclass(frozen=True)
class Evidence:
    """The tactics by id, and the patterns and traits of their tasks."""

    tactics: Mapping[str, TacticRow]
    patterns: Mapping[str, Sequence[str]]
    """Those that a task's programs call, or that hold across its pairs."""
    traits: Mapping[str, Sequence[str]]

    @classmethod
    def read(cls, store: Store) -> Self:
        """Return the evidence in a store."""
        with store.snapshot():
            tactics = {tactic.id: tactic for tactic in store.read(TacticRow)}
            ids = sorted({tactic.task_id for tactic in tactics.values()})
            called = store.select(ProgramRow, "task_id", "dsl_functions", task_id=ids)
            held = store.select(DetectionRow, "task_id", "pattern", task_id=ids, survived=True)
            traits = dict(store.select(ProfileRow, "task_id", "traits", task_id=ids))
        found: dict[str, set[str]] = {id: set() for id in ids}
        for id, names in (*called, *((id, [name]) for id, name in held)):
            found[id].update(name for name in names if name in PATTERNS)
        patterns = {id: sorted(names) for id, names in found.items()}
        return cls(tactics, patterns, {id: traits.get(id, ()) for id in ids})


def describe(
    evidence: Evidence,
    places: Iterable[TacticClusterRow],
    themes: Iterable[Sequence[int]],
    labeler: Labeler = key_phrase_labels,
) -> tuple[list[ClusterRow], list[ThemeRow]]:
    """Return a row for each cluster that has tactics, and for each theme, given by its clusters."""
    inside: dict[int, list[TacticClusterRow]] = defaultdict(list)
    for place in sorted(places, key=lambda place: -place.similarity):
        if place.cluster_id is not None:
            inside[place.cluster_id].append(place)
    members = {id: [evidence.tactics[one.tactic_id] for one in inside[id]] for id in sorted(inside)}
    vocabulary = Vocabulary(evidence.tactics.values())
    functions = Usage.of([one.dsl_functions for one in evidence.tactics.values()])
    patterns, traits = Usage.of(evidence.patterns.values()), Usage.of(evidence.traits.values())

    def cue(tactics: Sequence[TacticRow]) -> str:
        own = Usage.of([evidence.traits[id] for id in {one.task_id for one in tactics}])
        return ", or ".join(_unlike(own.significant(traits))[:IN_A_CUE])

    def cluster(id: int, label: str) -> ClusterRow:
        tactics, label = members[id], " ".join(label.split()) or f"Cluster {id}"
        task_ids = tuple(dict.fromkeys(one.task_id for one in tactics))
        x, y = np.median([(place.x, place.y) for place in inside[id]], axis=0).tolist()
        return ClusterRow(
            id=id,
            name=label,
            named_by=LABEL,
            label=label,
            size=len(tactics),
            exemplars=exemplars(tactics),
            dsl_functions=Usage.of([one.dsl_functions for one in tactics]).typical(functions),
            patterns=Usage.of([evidence.patterns[id] for id in task_ids]).typical(patterns),
            task_ids=task_ids,
            x=x,
            y=y,
            summary=summary_of(tactics, vocabulary),
            use_when=cue(tactics),
        )

    kept = filter(None, (tuple(id for id in ids if id in members) for ids in themes))
    united = {ids: [one for id in ids for one in members[id]] for ids in kept}
    united = dict(sorted(united.items(), key=lambda theme: -len(theme[1])))
    names: list[str] = []
    for id, name in enumerate(labeler(list(united.values())), 1):
        names.append(name if name and name not in names else f"{name or 'Theme'} ({id})")
    return list(map(cluster, members, labeler(list(members.values())))), [
        ThemeRow(id, name, summary_of(tactics, vocabulary), cue(tactics), len(tactics), ids)
        for id, (name, (ids, tactics)) in enumerate(zip(names, united.items(), strict=True), 1)
    ]


def _unlike(traits: Iterable[str]) -> list[str]:
    """Return the traits that do not say of the output what an earlier one says of the input."""
    firsts: dict[frozenset[str], str] = {}
    for trait in traits:
        firsts.setdefault(frozenset(stems(trait) - {"input", "output"}), trait)
    return list(firsts.values())


def exemplars(members: Sequence[TacticRow], most: int = EXEMPLARS) -> tuple[Exemplar, ...]:
    """Return the first few tactics whose headings differ."""
    firsts: dict[str, Exemplar] = {}
    for one in members:
        if len(firsts) < most:
            exemplar = Exemplar(one.id, one.task_id, one.heading, one.description)
            firsts.setdefault(one.heading.casefold(), exemplar)
    return tuple(firsts.values())
