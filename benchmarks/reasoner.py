"""The key-free reasoner's score and speed, without hints: `python -m benchmarks.reasoner`.

By default it runs a fixed sample of the two development splits. `--whole` runs all of them, and
`--held-out` runs the evaluation splits, of which only totals are ever printed or kept.
"""

import argparse
import json
import resource
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from dsl.task import Task
from dsl.vocabulary import functions
from mining.corpora import load_corpus
from mining.workers import Failure, Pool, open_pool
from reasoner.attempts import choose_attempts
from reasoner.effort import Effort
from reasoner.files import write_atomically
from reasoner.scoring import task_score
from reasoner.search import VERSION, search
from reasoner.strategies.enumeration import warm_up

DEVELOPMENT = {"arc1/train": 5, "arc2/train-new": 6}
"""The development splits, and the stride of each one's sample."""

HELD_OUT = ("arc1/eval", "arc2/eval")
BATCH = 20
"""Tasks between saves. Totals over fewer would come close to saying which task failed."""

LEAST_TASKS = 3


@dataclass(frozen=True)
class Outcome:
    """How the search did on one task."""

    score: float
    seconds: float
    megabytes: float
    fitted: bool
    """Whether some program reproduced the training pairs."""
    solver: str = ""
    used: tuple[str, ...] = ()
    """The DSL functions of the best program that also passes the test."""
    trusted_right: bool | None = None
    """If the first answer is trusted: whether it is right."""


@dataclass
class Totals:
    """Sums over the first `tasks` tasks of a run."""

    tasks: int = 0
    score: float = 0.0
    seconds: float = 0.0
    megabytes: float = 0.0
    fitted: int = 0
    misled: int = 0
    """Tasks with a program that fits the training pairs, and no test input solved."""
    trusted: int = 0
    trusted_right: int = 0
    crashed: int = 0
    solvers: dict[str, int] = field(default_factory=dict)
    uses: dict[str, int] = field(default_factory=dict)

    def add(self, outcome: Outcome | Failure) -> None:
        """Count one more task."""
        self.tasks += 1
        if isinstance(outcome, Failure):
            self.crashed += 1
            return
        self.score += outcome.score
        self.seconds += outcome.seconds
        self.megabytes = max(self.megabytes, outcome.megabytes)
        self.fitted += outcome.fitted
        self.misled += outcome.fitted and not outcome.score
        self.trusted += outcome.trusted_right is not None
        self.trusted_right += bool(outcome.trusted_right)
        self.solvers = Counter(self.solvers) + Counter(filter(None, [outcome.solver]))
        self.uses = Counter(self.uses) + Counter(outcome.used)


def attempt(effort: Effort, task: Task, share: float = 1.0) -> Outcome:
    """Return how a search does on a task. Loading the kernels is not counted."""
    warm_up()
    start = time.process_time()
    found = search(task.puzzle, effort, share=share)
    seconds = time.process_time() - start
    attempts = choose_attempts(task.puzzle, found.candidates)
    score = task_score([[each.grid for each in two] for two in attempts], task.test_outputs)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    verified = [one for one in found.candidates if one.verified]
    right = [one for one in verified[:2] if one.outputs == task.test_outputs]
    outcome = Outcome(score, seconds, megabytes, bool(verified))
    if right and right[0].program:
        outcome = replace(outcome, solver=right[0].solver, used=right[0].program.functions)
    return replace(outcome, trusted_right=verified[0] in right) if found.trusted else outcome


def running_totals(
    tasks: Sequence[Task], pool: Pool[Task, Outcome], totals: Totals
) -> Iterator[Totals]:
    """Yield the totals after each batch of the tasks that they do not count yet."""
    for start in range(totals.tasks, len(tasks), BATCH):
        for _, outcome in pool.map(tasks[start : start + BATCH]):
            totals.add(outcome)
        yield totals


def measure(
    tasks: Sequence[Task],
    effort: Effort,
    workers: int | None,
    saved: Path | None = None,
    share: float = 1.0,
) -> Totals:
    """Return the totals over the tasks, taking up from those in the file `saved`."""
    totals = Totals(**json.loads(saved.read_text())) if saved and saved.exists() else Totals()
    with open_pool(partial(attempt, effort, share=share), workers) as pool:
        for so_far in running_totals(tasks, pool, totals):
            if saved:
                write_atomically(saved, json.dumps(vars(so_far)))
    return totals


def summary(split: str, effort: Effort, totals: Totals) -> str:
    """Return the lines that report one split."""
    solvers = ", ".join(f"{name} {count}" for name, count in Counter(totals.solvers).most_common())
    return (
        f"{split}, {effort}, {totals.tasks} tasks: {100 * totals.score / totals.tasks:.1f}% in "
        f"{totals.seconds / totals.tasks:.2f} s\n"
        f"  fits the training pairs yet fails the test: {totals.misled} of {totals.fitted}\n"
        f"  trusted answers that are right: {totals.trusted_right} of {totals.trusted}\n"
        f"  solved by: {solvers or 'none'}\n"
        f"  peak memory of a worker: {totals.megabytes:.0f} MB; crashes: {totals.crashed}"
    )


def extension_report(uses: Counter[str]) -> str:
    """Return how many solved tasks each extension serves."""
    names = [name for name, _ in uses.most_common() if "extensions" in functions()[name].__module__]
    enough = ", ".join(f"{name} {uses[name]}" for name in names if uses[name] >= LEAST_TASKS)
    few = ", ".join(f"{name} {uses[name]}" for name in names if uses[name] < LEAST_TASKS)
    return f"Tasks served by each extension: {enough}\nFewer than {LEAST_TASKS} in this run: {few}"


def main() -> None:
    """Run the splits that the arguments name, and print their totals."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--effort", type=Effort, choices=list(Effort), default=Effort.NORMAL)
    parser.add_argument("--whole", action="store_true", help="every development task")
    parser.add_argument("--held-out", action="store_true", help="the evaluation splits")
    parser.add_argument("--split", choices=[*DEVELOPMENT, *HELD_OUT], help="only this split")
    parser.add_argument("--every", type=int, metavar="N", help="only every Nth task")
    parser.add_argument("--workers", type=int, help="default: one per core")
    parser.add_argument("--resume", type=Path, metavar="DIR", help="keep running totals here")
    options = parser.parse_args()
    if options.split in HELD_OUT and not options.held_out:
        parser.error(f"{options.split} is held out: add --held-out")

    uses: Counter[str] = Counter()
    for split in (
        [options.split] if options.split else HELD_OUT if options.held_out else DEVELOPMENT
    ):
        stride = options.every or (1 if options.whole else DEVELOPMENT.get(split, 1))
        name = f"{split.replace('/', '-')}-{options.effort}-every-{stride}-v{VERSION}.json"
        saved = options.resume and options.resume / name
        totals = measure(load_corpus(split)[::stride], options.effort, options.workers, saved)
        print(summary(split, options.effort, totals), flush=True)
        if split in DEVELOPMENT:
            uses.update(totals.uses)
    if uses:
        print(extension_report(uses))


if __name__ == "__main__":
    main()
