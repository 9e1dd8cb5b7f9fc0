"""How `build` grows with the corpus, and with workers: `python -m benchmarks.scale [PART]`.

Corpora are the development splits' tasks, turned, mirrored and recolored at random. `corpus`
builds 1,000 and 10,000 of them without search; `workers` searches some with one worker and two.
"""

import argparse
import json
import random
import tempfile
from pathlib import Path

from benchmarks.processes import Measured, measure
from dsl.task import Task
from dsl.types import Grid
from mining.corpora import load_corpus


def augmented(task: Task, rng: random.Random) -> dict[str, object]:
    """Return a task under a random symmetry and palette, as JSON has it."""
    palette = rng.sample(range(10), 10)
    transpose, rows, columns = rng.random() < 0.5, rng.choice((1, -1)), rng.choice((1, -1))

    def disguise(grid: Grid) -> list[list[int]]:
        turned = tuple(zip(*grid, strict=True)) if transpose else grid
        return [[palette[color] for color in row[::columns]] for row in turned[::rows]]

    pairs = [{"input": disguise(p.input), "output": disguise(p.output)} for p in task.pairs]
    return {"train": pairs[: len(task.train)], "test": pairs[len(task.train) :]}


def build(count: int, *options: object) -> Measured:
    """Return what it takes to build this many augmented tasks into a new store."""
    rng, tasks = random.Random(0), load_corpus("arc1/train") + load_corpus("arc2/train-new")
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "tasks.jsonl").open("w") as file:
            for _ in range(count):
                print(json.dumps(augmented(rng.choice(tasks), rng)), file=file)
        return measure("build", "tasks.jsonl", "--no-clusters", *options, cwd=Path(folder))


def corpus() -> None:
    small, large = (build(count, "--no-search") for count in (1_000, 10_000))
    print(f"1,000 tasks: {small}\n10,000 tasks: {large}")
    ratios = (
        getattr(large, x) / getattr(small, x) for x in ("seconds", "cpu_seconds", "megabytes")
    )
    print("ten times the tasks: {:.1f}x time, {:.1f}x CPU, {:.2f}x memory".format(*ratios))


def workers() -> None:
    build(2, "--effort", "quick")  # so that the kernels are compiled
    for effort in ("normal", "quick"):
        one, two = (build(200, "--effort", effort, "--workers", count) for count in (1, 2))
        print(f"{effort} effort, one worker: {one}\ntwo workers: {two}")
        print(f"speed-up: {one.seconds / two.seconds:.2f}x", flush=True)


def main() -> None:
    parts = {"corpus": corpus, "workers": workers}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    chosen = parser.parse_args().part
    for name in [chosen] if chosen else parts:
        parts[name]()


if __name__ == "__main__":
    main()
