"""Time the mining of a store's abstractions, and run every rewritten program on all known pairs.

python -m benchmarks.abstractions [--db FILE]
"""

import argparse
import shutil
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from dsl.programs import Program, ProgramError
from dsl.task import Task
from mining.abstracting import abstractions, update_abstractions
from mining.abstracting.updating import TABLES
from mining.common.defaults import DEFAULT_DB
from mining.store import Change, Drop, Store
from mining.store.rows.abstractions import AbstractionUseRow
from mining.store.rows.tasks import TaskRow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", type=Path, default=DEFAULT_DB, help="a built store; left as it is")
    with TemporaryDirectory() as folder:
        store = Store(shutil.copy(parser.parse_args().db, folder))
        store.apply(Change(drops=tuple(map(Drop, TABLES))))
        for label in ("mining", "with nothing changed"):
            started = time.process_time()
            update_abstractions(store)
            print(f"{label}: {time.process_time() - started:.1f} CPU s")
        sources = {one.name: one.source for one in abstractions(db=store)}
        uses = store.read(AbstractionUseRow)
        tasks = {row.id: row.task for row in store.read(TaskRow)}

    served = [sum(use.abstraction == name for use in uses) for name in sources]
    print(
        f"{len(sources)} abstractions, serving a median of {statistics.median(served or [0])} tasks"
    )
    print(f"{len({use.task_id for use in uses})} of {len(tasks)} tasks have one")
    right = sum(
        solves(f"{sources[one.abstraction]}\n{one.program}", tasks[one.task_id]) for one in uses
    )
    print(f"{right} of {len(uses)} rewritten programs reproduce every known pair")


def solves(source: str, task: Task) -> bool:
    """Return whether some source gives each of a task's known outputs."""
    try:
        program = Program(source)
        return all(program.run(pair.input) == pair.output for pair in task.pairs)
    except ProgramError:
        return False


if __name__ == "__main__":
    main()
