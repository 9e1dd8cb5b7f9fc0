"""How often first answers are right: `python -m benchmarks.confidence STORE CORPUS`.

It takes up the runs that `benchmarks.hints` recorded in STORE. Only totals are printed.
"""

import argparse
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import fmean

import mining
from mining.solving.results import TaskResult
from reasoner.search import TRUSTED

BANDS = (0, 0.1, 0.5, TRUSTED, 1.01)


def first_answers(results: Iterable[TaskResult]) -> Iterator[tuple[float, bool]]:
    """Yield the confidence of each task's first answer that fits, and whether it is right."""
    for result in results:
        firsts = [attempts[0] for attempts in result.attempts]
        if all(one.verified for one in firsts):
            right = tuple(one.grid for one in firsts) == result.task.test_outputs
            yield min(one.confidence for one in firsts), right


def main() -> None:
    """Print each band of confidence, the last of which is trusted."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("corpus")
    options = parser.parse_args()
    for hints in (False, True):
        report = mining.solve(options.corpus, db=options.store, hints=hints)
        answers = list(first_answers(report.results))
        print(f"{'with' if hints else 'without'} hints, {sum(ok for _, ok in answers)} are right")
        for low, high in pairwise(BANDS):
            if inside := [one for one in answers if low <= one[0] < high]:
                stated, right = zip(*inside, strict=True)
                print(f"  from {low:.2f}, mean {fmean(stated):.0%}: {sum(right)} of {len(right)}")


if __name__ == "__main__":
    main()
