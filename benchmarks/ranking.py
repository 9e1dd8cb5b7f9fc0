"""How well the ranking knows a right answer: `python -m benchmarks.ranking RECORDINGS [--save]`.

It fits the weights to recordings from `benchmarks.recordings`, and prints figures from ten-fold
cross-validation over tasks. `--save` makes the weights fitted to all tasks the search's own.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from benchmarks.recordings import DEVELOPMENT, Outcome, Recording, load, without_hints
from reasoner.search import ranking
from reasoner.search.ranking import INTERCEPT, TRUSTED, Answer, Features, Ranker

FOLDS = 10
PENALTY = 0.1
"""The weight of the squared weights in the loss, where each task counts for one."""

HARD_WEIGHT = 1.5
"""A task of `arc2/train-new` counts for more, as new tasks are more like it than `arc1/train`."""

BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.85, TRUSTED, 1.001)
SETTINGS = {"no hints": without_hints, "hints": lambda turn: True}


@dataclass(frozen=True)
class Choice:
    """The answers on offer at one moment, which of them is right, and how much the case counts."""

    answers: list[Answer]
    right: list[bool]
    weight: float


def choices_in(recording: Recording, ranker: Ranker) -> Iterator[Choice]:
    """Yield a task's cases: each new set of fits, and the last, with hints and without."""
    cases = []
    for kept in SETTINGS.values():
        states = list(recording.states(kept))
        firsts = {len(fits): (fits, work) for fits, work, _ in reversed(states) if fits}
        cases += [*firsts.values(), *(state[:2] for state in states[-1:] * 2 if state[0])]
    weight = HARD_WEIGHT if recording.split == DEVELOPMENT[-1] else 1
    for fits, work in cases:
        answers = ranker.answers(fits, work)
        right = [one.fits[0].candidate.outputs == recording.task.test_outputs for one in answers]
        yield Choice(answers, right, weight / len(cases))


def fitted(choices: Sequence[Choice]) -> Features:
    """Return the weights that make the right answers likeliest."""
    rows = [
        (number, right, {**answer.features, **fit.features})
        for number, choice in enumerate(choices)
        for answer, right in zip(choice.answers, choice.right, strict=True)
        for fit in answer.fits
    ]
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform([features for *_, features in rows])
    case, right = (np.array([row[column] for row in rows]) for column in (0, 1))
    counts = np.array([choice.weight for choice in choices])
    penalties = PENALTY * (np.array(vectorizer.feature_names_) != INTERCEPT)
    none_right = np.bincount(case, right) == 0

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(table @ weights, -60, 60))
        total, good = 1 + np.bincount(case, odds), none_right + np.bincount(case, odds * right)
        slopes = counts[case] * odds * (1 / total[case] - right / good[case])
        value = counts @ np.log(total / good) + penalties * weights @ weights
        return value, slopes @ table + 2 * penalties * weights

    best = minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(vectorizer.feature_names_, best.round(3).tolist(), strict=True))


def report(title: str, results: Sequence[tuple[Recording, Outcome]]) -> Iterator[str]:
    """Yield the score, the precision and coverage of `trusted`, and the calibration."""
    firsts = [
        (one.ranked[0].confidence, one.ranked[0].outputs == recording.task.test_outputs)
        for recording, one in results
        if one.ranked
    ]
    trusted = [right for confidence, right in firsts if confidence >= TRUSTED]
    yield (
        f"{title}: {fmean(one.score for _, one in results):.1%} in "
        f"{fmean(one.seconds for _, one in results):.2f} s; trusted answers right: "
        f"{sum(trusted)} of {len(trusted)}, out of {sum(right for _, right in firsts)} right in all"
    )
    for low, high in pairwise(BANDS):
        if band := [right for confidence, right in firsts if low <= confidence < high]:
            yield f"  confidence {low:.2f} to {high:.2f}: {sum(band)} of {len(band)} right"


def main() -> None:
    """Print the cross-validated figures, and perhaps save the weights."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--save", action="store_true")
    options = parser.parse_args()
    recordings = load(options.recordings)
    cases = [list(choices_in(one, Ranker(one.task.puzzle))) for one in recordings]
    folds = [
        fitted([c for at, own in enumerate(cases) if at % FOLDS != fold for c in own])
        for fold in range(FOLDS)
    ]
    rankers = [Ranker(one.task.puzzle, folds[at % FOLDS]) for at, one in enumerate(recordings)]
    for split in DEVELOPMENT:
        own = [both for both in zip(recordings, rankers, strict=True) if both[0].split == split]
        for name, kept in SETTINGS.items() if own else ():
            results = [(one, one.replay(ranker, kept)) for one, ranker in own]
            print(*report(f"{split}, {name}", results), sep="\n")
    if options.save:
        weights = fitted([choice for own in cases for choice in own])
        Path(ranking.__file__).with_suffix(".json").write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
