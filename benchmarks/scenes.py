"""CPU seconds to build scene graphs: `python -m benchmarks.scenes`."""

import random
import time
from collections.abc import Sequence

from dsl.scenes import View, scene_of
from dsl.types import MAX_SIDE, Grid
from mining.corpora import load_corpus

TARGET_SECONDS = 5.0


def corpus_grids(spec: str) -> list[Grid]:
    """Return every input and output of a corpus."""
    pairs = (pair for task in load_corpus(spec) for pair in task.pairs)
    return [grid for pair in pairs for grid in (pair.input, pair.output)]


def noise() -> Grid:
    """Return a grid of the largest size with about as many objects as one can hold."""
    draw = random.Random(0).randrange
    return tuple(tuple(draw(10) for _ in range(MAX_SIDE)) for _ in range(MAX_SIDE))


def time_features(grids: Sequence[Grid]) -> float:
    """Print and return the time for the paper's view, with every feature of every object."""
    start = time.process_time()
    objects = sum(len(scene_of(grid).objects) for grid in grids)
    seconds = time.process_time() - start
    print(f"{len(grids):,} grids, {objects:,} objects: {seconds:.2f} s (target {TARGET_SECONDS} s)")
    return seconds


def time_relations(grid: Grid, view: View) -> None:
    """Print the time for one scene with its relations."""
    start = time.process_time()
    scene = scene_of(grid, view)
    counts = f"{len(scene.objects):,} objects, {len(scene.relations):,} relations"
    print(f"noise, {view}: {counts}: {time.process_time() - start:.2f} s")


def main() -> int:
    """Print the timings, and return 1 if the corpus took longer than its target."""
    seconds = time_features(corpus_grids("arc2/train"))
    for view in View:
        time_relations(noise(), view)
    return int(seconds > TARGET_SECONDS)


if __name__ == "__main__":
    raise SystemExit(main())
