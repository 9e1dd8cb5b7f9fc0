"""Score against CPU time, without hints: `python -m benchmarks.effort_curve SPLIT --plot FILE`."""

import argparse
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.reasoner import DEVELOPMENT, Totals, measure
from mining.corpora import load_corpus
from reasoner.effort import Effort

POINTS = {
    "quick / 10": (Effort.QUICK, 0.1),
    "quick": (Effort.QUICK, 1.0),
    "normal": (Effort.NORMAL, 1.0),
    "deep": (Effort.DEEP, 1.0),
    "deep x 10": (Effort.DEEP, 10.0),
}


def position(totals: Totals) -> tuple[float, float]:
    """Return the CPU seconds a task and the score in percent."""
    return totals.seconds / totals.tasks, 100 * totals.score / totals.tasks


def plot(points: dict[str, Totals], title: str, path: Path) -> None:
    """Draw the scores over a logarithmic axis of time."""
    axes = Figure(figsize=(6, 3), dpi=130, layout="constrained").subplots()
    axes.semilogx(*zip(*map(position, points.values()), strict=True), marker="o")
    for name, totals in points.items():
        axes.annotate(name, position(totals), (0, 7), textcoords="offset points", ha="center")
    axes.set(title=title, xlabel="CPU seconds a task", ylabel="pass@2, %")
    axes.margins(0.1, 0.15)
    axes.spines[["top", "right"]].set_visible(False)
    axes.figure.savefig(path)


def main() -> None:
    """Print each point, and perhaps draw them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=DEVELOPMENT)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth task")
    parser.add_argument("--workers", type=int, help="default: one per core")
    parser.add_argument("--plot", type=Path, metavar="FILE")
    options = parser.parse_args()
    tasks, points = load_corpus(options.split)[:: options.every], {}
    for name, (effort, share) in POINTS.items():
        points[name] = totals = measure(tasks, effort, options.workers, share=share)
        seconds, score = position(totals)
        print(
            f"{name:10} {score:5.1f}% in {seconds:6.2f} CPU s, {totals.megabytes:.0f} MB a worker, "
            f"{totals.crashed} crashes",
            flush=True,
        )
        if options.plot:
            plot(points, f"{len(tasks)} tasks of {options.split}", options.plot)


if __name__ == "__main__":
    main()
