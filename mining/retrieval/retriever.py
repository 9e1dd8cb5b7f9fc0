"""The retriever: a store's hint sources, and the hints that they give a puzzle."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from dsl.programs import Program
from dsl.task import Puzzle
from mining.clusters import exclusions
from mining.fingerprints import fingerprint, puzzle_fingerprint
from mining.retrieval.features import by_size, features_of
from mining.retrieval.lessons import PackedShelf, Shelf, StoreShelf
from mining.retrieval.likeness import FeatureIndex, Positions, best_first
from mining.retrieval.packing import packed
from mining.retrieval.profiles import PROFILE_VERSION, Profiles
from mining.retrieval.ranking import Cue, vote, weights_of
from mining.retrieval.sources import Source, read_sources
from mining.retrieval.trials import try_lesson
from mining.store import Store
from mining.store.rows.clusters import ClusterRow
from reasoner.detection import detect
from reasoner.effort import Budget
from reasoner.hints import Hint, Hints

RANKING_VERSION = 1

DEFAULT_HINTS = 3
DEFAULT_TOKENS = 6_000
LEADS = 40
TRIAL_WORK = 60_000


@dataclass(frozen=True, eq=False)
class Retriever:
    """The tasks of a store that give hints."""

    sources: Sequence[Source]
    profiles: Profiles
    shelf: Shelf
    cluster_names: Mapping[int, str]
    excluded_tactics: frozenset[str] = frozenset()
    state: str | None = None
    """A digest of all that a snapshot could return, or `None` if it is empty."""

    @classmethod
    def load(cls, store: Store | None) -> Self:
        """Return a snapshot of the store, which can be pickled and never reads the store again."""
        if store is None:
            return cls((), Profiles.read(None, {}), PackedShelf(), {})
        with store.snapshot():
            live = cls.over(store)
            shelf = PackedShelf(live.shelf, len(live))
        features = hashlib.sha256(live.profiles.features.tobytes()).hexdigest()
        versions = (PROFILE_VERSION, RANKING_VERSION)
        state = fingerprint(versions, live.sources, live.cluster_names, features, shelf.digest)
        return replace(live, shelf=shelf, state=state if len(live) else None)

    @classmethod
    def over(cls, store: Store) -> Self:
        """Return a retriever that reads texts as it needs them: quicker for a single task."""
        with store.snapshot():
            excluded = exclusions(store)
            sources = read_sources(store, excluded)
            profiles = Profiles.read(store, {one.task_id: one.fingerprint for one in sources})
            names = dict(store.select(ClusterRow, "id", "name"))
        unwanted = frozenset(excluded.tactic_ids)
        return cls(sources, profiles, StoreShelf(store, sources, unwanted), names, unwanted)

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
        budget = Budget(TRIAL_WORK)
        near = self._index.around(features_of(puzzle, detect(puzzle)), withheld)
        pair = by_size(puzzle.train)[0]
        scores = near.likeness.copy()
        by_id = defaultdict(float)
        for cue in cues:
            by_id[cue.task_id] += cue.strength
        scores += [by_id[self.sources[at].task_id] for at in near.positions]
        first = best_first(scores)[:LEADS]
        for index, lesson in zip(
            first, self.shelf.fetch(near.positions[first].tolist()), strict=True
        ):
            scores[index] += (
                0.3
                * try_lesson(
                    lesson, self.sources[near.positions[index]].trusted, pair, budget
                ).progress
            )
        order = best_first(scores)
        reasons = [("in both, " + ", ".join(near.shared_traits(index)),) for index in order[:LEADS]]
        found = self._assemble(near.positions[order].tolist(), scores[order], reasons, k, tokens)
        return replace(found, withheld=len(withheld), work=budget.spent + 20_000)

    def random_hints(self, puzzle: Puzzle, seed: int) -> Hints:
        """Return as many hints and leads as `hints` would, from sources drawn blindly."""
        withheld = self.withheld(puzzle)
        present = np.delete(np.arange(len(self)), withheld).tolist()
        dice = random.Random(fingerprint(puzzle_fingerprint(puzzle), seed))
        drawn = dice.sample(present, min(LEADS, len(present)))
        reasons = [("drawn at random",)] * len(drawn)
        found = self._assemble(drawn, np.zeros(len(drawn)), reasons, DEFAULT_HINTS, DEFAULT_TOKENS)
        return replace(found, withheld=len(withheld))

    def withheld(self, puzzle: Puzzle) -> Positions:
        """Return the sources that are the puzzle in some guise, or owe their program to one."""
        found = set(self.profiles.copies.copies_of(puzzle))
        pending = list(found)
        while pending:
            heirs = set(self._heirs.get(self.sources[pending.pop()].task_id, ())) - found
            found |= heirs
            pending += heirs
        return np.array(sorted(found), np.intp)

    @cached_property
    def _index(self) -> FeatureIndex:
        return FeatureIndex(self.profiles.features)

    @cached_property
    def _heirs(self) -> Mapping[str, list[int]]:
        heirs = defaultdict(list)
        for position, source in enumerate(self.sources):
            for ancestor in source.ancestors:
                heirs[ancestor].append(position)
        return heirs

    def _assemble(self, positions, scores, reasons, k, tokens) -> Hints:
        sources = [self.sources[at] for at in positions]
        lessons = self.shelf.fetch(positions[:LEADS])
        leads = tuple(
            Hint(
                source.task_id,
                round(float(score), 4),
                why,
                Program(lesson.program),
                lesson.example,
                tuple(advice.tactic for advice in lesson.advice),
                lesson.steps,
                tuple(tool.chunk for tool in lesson.tools),
                source.trusted,
                lesson.refactored_code,
                tuple(tool.call for tool in lesson.tools if tool.call),
            )
            for source, score, why, lesson in zip(sources, scores, reasons, lessons, strict=False)
        )
        weights = weights_of(scores)
        clusters = vote((source.clusters for source in sources), weights)
        return Hints(
            items=packed(leads, k, tokens),
            leads=leads,
            functions=tuple(vote((source.functions for source in sources), weights)),
            clusters=tuple(self.cluster_names[id] for id in clusters),
        )
