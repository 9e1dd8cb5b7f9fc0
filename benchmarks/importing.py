"""Importing a large table of samples, most of them wrong: `python -m benchmarks.importing`.

The rows are generated, all different, and carry no flags that would spare running them. Half use
numpy. One in a hundred is right, one in twenty has a syntax error, and one in 2,000 never ends.
"""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet

import mining
from benchmarks.processes import measure
from mining.corpora import load_corpus

RIGHT = {
    "3c9b0459": "[row[::-1] for row in grid[::-1]]",
    "67a3c6ac": "[row[::-1] for row in grid]",
    "68b16354": "grid[::-1]",
    "74dd1130": "[list(row) for row in zip(*grid)]",
}
WITH_LISTS = '''def transform(grid):
    """Recolor the cells that touch color {a}."""
    height, width = len(grid), len(grid[0])
    out = [row[:] for row in grid]
    for i in range(height):
        for j in range(width):
            near = [grid[y][x] for y, x in ((i - 1, j), (i, j - 1)) if y >= 0 and x >= 0]
            if {a} in near and (i * {n} + j) % 7 < 5:
                out[i][j] = {b}
    return out
'''
WITH_ARRAYS = """import numpy as np

def transform(grid):
    cells = np.array(grid)
    mask = np.roll(cells == {a}, {n} % 3, axis=0)
    cells[mask] = {b}
    return cells.tolist()
"""


def sample(number: int, ids: list[str], rng: random.Random) -> dict[str, str]:
    """Return one row."""
    task_id, draw = rng.choice(ids), rng.random()
    code = rng.choice((WITH_LISTS, WITH_ARRAYS))
    code = code.format(a=rng.randrange(10), b=rng.randrange(10), n=number)
    if draw < 0.01:
        task_id, result = rng.choice(list(RIGHT.items()))
        code = f"def transform(grid):\n    assert len(grid) < {100 + number}\n    return {result}\n"
    elif draw < 0.06:
        code = code.replace("):", ")", 1)
    elif draw < 0.0605:
        code = f"def transform(grid):\n    while {number + 1}:\n        pass\n"
    return {"task_id": task_id, "code": code, "model": "generated"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    rows = parser.parse_args().rows
    tasks, rng = load_corpus("arc1/train"), random.Random(0)
    ids = [task.id for task in tasks]
    with tempfile.TemporaryDirectory() as scratch:
        table = pa.Table.from_pylist([sample(number, ids, rng) for number in range(rows)])
        pyarrow.parquet.write_table(table, Path(scratch, "samples.parquet"))
        for label in ("import", "the same again"):
            ran = measure(
                "import", "samples.parquet", "--workers", "2", "--json", cwd=Path(scratch)
            )
            report = json.loads(ran.output)
            print(f"{label}: {ran}; {report['accepted']} accepted, {report['rejected_by_cause']}")

        db, seconds = Path(scratch, "added.duckdb"), []
        for task in (task for task in tasks if task.id in RIGHT):
            started = time.perf_counter()
            assert mining.add(task, f"def solve(grid): return {RIGHT[task.id]}", db=db)
            seconds.append(time.perf_counter() - started)
        print(f"mining.add: {seconds[0]:.2f} s at first, then {min(seconds[1:]):.2f} s")


if __name__ == "__main__":
    main()
