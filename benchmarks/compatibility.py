"""CPU time of reading and running a STAND-IN for the 400-solver file, which is not at hand.

Five model-written solvers in arc-dsl stand in for the 400. Four ordinary ones take turns on the
inputs of 399 training tasks. The fifth plays the real file's hot spot: it calls `occurrences` once
per cell of four 30x30 grids. They solve no task, and the real file's time may differ.
"""

import random
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from dsl.dialects import read_solvers
from dsl.primitives import as_indices, neighbors, occurrences, shift_to_origin, to_object
from dsl.types import Grid, Indices, Object
from mining.corpora import load_corpus

STAND_IN = Path(__file__).with_name("stand_in_solvers.txt")


def plain_occurrences(grid: Grid, obj: Object) -> Indices:
    """Return what `occurrences` does, by trying every corner in turn."""
    cells, height, width = shift_to_origin(obj), len(grid), len(grid[0])
    return frozenset(
        (top, left)
        for top, left in as_indices(grid)
        if all(
            top + i < height and left + j < width and grid[top + i][left + j] == color
            for color, (i, j) in cells
        )
    )


def speckled_grid(seed: int) -> Grid:
    """Return a 30x30 grid that is three quarters black, so that windows match in many places."""
    rng = random.Random(seed)
    return tuple(tuple(rng.choices((0, 1, 2), (6, 1, 1), k=30)) for _ in range(30))


def report(label: str, work: Callable[[], list[object]]) -> list[object]:
    """Print the CPU time of the work and the number of its results, and return them."""
    start = time.process_time()
    results = work()
    print(f"{time.process_time() - start:6.2f} s  {label} ({len(results):,})")
    return results


def main() -> None:
    print("A stand-in, not the real arc-dsl-llm file. CPU seconds:")
    text = STAND_IN.read_text()
    *ordinary, hot = (solver.program for solver in read_solvers(text).solvers)
    tasks = load_corpus("arc1/train")[:399]
    runs = [(p, pair.input) for p, task in zip(cycle(ordinary), tasks) for pair in task.pairs]
    large = [speckled_grid(seed) for seed in range(4)]
    # A comment makes each copy a new text, which no cache has seen.
    copies = "".join(text.replace("return O", f"return O  # {copy}") for copy in range(80))

    report("read and rewrite solvers", lambda: [*read_solvers(copies).solvers])
    report("run ordinary solvers on grids", lambda: [program.run(grid) for program, grid in runs])
    report("run the hot solver on 30x30 grids", lambda: [hot.run(grid) for grid in large])

    grid = large[0]
    windows = [to_object(neighbors(location), grid) for location in as_indices(grid)]
    fast = report("calls of occurrences", lambda: [occurrences(grid, w) for w in windows])
    plain = report("the same by plain loops", lambda: [plain_occurrences(grid, w) for w in windows])
    if fast != plain:
        raise SystemExit("occurrences disagrees with the plain loops")


if __name__ == "__main__":
    main()
