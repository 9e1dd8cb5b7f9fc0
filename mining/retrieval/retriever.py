"""The retriever: a store's hint sources, and the hints that they give a puzzle."""

import hashlib
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from dsl.task import Puzzle
from mining.clusters import exclusions
from mining.common.fingerprints import fingerprint, puzzle_fingerprint
from mining.retrieval.abstractions import AbstractionIndex, programs_of
from mining.retrieval.assembly import leads_of, vote
from mining.retrieval.cluster_names import ClusterNames
from mining.retrieval.features import ORDINARY_CELLS, cell_count, features_of, measured_pairs
from mining.retrieval.lineage import Lineage
from mining.retrieval.packing import packed
from mining.retrieval.profiles import PROFILE_VERSION, Profiles
from mining.retrieval.ranking import Cue, ScoredSource, at_random, by_similarity, by_trial
from mining.retrieval.repository import CachedRecords, HintRepository, StoredRecords
from mining.retrieval.similarity import POOL, FeatureIndex, Positions
from mining.retrieval.sources import Source, read_sources
from mining.retrieval.usage import Derivations
from mining.store import Store
from reasoner.detection import detect
from reasoner.effort import Budget
from reasoner.hints import Hints

RANKING_VERSION = 3
"""Raise this when the same store would give other hints, and `solve` will not resume old runs."""

DEFAULT_HINTS = 3
DEFAULT_TOKENS = 6_000
LEADS = 100

DETECTION_WORK = 40_000
TRIAL_WORK = 40_000
"""The allowances for detecting patterns and for trying stored code, in the units of `Budget`."""

FIXED_WORK = 12_000
CELL_WORK = 4
"""What the rest of retrieval is reckoned to take, besides a unit for each source."""


@dataclass(frozen=True, eq=False)
class Retriever:
    """The tasks of a store that give hints. Inside, each is known by its position."""

    sources: Sequence[Source]
    profiles: Profiles
    lineage: Lineage
    repository: HintRepository
    cluster_names: ClusterNames
    derivations: Derivations
    excluded_tactics: frozenset[str] = frozenset()
    abstractions: AbstractionIndex = field(default_factory=AbstractionIndex)
    state: str | None = None
    """A digest of all that a snapshot could return, or `None` if it is empty."""

    @classmethod
    def load(cls, store: Store | None) -> Self:
        """Return a snapshot of the store, which can be pickled and never reads the store again."""
        if store is None:
            return cls(
                (),
                Profiles.read(None, {}),
                Lineage.read(None, ()),
                CachedRecords(),
                ClusterNames({}),
                Derivations({}),
            )
        with store.snapshot():
            live = cls.over(store)
            repository = CachedRecords(live.repository, len(live))
        features = hashlib.sha256(live.profiles.features.tobytes()).hexdigest()
        versions = (PROFILE_VERSION, RANKING_VERSION)
        known = (
            live.sources,
            live.lineage.heirs,
            live.cluster_names,
            live.derivations,
            live.abstractions,
        )
        state = fingerprint(versions, *known, features, repository.digest)
        return replace(live, repository=repository, state=state if len(live) else None)

    @classmethod
    def over(cls, store: Store) -> Self:
        """Return a retriever that reads texts as it needs them: quicker for a single task."""
        with store.snapshot():
            excluded = exclusions(store)
            sources = read_sources(store, excluded)
            profiles = Profiles.read(store, {one.task_id: one.fingerprint for one in sources})
            lineage = Lineage.read(store, profiles.ids)
            unwanted = frozenset(excluded.tactic_ids)
            names = ClusterNames.read(store, sources, unwanted)
            abstractions = AbstractionIndex.read(store, programs_of(sources))
            derivations = Derivations.read(store, sources)
        repository = StoredRecords(store, sources, unwanted)
        return cls(
            sources, profiles, lineage, repository, names, derivations, unwanted, abstractions
        )

    def __len__(self) -> int:
        return len(self.sources)

    def hints(
        self,
        puzzle: Puzzle,
        *,
        k: int = DEFAULT_HINTS,
        tokens: int = DEFAULT_TOKENS,
        cues: Sequence[Cue] = (),
    ) -> Hints:
        """Return up to `k` hints that fit in `tokens`, and the leads for a search."""
        withheld = self.withheld(puzzle)
        if len(withheld) == len(self):
            return Hints(withheld=len(withheld))
        seeing, trying = Budget(DETECTION_WORK), Budget(TRIAL_WORK)
        # On a huge grid a single operator would overrun the allowance many times over.
        ordinary = all(cell_count(pair) <= ORDINARY_CELLS for pair in puzzle.train)
        features = features_of(puzzle, detect(puzzle, seeing) if ordinary else ())
        pairs = measured_pairs(puzzle)
        strongest = sorted(cues, key=lambda cue: -cue.strength)[:POOL]
        wanted = self._positions_of(cue.task_id for cue in strongest)
        near = self._index.around(features, withheld, wanted.tolist())
        ranked = by_similarity(near, self.sources, cues)
        ranked = by_trial(ranked, self.repository, pairs, trying)
        measuring = CELL_WORK * sum(map(cell_count, pairs))
        work = FIXED_WORK + measuring + len(self) - len(withheld) + seeing.spent + trying.spent
        return replace(self._assembled(ranked, withheld, k, tokens), work=work)

    def random_hints(self, puzzle: Puzzle, seed: int) -> Hints:
        """Return as much as `hints` would, from sources drawn blindly: the control for it."""
        withheld = self.withheld(puzzle)
        rng = random.Random(fingerprint(puzzle_fingerprint(puzzle), seed))
        ranked = at_random(np.delete(np.arange(len(self)), withheld).tolist(), rng)
        return self._assembled(ranked, withheld, DEFAULT_HINTS, DEFAULT_TOKENS)

    def withheld(self, puzzle: Puzzle) -> Positions:
        """Return the sources that are copies of the puzzle, or owe their program to one."""
        copies = (self.profiles.ids[at] for at in self.profiles.copies.copies_of(puzzle))
        return self._positions_of(self.lineage.tainted(puzzle, copies))

    @cached_property
    def _index(self) -> FeatureIndex:
        return FeatureIndex(self.profiles.features)

    @cached_property
    def _positions(self) -> Mapping[str, int]:
        return {source.task_id: position for position, source in enumerate(self.sources)}

    def _positions_of(self, task_ids: Iterable[str]) -> Positions:
        """Return where those of some tasks that are sources stand, in order."""
        found = {self._positions[id] for id in task_ids if id in self._positions}
        return np.array(sorted(found), np.intp)

    def _assembled(
        self, ranked: Sequence[ScoredSource], withheld: Positions, k: int, tokens: int
    ) -> Hints:
        names = self.cluster_names.without(set(withheld.tolist()))
        sources = [self.sources[scored.position] for scored in ranked]
        clusters = vote(ranked, (source.clusters for source in sources))
        records = self.repository.fetch([scored.position for scored in ranked[: max(k, LEADS)]])
        leads = tuple(leads_of(zip(ranked, sources, records, strict=False), clusters))
        abstractions, productions = self.abstractions.likeliest(
            ranked,
            [source.task_id for source in sources],
            withheld={self.sources[position].task_id for position in withheld},
        )
        return Hints(
            items=packed(leads, k, tokens),
            withheld=len(withheld),
            leads=leads,
            functions=tuple(vote(ranked, (source.functions for source in sources))),
            clusters=tuple(names[id] for id in clusters),
            usage=self.derivations.usage(ranked, withheld.tolist()),
            abstractions=abstractions,
            productions=productions,
        )
