"""Score against the number of stored programs: `python -m benchmarks.learning_curve STORE CORPUS`.

Each point gives hints from the first tasks of one seeded shuffle of STORE, so it holds the last
point's. The runs are recorded in STORE and resume. Only totals are printed.
"""

import argparse
import random
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib.figure import Figure

import mining
from mining.retrieval import Retriever
from mining.solving.ablate import AblationRow
from reasoner.effort import Effort

SIZES = (50, 100, 200, 400)


def points(store: Path, corpus: str, effort: Effort) -> Iterator[tuple[int, AblationRow]]:
    """Yield each number of stored tasks with its result, from none to all."""
    ids = [source.task_id for source in Retriever.over(mining.Store(store)).sources]
    random.Random(0).shuffle(ids)
    for place, size in enumerate([*(size for size in SIZES if size < len(ids)), len(ids)]):
        with TemporaryDirectory() as folder:
            part = shutil.copy(store, folder)
            if ids[size:]:
                mining.exclude(tasks=ids[size:], db=part)
            rows = ["no-hints", "hints"]
            report = mining.ablate(corpus, rows=rows, db=store, hints_from=part, effort=effort)
        yield from [(0, report.rows[0])] * (place == 0)
        yield size, report.rows[1]


def plot(rows: dict[int, AblationRow], title: str, path: Path) -> None:
    """Draw the scores, with the 95% interval of each one's paired lift."""
    axes = Figure(figsize=(6, 3), dpi=130, layout="constrained").subplots()
    spreads = [row.lift.high - row.lift.value if row.lift else 0 for row in rows.values()]
    scores = [row.score.value for row in rows.values()]
    axes.errorbar(list(rows), scores, spreads, marker="o", ecolor="silver", capsize=3)
    axes.set(title=title, xlabel="Stored programs", ylabel="pass@2, %", xticks=list(rows))
    axes.spines[["top", "right"]].set_visible(False)
    axes.figure.savefig(path)


def main() -> None:
    """Print each point, and perhaps draw them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("corpus")
    parser.add_argument("--effort", type=Effort, choices=list(Effort), default=Effort.QUICK)
    parser.add_argument("--plot", type=Path, metavar="FILE")
    options = parser.parse_args()
    rows = {}
    for size, row in points(options.store, options.corpus, options.effort):
        rows[size] = row
        print(f"{size:5} programs: {row.score}, lift {row.lift or 0}, {row.cpu_seconds:.2f} CPU s")
    if options.plot:
        plot(rows, f"{options.corpus} at {options.effort} effort", options.plot)


if __name__ == "__main__":
    main()
