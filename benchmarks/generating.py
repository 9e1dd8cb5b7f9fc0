"""Generated tasks: `python -m benchmarks.generating STORE MEASURE`.

`variants`, `inputs` and `rules` time a whole call, and check its file without the generator's code.
`coverage` counts the programs that yield 20 tasks. `learning` measures what `learn --from` adds:
each task is solved without itself and all that was generated from it.
"""

import argparse
import json
import random
import shutil
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import mining
from dsl import Grid, Program, Task
from mining.common.outputs import OutputFile
from mining.common.progress import SILENT
from mining.corpora.parsing import parse_task
from mining.generating.attempts import Attempter
from mining.generating.drafts import Kind, Limits
from mining.generating.inputs import new_inputs
from mining.generating.novelty import held_out_tasks
from mining.generating.output import GENERATED_TASKS, open_task_file
from mining.generating.parents import Parent, read_parents
from mining.retrieval.marks import mark_of
from mining.workers import Failure, open_pool
from reasoner.effort import Budget
from reasoner.interpreter import metered_run

COUNTS = {"variants": 50_000, "inputs": 5_000, "rules": 5_000, "coverage": 633, "learning": 233}
AUDITED = 300
WANTED, ATTEMPTS = 20, 100
PROBES = 12


def rate(store: Path, kind: str, count: int, out: Path) -> None:
    """Print the speed, the yield, the causes of rejection and an audit of the file."""
    start = time.perf_counter()
    report = mining.generate(kind, count, out, db=store, overwrite=True)
    seconds = time.perf_counter() - start
    print(f"{report.tasks:,} {kind} in {seconds:.1f} s: {report.tasks / seconds:.1f} a second")
    print(f"yield {report.tasks / report.attempts:.1%} of {report.attempts:,} attempts")
    for cause, number in report.rejected.items():
        print(f"  {number / report.attempts:6.1%} {cause}")
    lines = out.read_text().splitlines()
    sample = list(map(json.loads, random.Random(0).sample(lines, min(AUDITED, len(lines)))))
    right = sum(_reproduces(Program(one["program"]), parse_task(one, "")) for one in sample)
    print(f"{right} of {len(sample)} sampled programs reproduce their tasks")
    if kind == Kind.RULES:
        programs = [Program(json.loads(line)["program"]) for line in lines]
        print(f"{_distinct(programs):,} programs differ on {PROBES} shared grids, colors aside")


def coverage(store: Path, count: int) -> None:
    """Print how many of a seeded sample of programs yield `WANTED` tasks with new inputs."""
    opened = mining.Store(store)
    held_out = held_out_tasks(opened)
    parents = read_parents(opened, None, held_out)
    sample = random.Random(0).sample(parents, min(count, len(parents)))
    general = Attempter(Kind.INPUTS, new_inputs, (), Limits(), held_out, 0, "")

    def tasks_from(parent: Parent) -> int:
        attempter = replace(general, parents=[parent])
        with TemporaryDirectory() as folder:
            out = OutputFile(Path(folder, "tasks.jsonl"), GENERATED_TASKS)
            with open_task_file(out, "", False, SILENT) as file:
                while file.tasks < WANTED and file.next_attempt < ATTEMPTS and file.misses < WANTED:
                    file.offer(attempter.outcome(file.next_attempt))
        return file.tasks

    with open_pool(tasks_from) as pool:
        made = {parent.task.id: tasks for parent, tasks in pool.map(sample)}
    short = {
        id: tasks for id, tasks in made.items() if isinstance(tasks, Failure) or tasks < WANTED
    }
    print(f"{len(made) - len(short)} of {len(made)} programs yield {WANTED} tasks; not {short}")


def learning(store: Path, count: int, file: Path, folder: Path) -> None:
    """Print the paired lift from learning a file, at quick effort on `arc2/train-new`."""
    corpus, answers = mining.open_corpus("arc2/train-new", count), []
    db = shutil.copy(store, folder / "store.duckdb")
    for name in ("before", "after"):
        if name == "after":
            print(f"{mining.learn_from(file, db=db).derived} programs learned")
        answers.append(mining.solve(corpus, folder / f"{name}.json", db=db, effort="quick"))
    before = mining.score(answers[0].submission, corpus)
    after = mining.score(answers[1].submission, corpus, against=answers[0].submission)
    lift = "{:+.1f} ({:+.1f} to {:+.1f})".format(after.lift, *after.lift_interval)
    print(f"{before.score:.1f}% to {after.score:.1f}%, a lift of {lift}")


def _reproduces(program: Program, task: Task) -> bool:
    return all(program.run(pair.input) == pair.output for pair in task.pairs)


def _distinct(programs: Sequence[Program]) -> int:
    """Return a lower bound on the behaviors: programs that fail on every probe count as one."""
    inputs = [task.train[0].input for task in mining.load_corpus("arc1/train")]
    probes = random.Random(0).sample([grid for grid in inputs if 8 < len(grid) < 13], PROBES)

    def result(program: Program, grid: Grid) -> int | None:
        return mark_of(grid, metered_run(program, grid, Budget(40_000))).pair

    return len({tuple(result(program, grid) for grid in probes) for program in programs})


def main() -> None:
    """Take one measure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("measure", choices=COUNTS)
    parser.add_argument(
        "--count", type=int, help="tasks to make, programs to try or tasks to solve"
    )
    parser.add_argument("--file", type=Path, help="where to keep the tasks, or those to learn")
    options = parser.parse_args()
    count = options.count or COUNTS[options.measure]
    with TemporaryDirectory() as name:
        file = options.file or Path(name, "tasks.jsonl")
        if options.measure == "coverage":
            coverage(options.store, count)
        elif options.measure != "learning":
            rate(options.store, options.measure, count, file)
        elif options.file:
            learning(options.store, count, file, Path(name))
        else:
            parser.error("learning needs --file")


if __name__ == "__main__":
    main()
