"""Small stores of solved tasks, written row by row, and tasks in disguise."""

import random
from dataclasses import replace

from dsl.programs import Program
from dsl.task import Pair, Task
from mining.commentary.parsing.comments import chunks_of
from mining.common.records import Commentary, Step
from mining.ingest.validation import store_commentary
from mining.retrieval import profile_task
from mining.store import Change, Store
from mining.store.rows.programs import ProgramRow
from mining.store.rows.tasks import TaskRow
from reasoner.hints import Tactic

RULES = {
    "fill": "fill(I, YELLOW, union_all(enclosed_regions(I, background=BLACK)))",
    "crop": "crop_to_content(I, background=BLACK)",
    "scale": "upscale(I, 2)",
    "mirror": "vertical_mirror(I)",
    "recolor": "replace(I, GREEN, RED)",
}
ADVICE = {
    "fill": Tactic("Fill enclosed holes", "paint the space inside closed walls", ("fill",)),
    "crop": Tactic("Cut away the margin", "keep only what is drawn", ("crop_to_content",)),
    "scale": Tactic("Enlarge every cell", "blow each pixel up to a block", ("upscale",)),
    "mirror": Tactic("Reflect about an axis", "swap left with right", ("vertical_mirror",)),
    "recolor": Tactic("Exchange a hue", "one paint becomes another", ("replace",)),
}


def program_for(rule):
    return Program(f"def solver_virtual(I):\n    O = {RULES[rule]}\n    return O\n")


def drawing(dice):
    """A green frame and a few blue dots beside it."""
    height, width = dice.randint(3, 5), dice.randint(3, 5)
    top, left = dice.randint(1, 2), dice.randint(1, 2)
    cells = [[0] * 11 for _ in range(9)]
    for row in range(height):
        for column in range(width):
            if row in (0, height - 1) or column in (0, width - 1):
                cells[top + row][left + column] = 3
    for _ in range(3):
        cells[dice.randint(1, 7)][dice.randint(8, 9)] = 1
    return tuple(map(tuple, cells))


def task_for(rule, number=0):
    id = f"{rule}{number}"
    dice, program = random.Random(id), program_for(rule)
    *train, test = (Pair(grid, program.run(grid)) for grid in (drawing(dice) for _ in range(4)))
    return Task(id, tuple(train), (test.input,), (test.output,))


def stored(task, gives_hints=True):
    return Change((TaskRow.of(task, "tests", gives_hints),)) + profile_task(task, ())


def solved(task, rule, origin="library", author=None, code=None, tactics=None, hints=()):
    """The rows of a task with its rule's program and a commentary, whose Part 2 may be given."""
    program = program_for(rule)
    row = ProgramRow(
        f"{task.id}/{origin}",
        task.id,
        origin,
        program.source,
        program.length,
        program.functions,
        True,
        hints,
        task.fingerprint,
    )
    code = code or (
        f"def apply_{rule}(I):\n    # Goal: Do the {rule}.\n    return {RULES[rule]}\n\n\n"
        f"def solver_virtual_chunked(I):\n    return apply_{rule}(I)\n"
    )
    tactics = tactics or (ADVICE[rule],)
    steps = (Step(f"Do the {rule}.", tactics[0].heading),)
    commentary = Commentary(program.source, (), code, chunks_of(code), tactics, "", steps, "")
    return stored(task) + Change((row,)) + store_commentary(row, commentary, author or origin)


def one_of_each(number=0, origin="library"):
    return [solved(task_for(rule, number), rule, origin) for rule in RULES]


def store_with(folder, *changes, name="hints"):
    store = Store(folder / f"{name}.duckdb", create=True)
    merged = Change(tuple(row for change in changes for row in change.rows))
    store.apply(merged)
    return store


def transformed(task, turns=0, mirror=False, colors=range(10), id="disguised"):
    """The task with every grid turned, mirrored and recolored alike."""

    def disguise(grid):
        for _ in range(turns):
            grid = tuple(zip(*grid[::-1], strict=True))
        return tuple(tuple(colors[cell] for cell in row[:: -1 if mirror else 1]) for row in grid)

    return replace(
        task,
        id=id,
        train=tuple(Pair(disguise(pair.input), disguise(pair.output)) for pair in task.train),
        test_inputs=tuple(map(disguise, task.test_inputs)),
        test_outputs=tuple(grid and disguise(grid) for grid in task.test_outputs),
    )


def task_of(pairs, id="made"):
    """The task that tests on the last of some pairs."""
    *train, test = pairs
    return Task(id, tuple(train), (test.input,), (test.output,))
