"""Ordering the sources, clusters and patterns for a puzzle by their log-odds of being relevant."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dsl.task import Pair
from mining.common.sequences import grouped
from mining.retrieval.repository import HintRepository
from mining.retrieval.signals import Kind, Signals
from mining.retrieval.similarity import POOL
from mining.retrieval.sources import Source
from mining.retrieval.tactic_index import TacticIndex
from mining.retrieval.trials import Trial, try_record
from mining.retrieval.weights import Weights, log_odds
from reasoner.effort import Budget
from reasoner.hints import PatternChance, probability_of

SHORTLIST = 30
"""How many sources have their code tried on the puzzle."""

PROGRESS_WEIGHT = 0.6
SOLVED = 3.0
"""The least log-odds of a source whose code reproduces the training pairs."""

WORTH_MENTIONING = 0.25

CUE_WEIGHT = TYPICALITY_WEIGHT = 6.0
"""Against 1 for its source's log-odds, in choosing the tactic that stands for a cluster."""

CHANCE, SPREAD = -3.7, 0.7
"""About the mean and the standard deviation of real scores, which random ones imitate."""


@dataclass(frozen=True)
class WordMatch:
    """A reason, found in a user's or a model's words, to prefer one stored task."""

    task_id: str
    strength: float
    """What it adds to the task's log-odds."""
    reason: str
    text_id: str | None = None
    """The tactic, or else the commentary, that the words matched."""


@dataclass(frozen=True)
class ScoredSource:
    """A source's log-odds of being relevant, and what lies behind them."""

    position: int
    score: float
    matches: tuple[WordMatch, ...] = ()
    trial: Trial | None = None
    traits: tuple[str, ...] = ()

    @property
    def reasons(self) -> tuple[str, ...]:
        """Why it stands where it does, in words."""
        reasons = [match.reason for match in self.matches]
        if self.trial and self.trial.progress >= WORTH_MENTIONING:
            reasons.append(str(self.trial))
        if self.traits:
            reasons.append(f"in both tasks, {'; '.join(self.traits)}")
        return tuple(reasons) or ("its solution is like those of the most similar tasks",)


@dataclass(frozen=True)
class ScoredCluster:
    """A cluster's log-odds of being among the puzzle's own, and its tactic that fits best."""

    id: int
    score: float
    tactic_id: str
    position: int
    """Of that tactic's source."""


def rank_sources(
    signals: Signals, weights: Weights, sources: Sequence[Source], matches: Sequence[WordMatch]
) -> list[ScoredSource]:
    """Return the puzzle's neighbors, best first."""
    matches_of = grouped("task_id", sorted(matches, key=lambda match: -match.strength))
    opaque, others = (
        log_odds(weights, kind, signals.columns(kind)) for kind in (Kind.OPAQUE, Kind.SOURCE)
    )
    scores = np.where(signals.is_opaque, opaque, others)
    ranked = []
    for position, score in zip(signals.near.positions.tolist(), scores.tolist(), strict=True):
        own = tuple(matches_of.get(sources[position].task_id, ()))
        ranked.append(ScoredSource(position, score + sum(one.strength for one in own), own))
    ranked = _best_first(ranked)
    explained = (
        replace(one, traits=signals.near.shared_traits(one.position)) for one in ranked[:SHORTLIST]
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
    records = repository.fetch([one.position for one in shortlist])
    for one, record in zip(shortlist, records, strict=True):
        trial = try_record(record, pairs, budget)
        # Squared, since a little progress is mostly luck.
        score = one.score + PROGRESS_WEIGHT * trial.progress**2
        if trial.solves:
            score = SOLVED + float(np.logaddexp(0, score))
        tried.append(replace(one, trial=trial, score=score))
    return [*_best_first(tried), *ranked[SHORTLIST:]]


def rank_clusters(
    signals: Signals, weights: Weights, tactics: TacticIndex, ranked: Sequence[ScoredSource]
) -> list[ScoredCluster]:
    """Return the clusters that the neighbors have tactics in, best first."""
    in_order = sorted(ranked, key=lambda one: one.position)
    said = {match.text_id: match.strength for one in ranked for match in one.matches}
    pushed = np.array([said.get(tactics.ids[at], 0.0) for at in signals.tactics.tolist()])
    by_source = np.array([one.score for one in in_order])[signals.owners]
    typicality = TYPICALITY_WEIGHT * tactics.typicality[signals.tactics]
    fit = (by_source + CUE_WEIGHT * signals.cue_matches + typicality + pushed).round(6)
    scores = log_odds(weights, Kind.CLUSTER, signals.columns(Kind.CLUSTER))
    found = []
    for id, score in zip(signals.clusters, scores.tolist(), strict=True):
        members = np.flatnonzero(signals.tactic_clusters == id)
        best = members[fit[members].argmax()]
        at = signals.tactics[best]
        found.append(
            ScoredCluster(id, score + float(pushed[best]), tactics.ids[at], int(tactics.owners[at]))
        )
    return sorted(found, key=lambda one: (-one.score, one.id))


def rank_patterns(signals: Signals, weights: Weights) -> list[PatternChance]:
    """Return the detected patterns, best first. One that explains every change is certain."""
    scores = log_odds(weights, Kind.PATTERN, signals.columns(Kind.PATTERN))
    found = (
        PatternChance(name, 1.0 if share == 1 else probability_of(score))
        for name, share, score in zip(signals.patterns, signals.explained, scores, strict=True)
    )
    return sorted(found, key=lambda one: -one.probability)


def at_random(positions: Sequence[int], rng: random.Random) -> list[ScoredSource]:
    """Return the sources in a random order, with scores that fall off as real ones do."""
    lot = (WordMatch("", 0, "drawn at random"),)
    drawn = rng.sample(positions, min(POOL, len(positions)))
    return _best_first([ScoredSource(at, rng.gauss(CHANCE, SPREAD), lot) for at in drawn])


def _best_first(ranked: Sequence[ScoredSource]) -> list[ScoredSource]:
    return sorted(ranked, key=lambda one: (-round(one.score, 6), one.position))
