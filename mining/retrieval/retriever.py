"""The retriever: a store's hint sources, and the hints that they give a puzzle."""

import hashlib
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, takewhile, tee
from typing import Self

import numpy as np

from dsl.task import Puzzle
from mining.clusters import exclusions
from mining.common.fingerprints import fingerprint, puzzle_fingerprint
from mining.common.lazy_list import LazyList
from mining.retrieval.abstractions import AbstractionIndex, programs_of
from mining.retrieval.assembly import leads_of, tactic_hints, vote
from mining.retrieval.cluster_names import ClusterNames
from mining.retrieval.features import ORDINARY_CELLS, cell_count, features_of, measured_pairs
from mining.retrieval.index_cache import cached_index
from mining.retrieval.lineage import Lineage
from mining.retrieval.packing import packed, packed_with_tactics
from mining.retrieval.profiles import PROFILE_VERSION, Profiles
from mining.retrieval.ranking import (
    ScoredCluster,
    ScoredSource,
    WordMatch,
    at_random,
    by_trial,
    rank_clusters,
    rank_patterns,
    rank_sources,
)
from mining.retrieval.relevance import ingredients_of
from mining.retrieval.repository import CachedRecords, HintRepository, RecentRecords, StoredRecords
from mining.retrieval.signals import Index, Signals
from mining.retrieval.similarity import POOL, FeatureIndex, Positions
from mining.retrieval.sources import Source, read_sources
from mining.retrieval.tactic_index import TacticIndex
from mining.retrieval.usage import Derivations
from mining.retrieval.weights import Calibration, Weights
from mining.store import Store
from reasoner.analysis import sampled
from reasoner.detection import detect
from reasoner.effort import Budget
from reasoner.hints import Hint, Hints, TacticHint, probability_of

RANKING_VERSION = 5
"""Raise this when the same store would give other hints, and `solve` will not resume old runs."""

DEFAULT_HINTS = 3
DEFAULT_TOKENS = 6_000
DEFAULT_THRESHOLD = 0.3
LEADS = 100
TACTICS = THEMES = 5

DETECTION_WORK = 40_000
TRIAL_WORK = 40_000
"""The allowances for detecting patterns and for trying stored code, in the units of `Budget`."""

FIXED_WORK = 20_000
CELL_WORK = 4
"""What the rest of retrieval is reckoned to take, besides a unit for each source."""


@dataclass(frozen=True, eq=False)
class Retriever:
    """The tasks of a store that give hints. Inside, each is known by its position."""

    sources: Sequence[Source]
    profiles: Profiles
    lineage: Lineage
    index: Index
    """The sources, ready to be compared with a puzzle."""
    cluster_names: ClusterNames
    derivations: Derivations
    excluded_tactics: frozenset[str] = frozenset()
    abstractions: AbstractionIndex = field(default_factory=AbstractionIndex)
    repository: HintRepository = field(default_factory=CachedRecords)
    calibration: Calibration = field(default_factory=Calibration)
    state: str | None = None
    """A digest of all that a snapshot could return, or `None` if it is empty."""

    @classmethod
    def load(cls, store: Store | None) -> Self:
        """Return a snapshot of the store, which can be pickled and never reads the store again."""
        if store is None:
            profiles, tactics = Profiles.read(None, {}), TacticIndex.read(None, (), ())
            index = Index(FeatureIndex(profiles.features), ingredients_of(()), tactics)
            return cls((), profiles, Lineage.read(None, ()), index, ClusterNames(), Derivations({}))
        with store.snapshot():
            live = cls.over(store)
            repository = CachedRecords(live.repository, len(live))
        features = hashlib.sha256(live.profiles.features.tobytes()).hexdigest()
        versions = (PROFILE_VERSION, RANKING_VERSION)
        known = (
            live.sources,
            live.lineage.heirs,
            live.cluster_names,
            live.calibration,
            live.derivations,
            live.abstractions,
        )
        state = fingerprint(versions, *known, features, repository.digest)
        return replace(
            live, repository=RecentRecords(repository), state=state if len(live) else None
        )

    @classmethod
    def over(cls, store: Store) -> Self:
        """Return a retriever that reads texts as it needs them: quicker for a single task."""
        with store.snapshot():
            indexed, calibration = cached_index(store, cls._indexed), Calibration.read(store)
        records = StoredRecords(store, indexed.sources, indexed.excluded_tactics)
        return replace(indexed, repository=RecentRecords(records), calibration=calibration)

    @classmethod
    def _indexed(cls, store: Store) -> Self:
        """Return all but the texts and the weights. It may read only `index_cache.INPUTS`."""
        excluded = exclusions(store)
        sources = read_sources(store, excluded)
        profiles = Profiles.read(store, {one.task_id: one.fingerprint for one in sources})
        unwanted = frozenset(excluded.tactic_ids)
        tactics = TacticIndex.read(store, sources, unwanted)
        lineage = Lineage.read(store, profiles.ids)
        # Tasks generated for one rule would otherwise fill every place among the neighbors.
        rules = (
            (*lineage.parents.get(one.task_id, [one.task_id]), one.functions) for one in sources
        )
        return cls(
            LazyList(sources),
            profiles,
            lineage,
            Index(FeatureIndex(profiles.features, rules), ingredients_of(sources), tactics),
            ClusterNames.read(store, sources, unwanted),
            Derivations.read(store, sources),
            unwanted,
            AbstractionIndex.read(store, programs_of(sources)),
        )

    def __len__(self) -> int:
        return len(self.sources)

    def hints(
        self,
        puzzle: Puzzle,
        *,
        k: int = DEFAULT_HINTS,
        tokens: int = DEFAULT_TOKENS,
        threshold: float = DEFAULT_THRESHOLD,
        matches: Sequence[WordMatch] = (),
        leads: int | None = None,
    ) -> Hints:
        """Return the hints whose probability reaches `threshold`, and the leads for a search.

        Up to `k` worked examples and a few lone tactics share the `tokens`. With a number of
        `leads`, only so many are kept, which spares compiling the others' programs.
        """
        withheld = self.withheld(puzzle)
        if len(withheld) == len(self):
            return Hints(withheld=len(withheld))
        puzzle, seeing, trying = sampled(puzzle), Budget(DETECTION_WORK), Budget(TRIAL_WORK)
        # On a huge grid a single operator would overrun the allowance many times over.
        ordinary = all(cell_count(pair) <= ORDINARY_CELLS for pair in puzzle.train)
        features = features_of(puzzle, detect(puzzle, seeing) if ordinary else ())
        strongest = sorted(matches, key=lambda match: -match.strength)[:POOL]
        wanted = self.positions_of(match.task_id for match in strongest)
        signals = Signals(self.index, features, withheld, wanted.tolist())
        weights = self._weights(withheld)

        pairs = measured_pairs(puzzle)
        ranked = rank_sources(signals, weights, self.sources, matches)
        # A reading of the store costs about the same for one record as for all that may be wanted.
        self.repository.fetch([one.position for one in ranked[:LEADS]])
        ranked = by_trial(ranked, self.repository, pairs, trying)
        clusters = rank_clusters(signals, weights, self.index.tactics, ranked)
        ids = [one.id for one in clusters]
        for_search, for_prompt = tee(self._leads(ranked[: max(k, LEADS)], ids))
        found = self._assembled(ranked, ids, withheld, islice(for_search, leads))
        items, tactics = packed_with_tactics(
            takewhile(lambda lead: lead.probability >= threshold, for_prompt),
            self._tactic_hints(clusters, withheld, threshold),
            k,
            tokens,
        )
        patterns = (one for one in rank_patterns(signals, weights) if one.probability >= threshold)
        measuring = CELL_WORK * sum(map(cell_count, pairs))
        work = FIXED_WORK + measuring + len(self) - len(withheld) + seeing.spent + trying.spent
        return replace(found, items=items, tactics=tactics, patterns=tuple(patterns), work=work)

    def leads_of_source(self, position: int, withheld: Positions) -> Iterator[Hint]:
        """Return the leads for one of the sources, made as they are wanted.

        They are ranked by its stored profile, and no code is run.
        """
        if len(withheld) == len(self):
            return iter(())
        signals = Signals(self.index, self.profiles.features[position], withheld)
        weights = self._weights(withheld)
        ranked = rank_sources(signals, weights, self.sources, ())
        clusters = rank_clusters(signals, weights, self.index.tactics, ranked)
        return self._leads(ranked[:LEADS], [one.id for one in clusters])

    def random_hints(self, puzzle: Puzzle, seed: int) -> Hints:
        """Return examples and leads drawn blindly, with no threshold: the control for `hints`."""
        withheld = self.withheld(puzzle)
        rng = random.Random(fingerprint(puzzle_fingerprint(puzzle), seed))
        ranked = at_random(np.delete(np.arange(len(self)), withheld).tolist(), rng)
        clusters = vote(ranked, (self.sources[one.position].clusters for one in ranked))
        found = self._assembled(ranked, clusters, withheld, self._leads(ranked[:LEADS], clusters))
        return replace(found, items=packed(found.leads, DEFAULT_HINTS, DEFAULT_TOKENS))

    def withheld(self, puzzle: Puzzle) -> Positions:
        """Return the sources that are copies of the puzzle, or owe their program to one."""
        copies = (self.profiles.ids[at] for at in self.profiles.copies.copies_of(puzzle))
        return self.positions_of(self.lineage.tainted(puzzle, copies))

    def positions_of(self, task_ids: Iterable[str]) -> Positions:
        """Return where those of some tasks that are sources stand, in order."""
        found = {self._positions[id] for id in task_ids if id in self._positions}
        return np.array(sorted(found), np.intp)

    @cached_property
    def _positions(self) -> Mapping[str, int]:
        return {id: position for position, id in enumerate(self.profiles.ids)}

    def _weights(self, withheld: Positions) -> Weights:
        return self.calibration.owing_nothing_to([self.sources[at].fingerprint for at in withheld])

    def _leads(self, ranked: Sequence[ScoredSource], clusters: Sequence[int]) -> Iterator[Hint]:
        records = (self.repository.fetch([one.position])[0] for one in ranked)
        sources = (self.sources[one.position] for one in ranked)
        return leads_of(zip(ranked, sources, records, strict=True), clusters)

    def _assembled(
        self,
        ranked: Sequence[ScoredSource],
        clusters: Sequence[int],
        withheld: Positions,
        leads: Iterable[Hint],
    ) -> Hints:
        """Return the parts of the hints that no threshold bears on."""
        hidden = set(withheld.tolist())
        names = self.cluster_names.without(hidden)
        sources = [self.sources[scored.position] for scored in ranked]
        abstractions = self.abstractions.likeliest(
            ranked,
            [source.task_id for source in sources],
            withheld={self.profiles.ids[position] for position in hidden},
        )
        return Hints(
            withheld=len(withheld),
            leads=tuple(leads),
            functions=tuple(vote(ranked, (source.functions for source in sources))),
            clusters=tuple(names[id] for id in clusters),
            usage=self.derivations.usage(ranked, withheld.tolist(), self.profiles.ids),
            abstractions=abstractions,
            themes=tuple(self.cluster_names.themes_of(clusters, hidden)[:THEMES]),
        )

    def _tactic_hints(
        self, clusters: Sequence[ScoredCluster], withheld: Positions, threshold: float
    ) -> list[TacticHint]:
        likely = [one for one in clusters[:TACTICS] if probability_of(one.score) >= threshold]
        positions = [one.position for one in likely]
        sources, records = [self.sources[at] for at in positions], self.repository.fetch(positions)
        names = self.cluster_names.without(set(withheld.tolist()))
        return list(tactic_hints(zip(likely, sources, records, strict=True), names))
