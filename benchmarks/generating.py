"""Generated tasks: `python -m benchmarks.generating STORE MEASURE`.

`variants`, `inputs` and `rules` time a whole call, and check its file without the generator's code.
`coverage` counts the programs that yield 20 tasks within 100 attempts. `learning` measures what
`learn --from` adds: each task is solved without itself and all that was generated from it.
"""

import argparse
import json
import os
import random
import shutil
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import mining
from dsl import Grid, Program, Task
from mining.common.outputs import OutputFile
from mining.common.progress import SILENT
from mining.corpora.parsing import parse_task
from mining.generating.attempts import Attempter
from mining.generating.drafts import Cause, Kind, Limits
from mining.generating.history import History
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


def rate(store: Path, kind: str, count: int, out: Path, workers: int | None) -> None:
    """Print the speed, the yield, the causes of rejection and an audit of the file."""
    start = _clocks()
    report = mining.generate(kind, count, out, db=store, overwrite=True, workers=workers)
    _print_totals(kind, report.tasks, report.rejected, start)
    _audit(kind, out)


def coverage(store: Path, count: int, out: Path, workers: int | None) -> None:
    """Print how many of a seeded sample of programs yield `WANTED` tasks with new inputs."""
    start, opened = _clocks(), mining.Store(store)
    held_out = held_out_tasks(opened)
    parents = read_parents(opened, None, held_out)
    sample = random.Random(0).sample(parents, min(count, len(parents)))

    def tasks_from(parent: Parent) -> tuple[list[str], Counter[Cause]]:
        attempter = Attempter(Kind.INPUTS, [new_inputs], [parent], Limits(), held_out, 0, "")
        history = History(Kind.INPUTS, parents=1)
        with TemporaryDirectory() as folder:
            own = OutputFile(Path(folder, "tasks.jsonl"), GENERATED_TASKS)
            with open_task_file(own, "", history, False, SILENT) as file:
                while file.tasks < WANTED and file.next_attempt < ATTEMPTS and file.misses < WANTED:
                    history.round_from(file.next_attempt)
                    file.offer(attempter.outcome(attempter.attempt(file.next_attempt, history)))
            return own.path.read_text().splitlines(keepends=True), file.rejected

    made, rejected = dict[str, int](), Counter[Cause]()
    with open_pool(tasks_from, workers) as pool, out.open("w") as tasks:
        for parent, result in pool.map(sample):
            lines, causes = ([], {Cause.CRASH: 1}) if isinstance(result, Failure) else result
            tasks.writelines(lines)
            rejected.update(causes)
            made[parent.task.id] = len(lines)
    _print_totals(Kind.INPUTS, sum(made.values()), dict(rejected.most_common()), start)
    short = {id: tasks for id, tasks in sorted(made.items()) if tasks < WANTED}
    print(f"{len(made) - len(short)} of {len(made)} programs yield {WANTED} tasks; not {short}")
    _audit(Kind.INPUTS, out)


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


def _clocks() -> tuple[float, float]:
    """Return the wall clock, and the processor time of this process and its ended workers."""
    return time.perf_counter(), sum(os.times()[:4])


def _print_totals(
    kind: str, tasks: int, rejected: Mapping[str, int], start: tuple[float, float]
) -> None:
    seconds, busy = (now - then for now, then in zip(_clocks(), start, strict=True))
    print(f"{tasks:,} {kind} in {seconds:.1f} s: {tasks / seconds:.1f} a second")
    print(f"{busy:.1f} CPU seconds: {tasks / busy:.1f} a CPU second")
    attempts = tasks + sum(rejected.values())
    print(f"yield {tasks / attempts:.1%} of {attempts:,} attempts")
    for cause, number in rejected.items():
        print(f"  {number / attempts:6.1%} {cause}")


def _audit(kind: str, out: Path) -> None:
    lines = out.read_text().splitlines()
    sample = list(map(json.loads, random.Random(0).sample(lines, min(AUDITED, len(lines)))))
    right = sum(_reproduces(Program(one["program"]), parse_task(one, "")) for one in sample)
    print(f"{right} of {len(sample)} sampled programs reproduce their tasks")
    if kind == Kind.RULES:
        programs = [Program(json.loads(line)["program"]) for line in lines]
        print(f"{_distinct(programs):,} programs differ on {PROBES} shared grids, colors aside")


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
    parser.add_argument(
        "--workers", type=int, help="processes that generate; by default one a core"
    )
    options = parser.parse_args()
    count = options.count or COUNTS[options.measure]
    with TemporaryDirectory() as name:
        file = options.file or Path(name, "tasks.jsonl")
        if options.measure == "coverage":
            coverage(options.store, count, file, options.workers)
        elif options.measure != "learning":
            rate(options.store, options.measure, count, file, options.workers)
        elif options.file:
            learning(options.store, count, file, Path(name))
        else:
            parser.error("learning needs --file")


if __name__ == "__main__":
    main()
