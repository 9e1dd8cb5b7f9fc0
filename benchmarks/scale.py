"""How building grows with the corpus, the store and the workers: `python -m benchmarks.scale PART`.

`task` builds disguised development tasks without search or clusters. `generated` takes variants of
STORE's tasks through `import` and `build`, and then ten times as many. `growth` adds 100 tasks to
STORE, and to a store of very many copies of its rows. `writer` runs each long job on Dask twice:
the second time its worker answers at once, so that the command's own process sets the pace.
`workers` searches with one worker and with two.

STORE is left as it is. `--release` names a checkout to measure beside this.
"""

import argparse
import json
import os
import random
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import mining
from benchmarks.processes import Measured, measure
from dsl.task import Task
from dsl.types import Grid
from mining.library import open_source
from mining.store import Store
from mining.store.refitting import keep_fitted
from mining.workers import cluster

BARE = ("--no-search", "--no-clusters")

COPIED = {
    "tasks": "id",
    "stages": "task_id",
    "scenes": "task_id",
    "detections": "task_id",
    "profiles": "task_id",
    "programs": "id task_id",
    "commentaries": "id task_id program_id",
    "chunks": "id task_id commentary_id",
    "tactics": "id task_id commentary_id",
    "steps": "task_id commentary_id",
    "chunk_groups": "chunk_id task_id",
    "tactic_clusters": "tactic_id task_id",
}
"""The tables that grow with the tasks, and their columns of ids."""

FITTING = (
    "learning",
    "chunks.updating",
    "abstracting.updating",
    "clusters.updating",
    "retrieval.learning",
)


def augmented(task: Task, rng: random.Random) -> dict[str, object]:
    """Return a task under a random symmetry and palette, as JSON has it."""
    palette = rng.sample(range(10), 10)
    transpose, rows, columns = rng.random() < 0.5, rng.choice((1, -1)), rng.choice((1, -1))

    def disguise(grid: Grid) -> list[list[int]]:
        turned = tuple(zip(*grid, strict=True)) if transpose else grid
        return [[palette[color] for color in row[::columns]] for row in turned[::rows]]

    pairs = [{"input": disguise(p.input), "output": disguise(p.output)} for p in task.pairs]
    return {"train": pairs[: len(task.train)], "test": pairs[len(task.train) :]}


@contextmanager
def scratch() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder)


def write_augmented(folder: Path, count: int) -> Path:
    rng, tasks = random.Random(0), list(open_source())
    lines = (json.dumps(augmented(rng.choice(tasks), rng)) + "\n" for _ in range(count))
    with (path := folder / "tasks.jsonl").open("w") as file:
        file.writelines(lines)
    return path


def write_variants(folder: Path, count: int, store: Path) -> Path:
    path = folder / "variants.jsonl"
    options = ("--kind", "variants", "--count", count, "--out", path, "--db", store.resolve())
    measure("generate", *options, cwd=folder)
    return path


def build(count: int, *options: object, checkout: Path | None = None) -> Measured:
    """Return what it takes to build this many augmented tasks into a new store."""
    env = checkout and {**os.environ, "PYTHONPATH": str(checkout.resolve())}
    with scratch() as folder:
        return measure("build", write_augmented(folder, count), *options, cwd=folder, env=env)


def task(given: argparse.Namespace) -> None:
    count = given.tasks or 1_000
    runs: dict[str, tuple[tuple[str, ...], Path | None]] = {
        "with patterns": (BARE, None),
        "without": ((*BARE, "--no-patterns"), None),
    }
    if given.release:
        runs["release"] = (BARE, given.release)
    for name, (options, checkout) in runs.items():
        took = build(count, *options, checkout=checkout)
        print(f"{name}: {took}; {took.cpu_seconds / count:.3f} CPU s a task", flush=True)


def generated(given: argparse.Namespace) -> None:
    count, totals = given.tasks or 10_000, []
    with scratch() as folder:
        path = given.file or write_variants(folder, count, given.store)
        for size in (count // 10, count):
            options = (path.resolve(), "--limit", size, "--db", f"{size}.duckdb")
            importing = measure("import", *options, cwd=folder)
            print(f"{size:,} tasks\n  import: {importing}", flush=True)
            building = measure("build", *options, *given.options, cwd=folder)
            print(f"  build: {building}", flush=True)
            totals.append(importing.seconds + building.seconds)
    print(f"ten times the tasks: {totals[1] / totals[0]:.1f}x the time")


def growth(given: argparse.Namespace) -> None:
    with scratch() as folder:
        path = write_variants(folder, 100, given.store)
        for size in (3_000, given.tasks or 100_000):
            store = Store(shutil.copyfile(given.store, folder / f"{size}.duckdb"))
            multiply(store, size)
            print(f"{store.counts()['tasks']:,} tasks, and 100 more")
            for command in ("import", "build"):
                took = measure(command, path, "--db", store.path, cwd=folder)
                print(f"  {command}: {took}", flush=True)


def multiply(store: Store, size: int) -> None:
    """Copy a store's rows under new ids until it has `size` tasks, and declare it fitted."""
    copies = -(-size // store.counts()["tasks"])
    for table, ids in COPIED.items():
        renamed = ", ".join(f"{id} || '-' || copy AS {id}" for id in ids.split())
        owner = "id" if table == "tasks" else "task_id"
        with store.writing() as db:
            db.execute(
                f"INSERT INTO {table} SELECT stored.* REPLACE ({renamed}) "
                f"FROM range(1, {copies}) AS copies(copy), {table} AS stored WHERE {owner} != ''"
            )

    def declare(
        store: Store, stage: str, conditions: Callable[[], object], *_: object, **__: object
    ) -> None:
        keep_fitted(store, stage, conditions, lambda: None, refit=True)

    with ExitStack() as patches:
        for module in FITTING:
            patches.enter_context(patch(f"mining.{module}.keep_fitted", declare))
        mining.build(db=store, limit=1, search=False)


def writer(given: argparse.Namespace) -> None:
    from distributed import Client

    count = given.tasks or 500
    with (
        scratch() as folder,
        Client(n_workers=1, threads_per_worker=1, dashboard_address=None) as client,
    ):
        client.run(_remember_results)
        variants, tasks = write_variants(folder, count, given.store), write_augmented(folder, count)
        jobs: dict[str, Callable[..., object]] = {
            "import": partial(mining.import_path, variants),
            "build": partial(mining.build, tasks, search=False, clusters=False, patterns=False),
            "solve": partial(mining.solve, tasks, hints=False, effort="quick", share=0.05),
        }
        for name, job in jobs.items():
            seconds = []
            for attempt in ("first", "again"):
                started = time.perf_counter()
                job(db=folder / f"{name}-{attempt}.duckdb", scheduler=client.scheduler.address)
                seconds.append(time.perf_counter() - started)
            first, again = (1000 * one / count for one in seconds)
            print(f"{name}: {first:.1f} ms a task; answered at once, {again:.1f} ms", flush=True)


def _remember_results() -> None:
    """Make a Dask worker answer at once any job that it has done before."""
    apply, results = cluster._apply, {}

    def remembering(function: Callable[[object], object], wrapped: Any) -> object:
        if (key := hash(repr(wrapped.job))) not in results:
            results[key] = apply(function, wrapped)
        return results[key]

    cluster._apply = remembering


def workers(given: argparse.Namespace) -> None:
    for name, checkout in (("this", None), ("release", given.release))[: 1 + bool(given.release)]:
        build(2, "--no-clusters", "--effort", "quick", checkout=checkout)  # Compiles the kernels.
        one, two = (
            build(given.tasks or 200, "--no-clusters", "--workers", count, checkout=checkout)
            for count in (1, 2)
        )
        print(f"{name}, one worker: {one}\ntwo workers: {two}")
        print(f"speed-up: {one.seconds / two.seconds:.2f}x", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (task, generated, growth, writer, workers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--store", type=Path, default=Path("arcmine.duckdb"))
    parser.add_argument("--tasks", type=int, help="how many, in place of the part's own number")
    parser.add_argument("--file", type=Path, help="for `generated`: tasks in place of new variants")
    parser.add_argument("--release", type=Path, metavar="CHECKOUT")
    parser.add_argument(
        "--no-patterns",
        dest="options",
        action="store_const",
        const=["--no-patterns"],
        default=[],
        help="for `generated`",
    )
    given = parser.parse_args()
    parts[given.part](given)


if __name__ == "__main__":
    main()
