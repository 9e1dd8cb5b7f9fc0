"""Ordering the sources for a puzzle: by features, by any cues in words, and by execution."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dsl.task import Pair
from mining.retrieval.repository import HintRepository
from mining.retrieval.similarity import POOL, Neighborhood
from mining.retrieval.sources import Source
from mining.retrieval.trials import Trial, try_lesson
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
        return tuple(reasons) or ("it ranks here by the overall likeness of its features",)


def by_likeness(
    near: Neighborhood, sources: Sequence[Source], cues: Sequence[Cue]
) -> list[ScoredSource]:
    """Return the neighbors, best first, scored by their features and by the cues."""
    cues_of = defaultdict(list)
    for cue in sorted(cues, key=lambda cue: -cue.strength):
        cues_of[cue.task_id].append(cue)
    standings = []
    for position, likeness in zip(near.positions.tolist(), near.likeness.tolist(), strict=True):
        own = tuple(cues_of.get(sources[position].task_id, ()))
        standings.append(ScoredSource(position, likeness + sum(cue.strength for cue in own), own))
    ranked = _best_first(standings)
    explained = (
        replace(one, traits=near.shared_traits(one.position)) for one in ranked[:SHORTLIST]
    )
    return [*explained, *ranked[SHORTLIST:]]


def by_trial(
    standings: Sequence[ScoredSource],
    sources: Sequence[Source],
    shelf: HintRepository,
    pair: Pair,
    budget: Budget,
) -> list[ScoredSource]:
    """Return the standings once the best have had their code tried on a pair."""
    shortlist, tried = standings[:SHORTLIST], []
    for one, lesson in zip(
        shortlist, shelf.fetch([one.position for one in shortlist]), strict=True
    ):
        trial = try_lesson(lesson, sources[one.position].trusted, pair, budget)
        # Squared, since a little progress is mostly luck.
        tried.append(replace(one, trial=trial, score=one.score + TRIAL_WEIGHT * trial.progress**2))
    return [*_best_first(tried), *standings[SHORTLIST:]]


def by_lot(positions: Sequence[int], dice: random.Random) -> list[ScoredSource]:
    """Return the sources in a random order, with scores that fall off as real ones do."""
    lot = (Cue("", 0, "drawn at random"),)
    drawn = dice.sample(positions, min(POOL, len(positions)))
    return _best_first([ScoredSource(position, dice.gauss(0, SPREAD), lot) for position in drawn])


def _best_first(standings: Sequence[ScoredSource]) -> list[ScoredSource]:
    # Rounded, so that machines that sum in different orders agree.
    return sorted(standings, key=lambda one: (-round(one.score, 6), one.position))
