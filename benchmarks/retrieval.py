"""Relevance, calibration, recall and speed of hints: `python -m benchmarks.retrieval STORE`.

The store should hold the library and its clusters, as `arcmine build --no-search` leaves it. Each
task is in turn the query, which withholds it and uses the weights that were fitted without it.
"""

import argparse
import gc
import pickle
import resource
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np
from scipy.stats import binomtest

from mining.corpora import load_corpus
from mining.retrieval import Retriever, update_hint_weights
from mining.retrieval.decontamination import CopyFinder
from mining.retrieval.evaluation import Evaluation, Judged, evaluate
from mining.retrieval.marks import marks_of
from mining.retrieval.retriever import DEFAULT_THRESHOLD
from mining.retrieval.signals import Kind
from mining.store import Store
from mining.store.rows.tasks import TaskRow

CLUSTERS, FUNCTIONS = 5, 20
KINDS = (Kind.SOURCE, Kind.CLUSTER, Kind.PATTERN)
BINS = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1.01)
TARGET_CORPUS = "arc2/train-new"
TARGET_PRECISION, TARGET_COVERAGE, TARGET_RECALL = 0.7, 0.5, 0.5
TARGET_RANKING_SECONDS = 0.1
TARGET_COMMAND_SECONDS = 3.0


def recall(suggested: Collection[str], used: Collection[str]) -> float:
    """Return the share of what a solution uses that was suggested."""
    return len(set(suggested) & set(used)) / len(set(used))


def print_recall(
    label: str, own: Sequence[Evaluation], everyone: Sequence[Evaluation], length: int
) -> float:
    """Print and return the recall of `clusters` or `functions`, beside the most frequent."""
    counts = Counter(name for one in everyone for name in getattr(one, label))
    scores = []
    for one in own:
        if used := getattr(one, label):
            frequent = [name for name, _ in (counts - Counter(used)).most_common(length)]
            suggested = getattr(one.hints, label)[:length]
            scores.append((recall(suggested, used), recall(frequent, used)))
    if not scores:
        return 0.0
    ours, baseline = np.mean(scores, axis=0)
    margin = 1.96 * np.std(scores, axis=0)[0] / len(scores) ** 0.5
    print(
        f"  recall of own {label} in {length}: {ours:.1%} (±{margin:.1%}); "
        f"most frequent {baseline:.1%}"
    )
    return float(ours)


def share_relevant(judged: Sequence[Judged]) -> str:
    """Return the share of some hints that were relevant, with its 95% interval."""
    if not judged:
        return "none"
    test = binomtest(sum(one.relevant for one in judged), len(judged))
    low, high = test.proportion_ci(method="wilson")
    return f"{test.statistic:.1%} of {test.n} ({low:.0%} to {high:.0%})"


def print_precision(own: Sequence[Evaluation], kind: Kind) -> bool:
    """Print how often the first hint is relevant; return whether the default meets the target."""
    firsts = [one.judged[kind][0] for one in own if one.judged[kind]]
    firsts.sort(key=lambda one: -one.probability)
    for threshold in (0, DEFAULT_THRESHOLD, 0.5):
        shown = [one for one in firsts if one.probability >= threshold]
        print(
            f"  first {kind} at {threshold:.1f}: for {len(shown) / len(own):.0%} of tasks, "
            f"relevant {share_relevant(shown)}"
        )
    print(
        f"  first {kind}, for the likelier half of tasks: {share_relevant(firsts[: len(own) // 2])}"
    )
    shown = [one.relevant for one in firsts if one.probability >= DEFAULT_THRESHOLD]
    return len(shown) >= TARGET_COVERAGE * len(own) and fmean(shown) >= TARGET_PRECISION


def print_calibration(everyone: Sequence[Evaluation]) -> None:
    """Print, for ranges of stated probability, the share of hints that were relevant."""
    for kind in KINDS:
        judged = [hint for one in everyone for hint in one.judged[kind]]
        error = 0.0
        print(f"calibration of {kind} hints")
        for low, high in pairwise(BINS):
            if inside := [one for one in judged if low <= one.probability < high]:
                stated = fmean(one.probability for one in inside)
                error += (
                    abs(stated - fmean(one.relevant for one in inside)) * len(inside) / len(judged)
                )
                print(f"  stated {stated:.0%}: {share_relevant(inside)}")
        print(f"  expected calibration error {error:.1%}")


def timed_evaluations(
    store: Store, retriever: Retriever
) -> tuple[dict[str, list[Evaluation]], bool]:
    """Return each corpus's evaluations and whether ranking is quick enough, printing the times."""
    found, seconds = defaultdict(list), []
    for row in store.read(TaskRow, id=[source.task_id for source in retriever.sources]):
        gc.freeze()  # As a worker of `solve` does with what it has loaded, and keeps no results.
        start = time.process_time()
        hints = retriever.hints(row.task.puzzle, threshold=0)
        seconds.append(time.process_time() - start)
        found[row.corpus].append(evaluate(retriever, row.task, hints))
    median, most, worst = np.percentile(seconds, [50, 95, 100])
    print(
        f"ranking, CPU ms: median {1000 * median:.0f} (target "
        f"{1000 * TARGET_RANKING_SECONDS:.0f}), "
        f"95th percentile {1000 * most:.0f}, worst {1000 * worst:.0f}; mean work charged "
        f"{fmean(one.hints.work for own in found.values() for one in own):,.0f}"
    )
    return found, bool(median <= TARGET_RANKING_SECONDS)


def time_command(store: Store, task: str) -> bool:
    """Print the CPU time of `arcmine hints` as a whole process; return whether it is in time."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "mining", "hints", task, "--db", str(store.path)]
    subprocess.run(command, check=True, capture_output=True)
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    print(f"arcmine hints: {seconds:.2f} CPU s (target {TARGET_COMMAND_SECONDS})")
    return seconds <= TARGET_COMMAND_SECONDS


def count_copies(stored: str, solved: str) -> None:
    """Print only the total of one corpus's tasks that have a copy in another."""
    finder = CopyFinder([marks_of(task) for task in load_corpus(stored)])
    copied = sum(bool(finder.copies_of(task.puzzle)) for task in load_corpus(solved))
    print(f"{copied} tasks of {solved} have a copy in {stored}")


def main() -> int:
    """Print the figures, and return 1 if any misses its target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("--copies", action="store_true", help="count arc1/eval in arc2/train too")
    options = parser.parse_args()

    store, start = Store(options.store), time.process_time()
    update_hint_weights(store)
    print(f"weights brought up to date in {time.process_time() - start:.1f} CPU s")
    start = time.process_time()
    retriever = Retriever.load(store)
    seconds, size = time.process_time() - start, len(pickle.dumps(retriever))
    print(f"{len(retriever)} sources: loaded in {seconds:.2f} CPU s, {size / 1e6:.2f} MB pickled")
    found, in_time = timed_evaluations(store, retriever)
    everyone = [one for own in found.values() for one in own]
    met = [in_time, time_command(store, "arc1/train:00d62c1b")]
    for corpus, own in found.items():
        print(f"{corpus}: a random source is relevant to {fmean(one.chance for one in own):.1%}")
        precise = {kind: print_precision(own, kind) for kind in KINDS}
        clusters = print_recall("clusters", own, everyone, CLUSTERS)
        print_recall("functions", own, everyone, FUNCTIONS)
        if corpus == TARGET_CORPUS:
            met += [precise[Kind.SOURCE], clusters >= TARGET_RECALL]
    print_calibration(everyone)
    if options.copies:
        count_copies("arc2/train", "arc1/eval")
    return int(not all(met))


if __name__ == "__main__":
    raise SystemExit(main())
