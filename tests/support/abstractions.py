"""Stores whose tasks are made by running given programs."""

import random
from textwrap import dedent, indent

from dsl.programs import Program
from dsl.task import Pair
from mining.store import Change
from mining.store.rows.programs import ProgramRow
from tests.support.retrieval import drawing, store_with, stored, task_of


def solver(body):
    return Program(
        f"def solver_virtual(I):\n{indent(dedent(body).strip(), '    ')}\n    return O\n"
    )


def task_by(body, number):
    dice, program = random.Random(number), solver(body)
    grids = [drawing(dice) for _ in range(4)]
    return task_of([Pair(grid, program.run(grid)) for grid in grids], f"t{number}")


def rows_for(body, number, origin="library", gives_hints=True):
    task, program = task_by(body, number), solver(body)
    facts = (program.source, program.length, program.functions, True, (), task.fingerprint)
    row = ProgramRow(f"{task.id}/{origin}", task.id, origin, *facts)
    return stored(task, gives_hints) + Change((row,))


def store_of(folder, *bodies):
    return store_with(folder, *(rows_for(body, n) for n, body in enumerate(bodies)))


LARGEST = (
    "O = to_grid(largest(find_objects(I, BLACK)), BLACK)",
    "all = find_objects(background=BLACK, grid=I)\nbig = largest(all)\nO = erase_patch(I, big)",
    "x1 = find_objects(I, diagonal=True)\nx2 = largest(x1)\nO = move_object(I, x2, DOWN)",
    "O = crop_inside(I, largest(find_objects(I)))",
)
"""Four spellings of "the largest object", which share nothing else."""
