"""The official pass@2 score, and how far to trust it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev

from dsl.types import Grid

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Percent:
    """A percentage and its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1f} ({self.low:.1f} to {self.high:.1f})"


def task_score(attempts: Sequence[Sequence[Grid | None]], answers: Sequence[Grid | None]) -> float:
    """Return the share of known answers that one of the first two attempts at it matches."""
    known = [(index, answer) for index, answer in enumerate(answers) if answer is not None]
    return fmean(index < len(attempts) and answer in attempts[index][:2] for index, answer in known)


def mean_score(scores: Sequence[float]) -> Percent:
    """Return the mean of task scores, with Wilson's interval, which stays sound near 0 and 100."""
    count, mean = len(scores), fmean(scores)
    middle = (mean + Z**2 / (2 * count)) / (1 + Z**2 / count)
    half = Z * sqrt(mean * (1 - mean) / count + Z**2 / (4 * count**2)) / (1 + Z**2 / count)
    return Percent(100 * mean, 100 * max(0, middle - half), 100 * min(1, middle + half))


def paired_lift(scores: Sequence[float], baseline: Sequence[float]) -> Percent:
    """Return the mean gain in points over a baseline on the same tasks, with a normal interval."""
    gains = [score - base for score, base in zip(scores, baseline, strict=True)]
    mean = fmean(gains)
    half = Z * stdev(gains) / sqrt(len(gains)) if len(gains) > 1 else 2.0
    return Percent(100 * mean, 100 * max(-1, mean - half), 100 * min(1, mean + half))
