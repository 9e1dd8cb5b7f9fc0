"""Ranking: the probability that an answer is right, from the evidence of the programs that give it.

The model is a multinomial logit over the distinct answers and "none of them". An answer's score is
the log-sum-exp of its programs' scores plus a score of its own, each linear in named features. The
weights are in `ranking.json`, which `python -m benchmarks.ranking` fits.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib import resources
from typing import TypeAlias

import numpy as np

from dsl import ir
from dsl.color import Color
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.analysis import analysis_of, sampled
from reasoner.analysis.invariants import Departure
from reasoner.analysis.sampling import MAX_TESTS
from reasoner.solution import Candidate

Features: TypeAlias = Mapping[str, float]

TRUSTED = 0.975
"""An answer at least this likely stops the model stages, and may be mined without a test output.

Such answers must be right nine times in ten even on hard tasks, where confidence runs high.
"""

INTERCEPT = "intercept"
NOTICEABLE = 0.02


@dataclass(frozen=True)
class Fit:
    """A program that reproduces the training pairs, and how it was found."""

    candidate: Candidate
    strategy: str
    body: ir.Body = ()
    cost: float = 0.0
    """Its description length, on its strategy's own scale."""
    reduction: str = ""

    @cached_property
    def features(self) -> Features:
        """What the program itself says of its chances."""
        nodes = [node for statement in self.body for node in statement.walk()]
        names = [node.id for node in nodes if isinstance(node, ir.Name)]
        return {
            self.strategy: 1,
            f"cost by {self.strategy}": self.cost / 10,
            "cost": self.cost / 10,
            "log cost": math.log(max(self.cost, 10)),  # Flat below, or dearer could rank higher.
            "after a first step": self.reduction == "first step",
            "on another reduction": self.reduction not in ("", "first step"),
            "calls": math.log1p(sum(isinstance(node, ir.Call) for node in nodes)),
            "colors": math.log1p(sum(name in Color.__members__ for name in names)),
        }


@dataclass(frozen=True)
class Answer:
    """Some test outputs, the programs that give them, and what else speaks for them."""

    fits: tuple[Fit, ...]
    features: Features


class Ranker:
    """Ranks the fits of one puzzle."""

    def __init__(self, puzzle: Puzzle, weights: Features | None = None) -> None:
        self._analysis, self._test_inputs = analysis_of(sampled(puzzle)), puzzle.test_inputs
        self._weights = default_weights() if weights is None else weights
        self._departures: dict[tuple[Grid | None, ...], Features] = {}

    def candidates(self, fits: Sequence[Fit], work: int) -> list[Candidate]:
        """Return each answer's best program, with its confidence, the likeliest first."""
        answers = self.answers(fits, work)
        scores = [
            self._score(one.features) + _log_sum_exp(self._score(fit.features) for fit in one.fits)
            for one in answers
        ]
        total = _log_sum_exp([0.0, *scores])
        best = (max(one.fits, key=lambda fit: self._score(fit.features)) for one in answers)
        # Rounded, so that machines whose logarithms differ in the last digit agree.
        ranked = [
            replace(fit.candidate, confidence=round(math.exp(score - total), 9))
            for fit, score in zip(best, scores, strict=True)
        ]
        return sorted(ranked, key=lambda candidate: -candidate.confidence)

    def answers(self, fits: Sequence[Fit], work: int) -> list[Answer]:
        """Return the fits grouped by their outputs, as they stand after this much work."""
        groups = defaultdict(list)
        for fit in fits:
            groups[fit.candidate.outputs].append(fit)
        shared = {
            INTERCEPT: 1,
            "answers": math.log(max(1, len(groups))),
            "work": math.log((work + 25_000) / 1e6),
            "training pairs": math.log(len(self._analysis.outputs) / 3),
            "bits to explain": math.log(self._analysis.output_bits / 100),
        }
        return [
            Answer(tuple(own), {**shared, **self._features(outputs, own)})
            for outputs, own in groups.items()
        ]

    def _features(self, outputs: tuple[Grid | None, ...], fits: list[Fit]) -> Features:
        if outputs not in self._departures:
            self._departures[outputs] = self._departure(outputs)
        return {
            **self._departures[outputs],
            "agreeing solvers": math.log(len({fit.candidate.solver for fit in fits})),
            "agreeing programs": math.log(len(fits)),
        }

    def _departure(self, outputs: tuple[Grid | None, ...]) -> Features:
        """Return how unlike the training pairs the test pairs would be, on average."""
        analysis = self._analysis
        made = [(a, b) for a, b in zip(self._test_inputs, outputs, strict=True) if b][:MAX_TESTS]
        departures = [analysis.invariants.departure(analysis.pair(*pair)) for pair in made]
        means = np.mean(departures, axis=0).tolist() if made else [0.0] * len(Departure._fields)
        measures = dict(zip(Departure._fields, means, strict=True))
        flags = {f"any {name}": value > NOTICEABLE for name, value in measures.items()}
        return {**measures, **flags, "unanswered": None in outputs}

    def _score(self, features: Features) -> float:
        return sum(self._weights.get(name, 0.0) * value for name, value in features.items())


@cache
def default_weights() -> Features:
    """Return the weight of each feature."""
    text = resources.files(__package__).joinpath("ranking.json").read_text("utf-8")
    weights: dict[str, float] = json.loads(text)
    return weights


def _log_sum_exp(scores: Iterable[float]) -> float:
    return float(np.logaddexp.reduce(list(scores)))
