"""Ordering the sources for a puzzle: by features, by any cues in words, and by execution."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dsl.task import Pair
from mining.retrieval.repository import HintRepository
from mining.retrieval.similarity import POOL, Neighborhood
from mining.retrieval.sources import Source
from mining.retrieval.trials import Trial, try_record
from reasoner.effort import Budget

SHORTLIST = 40
"""How many sources have their code tried on the puzzle."""

TRIAL_WEIGHT = 0.5
WORTH_MENTIONING = 0.25

SPREAD = 0.25
"""About the standard deviation of real scores, which random ones imitate."""


@dataclass(frozen=True)
class Cue:
    """A reason, found in words, to prefer one stored task."""

    task_id: str
    strength: float
    """What it adds to the task's score."""
    reason: str
    text_id: str | None = None
    """The tactic, or else the commentary, that the words matched."""


@dataclass(frozen=True)
class ScoredSource:
    """A source's score, and what lies behind it."""

    position: int
    score: float
    cues: tuple[Cue, ...] = ()
    trial: Trial | None = None
    traits: tuple[str, ...] = ()

    @property
    def reasons(self) -> tuple[str, ...]:
        """Why it stands where it does, in words."""
        reasons = [cue.reason for cue in self.cues]
        if self.trial and self.trial.progress >= WORTH_MENTIONING:
            reasons.append(str(self.trial))
        if self.traits:
            reasons.append(f"in both tasks, {'; '.join(self.traits)}")
        return tuple(reasons) or ("it ranks here by the overall similarity of its features",)


def by_similarity(
    near: Neighborhood, sources: Sequence[Source], cues: Sequence[Cue]
) -> list[ScoredSource]:
    """Return the neighbors, best first, scored by their features and by the cues."""
    cues_of = defaultdict(list)
    for cue in sorted(cues, key=lambda cue: -cue.strength):
        cues_of[cue.task_id].append(cue)
    ranked = []
    for position, similarity in zip(near.positions.tolist(), near.similarity.tolist(), strict=True):
        own = tuple(cues_of.get(sources[position].task_id, ()))
        ranked.append(ScoredSource(position, similarity + sum(cue.strength for cue in own), own))
    ranked = _best_first(ranked)
    explained = (
        replace(one, traits=near.shared_traits(one.position)) for one in ranked[:SHORTLIST]
    )
    return [*explained, *ranked[SHORTLIST:]]


def by_trial(
    ranked: Sequence[ScoredSource],
    repository: HintRepository,
    pairs: Sequence[Pair],
    budget: Budget,
) -> list[ScoredSource]:
    """Return the ranking once the best have had their code tried on the pairs."""
    shortlist, tried = ranked[:SHORTLIST], []
    for one, record in zip(
        shortlist, repository.fetch([one.position for one in shortlist]), strict=True
    ):
        trial = try_record(record, pairs, budget)
        # Squared, since a little progress is mostly luck.
        bonus = TRIAL_WEIGHT * (trial.progress**2 + trial.solves)
        tried.append(replace(one, trial=trial, score=one.score + bonus))
    return [*_best_first(tried), *ranked[SHORTLIST:]]


def at_random(positions: Sequence[int], rng: random.Random) -> list[ScoredSource]:
    """Return the sources in a random order, with scores that fall off as real ones do."""
    lot = (Cue("", 0, "drawn at random"),)
    drawn = rng.sample(positions, min(POOL, len(positions)))
    return _best_first([ScoredSource(position, rng.gauss(0, SPREAD), lot) for position in drawn])


def _best_first(ranked: Sequence[ScoredSource]) -> list[ScoredSource]:
    # Rounded, so that machines that sum in different orders agree.
    return sorted(ranked, key=lambda one: (-round(one.score, 6), one.position))
