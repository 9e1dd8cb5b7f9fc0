"""The intruder test of a store's clusters: `python -m benchmarks.intruders STORE [ANSWERS]`.

Each question shows five random tactics of a random cluster and one of another, shuffled. Without
ANSWERS it prints the questions. With a file of lines such as `1. C`, it scores them. The reader
should be someone who did not tune the clusters, and has not seen the store.
"""

import argparse
import random
import re
from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from scipy.stats import binomtest

from mining.clusters import show_cluster, tactics
from mining.store import Store
from mining.store.rows.programs import TacticRow

QUESTIONS, MEMBERS = 40, 5
TARGET = 0.9


class Question(NamedTuple):
    """Some tactics, the letter of the one that does not belong, and the cluster of the rest."""

    tactics: Sequence[TacticRow]
    intruder: str
    cluster: str


def draw(store: Store, seed: int) -> list[Question]:
    """Return the questions, each on a different cluster."""
    dice = random.Random(seed)
    with store.snapshot():
        views = [show_cluster(row.id, db=store) for row in tactics(db=store).clusters]
    large = [view for view in views if len(view.members) >= MEMBERS]
    questions = []
    for view in dice.sample(large, min(QUESTIONS, len(large))):
        other = dice.choice([one for one in views if one is not view])
        shown, place = dice.sample(view.members, MEMBERS), dice.randrange(MEMBERS + 1)
        shown.insert(place, dice.choice(other.members))
        questions.append(Question(shown, ascii_uppercase[place], view.cluster.name))
    return questions


def print_questions(questions: Sequence[Question]) -> None:
    """Print the questions, without the key."""
    print("In each group of tactics, all but one share a subject. Which is the odd one out?")
    print("Answer each question on a line of its own, as in `1. C`.")
    for number, question in enumerate(questions, 1):
        print(f"\n## {number}\n")
        for letter, tactic in zip(ascii_uppercase, question.tactics, strict=False):
            print(f"{letter}. {tactic.heading}: {tactic.description}")


def score(questions: Sequence[Question], answers: str) -> float:
    """Print the misses and the share of intruders found, and return it. No answer is a miss."""
    given = dict(re.findall(r"(?m)^\W*(\d+)\W+([A-Z])\b", answers.upper()))
    missed = [one for at, one in enumerate(questions, 1) if given.get(str(at)) != one.intruder]
    for question in missed:
        print(f"missed: {question.cluster}")
    test = binomtest(len(questions) - len(missed), len(questions))
    low, high = test.proportion_ci(method="wilson")
    print(
        f"{test.k} of {test.n} intruders found: {test.statistic:.1%} (95% interval {low:.0%} to "
        f"{high:.0%}; chance {1 / (MEMBERS + 1):.0%}; target {TARGET:.0%})"
    )
    return float(test.statistic)


def main() -> int:
    """Print the questions or the score, and return 1 if that misses the target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("answers", nargs="?", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    questions = draw(Store(options.store), options.seed)
    if options.answers:
        return int(score(questions, options.answers.read_text("utf-8")) < TARGET)
    print_questions(questions)
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
