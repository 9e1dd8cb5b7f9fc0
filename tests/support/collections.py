"""Small, model-written look-alikes of the public collections of programs and prose."""

import json
from textwrap import dedent

from dsl.task import Pair
from tests.support.tasks import document, flip_task, mirror_task, noise, task_by


def turn_task(id="turn", seed=4):
    return task_by(lambda grid: tuple(zip(*grid[::-1], strict=True)), id, seed)


TASKS = [mirror_task(), flip_task(), turn_task()]

MIRROR = "def transform(grid):\n    return [row[::-1] for row in grid]\n"
FLIP = "import numpy as np\n\ndef transform(grid):\n    return np.flipud(grid)\n"
MIT = "MIT License\n\nPermission is hereby granted, free of charge, to any person"


def write(folder, files):
    """Write files by their relative paths: bytes, text, a list of rows, or any other JSON."""
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith(".jsonl"):
            content = "".join(json.dumps(row) + "\n" for row in content)
        elif not isinstance(content, str | bytes):
            content = json.dumps(content)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


def examples(task):
    return [{"input": pair.input, "output": pair.output} for pair in task.pairs]


def mirrored_pairs(count, width):
    grids = (noise(100 + number, 3, width) for number in range(count))
    return [Pair(grid, tuple(row[::-1] for row in grid)) for grid in grids]


BARC_COMMON = '''
    import numpy as np

    def reflect_x(grid):
        """Reverse the order of x."""
        return grid[::-1, :]

    def visualize(generate, solve):
        import matplotlib.pyplot as plt
'''
BARC_SEED = """
    from common import *
    from typing import *

    # concepts:
    # reflection, symmetry

    # description:
    # In the input you will see colored noise.
    # To make the output, reflect it from left to right.

    def main(input_grid):
        # Make a copy of the input grid
        # grid = input_grid.copy()

        # reverse the order of the columns
        return reflect_x(input_grid)

    def generate_input():
        # choose colors at random for every cell
        return np.random.randint(0, 10, (5, 4))

    if __name__ == '__main__':
        visualize(generate_input, main)
"""


def larc(task, **descriptions):
    def entry(text, verified, followed):
        return {
            "see_description": "In the input, you should see...speckles of many colors",
            "grid_description": "The output grid size...stays the same",
            "do_description": f"To make the output, you have to...{text}",
            "succeeded_verification": verified,
            "builds": {"b": {"success": followed}},
        }

    described = {key: entry(*values) for key, values in descriptions.items()}
    return {"name": f"{task.id}.json", **document(task), "descriptions": described}
