"""Small tasks with known rules, and ways to put them on disk."""

import json
import random

from dsl.task import Pair, Task

MIRROR = "def solver_virtual(I):\n    O = vertical_mirror(I)\n    return O\n"


def noise(seed, height=4, width=5):
    rng = random.Random(seed)
    return tuple(tuple(rng.randrange(10) for _ in range(width)) for _ in range(height))


def task_by(rule, id, seed):
    grids = [noise(seed * 10 + number) for number in range(4)]
    train = tuple(Pair(grid, rule(grid)) for grid in grids[:3])
    return Task(id, train, (grids[3],), (rule(grids[3]),))


def mirror_task(id="mirror", seed=1):
    return task_by(lambda grid: tuple(row[::-1] for row in grid), id, seed)


def flip_task(id="flip", seed=2):
    return task_by(lambda grid: grid[::-1], id, seed)


def lawless(grid):
    return noise(repr(grid), 3, 3)


def lawless_task(id="lawless", seed=3):
    """A task that no program solves: its outputs are noise of their own."""
    return task_by(lawless, id, seed)


def document(task):
    """Return a task as ARC's JSON has it."""
    tests = zip(task.test_inputs, task.test_outputs, strict=True)
    plain = {
        "train": [{"input": pair.input, "output": pair.output} for pair in task.train],
        "test": [{"input": given} | ({"output": out} if out else {}) for given, out in tests],
    }
    return json.loads(json.dumps(plain))


def write_tasks(folder, *tasks):
    folder.mkdir(parents=True, exist_ok=True)
    for task in tasks:
        (folder / f"{task.id}.json").write_text(json.dumps(document(task)))
    return folder
