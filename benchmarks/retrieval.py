"""Recall and speed of retrieval: `python -m benchmarks.retrieval STORE`.

The store should hold the library and its clusters, as `arcmine build --no-search` leaves it. Each
task is in turn the query, which withholds it, so the figures are leave-one-out.
"""

import argparse
import gc
import pickle
import resource
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Collection, Sequence
from statistics import fmean

import numpy as np

from mining.corpora import load_corpus
from mining.retrieval import Retriever
from mining.retrieval.decontamination import CopyFinder
from mining.retrieval.marks import marks_of
from mining.store import Store
from mining.store.rows.tasks import TaskRow
from reasoner.hints import Hints

CLUSTERS, FUNCTIONS = 5, 20
TARGET_RATIO = 1.3
TARGET_RANKING_SECONDS = 0.2
TARGET_COMMAND_SECONDS = 3.0


def recall(suggested: Collection[str], used: Collection[str]) -> float:
    """Return the share of what a solution uses that was suggested."""
    return len(set(suggested) & set(used)) / len(set(used))


def compare(
    label: str, ranked: Sequence[Sequence[str]], used: Sequence[Sequence[str]], length: int
) -> bool:
    """Print recall beside that of the other tasks' most frequent; return whether it is enough."""
    counts = Counter(name for names in used for name in names)
    scores = []
    for suggested, own in zip(ranked, used, strict=True):
        if own:
            frequent = [name for name, _ in (counts - Counter(own)).most_common(length)]
            scores.append((recall(suggested[:length], own), recall(frequent, own)))
    if not scores:
        print(f"{label}: the store has none")
        return False
    ours, baseline = np.mean(scores, axis=0)
    resampled = np.random.default_rng(0).choice(scores, (2000, len(scores))).mean(axis=1)
    low, high = np.percentile(resampled[:, 0] / resampled[:, 1], [2.5, 97.5])
    print(
        f"{length} {label}, {len(scores)} tasks: recall {ours:.1%}, most frequent {baseline:.1%}, "
        f"ratio {ours / baseline:.2f} (95% interval {low:.2f} to {high:.2f}; target {TARGET_RATIO})"
    )
    return bool(ours >= TARGET_RATIO * baseline)


def timed_hints(store: Store, retriever: Retriever) -> tuple[list[Hints], bool]:
    """Return each source's own hints and whether all came in time, printing the times."""
    found, seconds = [], []
    rows = list(store.read(TaskRow, id=[source.task_id for source in retriever.sources]))
    for row in rows:
        gc.freeze()  # As a worker of `solve` does with what it has loaded, and keeps no results.
        start = time.process_time()
        found.append(retriever.hints(row.task.puzzle))
        seconds.append(time.process_time() - start)
    median, most, worst = 1000 * np.percentile(seconds, [50, 95, 100])
    print(
        f"ranking, CPU ms: mean {1000 * fmean(seconds):.0f}, median {median:.0f}, 95th percentile "
        f"{most:.0f}, worst {worst:.0f} (target {1000 * TARGET_RANKING_SECONDS:.0f}); "
        f"{sum(one > TARGET_RANKING_SECONDS for one in seconds)} over; "
        f"mean work charged {fmean(hints.work for hints in found):,.0f}"
    )
    return found, max(seconds) <= TARGET_RANKING_SECONDS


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
    retriever = Retriever.load(store)
    seconds, size = time.process_time() - start, len(pickle.dumps(retriever))
    print(f"{len(retriever)} sources: loaded in {seconds:.2f} CPU s, {size / 1e6:.2f} MB pickled")
    found, in_time = timed_hints(store, retriever)
    functions = [source.functions for source in retriever.sources]
    clusters = [[retriever.cluster_names[id] for id in one.clusters] for one in retriever.sources]
    met = [
        in_time,
        compare("clusters", [hints.clusters for hints in found], clusters, CLUSTERS),
        compare("functions", [hints.functions for hints in found], functions, FUNCTIONS),
        time_command(store, "arc1/train:00d62c1b"),
    ]
    if options.copies:
        count_copies("arc2/train", "arc1/eval")
    return int(not all(met))


if __name__ == "__main__":
    raise SystemExit(main())
