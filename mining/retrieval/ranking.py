"""Ordering the sources for a puzzle, by features, by execution and by any cues in words."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from mining.retrieval.likeness import Scores

Key = TypeVar("Key", bound=Hashable)

SHARPNESS = 6.0


@dataclass(frozen=True)
class Cue:
    """A reason, found in words, to prefer one stored task."""

    task_id: str
    strength: float
    """From 0 to 1."""
    reason: str
    tactic_id: str | None = None


def weights_of(scores: Scores) -> Scores:
    """Return each source's say in a vote."""
    return np.exp(SHARPNESS * scores)


def vote(ballots: Iterable[Sequence[Key]], weights: Scores) -> list[Key]:
    """Return everything named on the ballots, the best supported first."""
    support: dict[Key, float] = defaultdict(float)
    for ballot, weight in zip(ballots, weights.tolist(), strict=True):
        for key in ballot:
            support[key] += weight
    return sorted(support, key=lambda key: (-round(support[key], 6), key))
