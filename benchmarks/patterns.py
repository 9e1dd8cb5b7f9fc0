"""What patterns and the jigsaw solve by themselves: `python -m benchmarks.patterns [CORPUS]`."""

import sys
import time
from collections import Counter
from dataclasses import dataclass
from itertools import chain, islice
from statistics import mean

from dsl import ir
from dsl.programs import Program, ProgramError
from dsl.task import Task
from mining.corpora import load_corpus
from reasoner.detection import detect
from reasoner.effort import Budget
from reasoner.strategies import patterns, symmetry
from reasoner.strategies.interface import Problem

DEVELOPMENT = ("arc1/train", "arc2/train-new")
WORK = 600_000
"""About what each strategy gets from a search of normal effort."""


@dataclass(frozen=True)
class Result:
    """How one task went."""

    fitted: bool
    solution: Program | None
    detections: int
    detect_seconds: float
    program_seconds: float
    """Without the search for calls, which `detect` has already paid for."""


def solves(program: Program, task: Task) -> bool:
    """Return whether a program answers all of a task's pairs, the tests included."""
    try:
        return all(program.run(pair.input) == pair.output for pair in task.pairs)
    except ProgramError:
        return False


def measure(task: Task) -> Result:
    """Return the result of detecting a task's patterns and trying its first two programs."""
    puzzle, start = task.puzzle, time.process_time()
    detections = detect(puzzle)
    detected = time.process_time()
    problem = Problem(puzzle, WORK)
    found = chain(symmetry.propose(problem, Budget(WORK)), patterns.propose(problem, Budget(WORK)))
    programs = [ir.program_of(one.body) for one in islice(found, 2)]
    seconds = detected - start, time.process_time() - detected
    solution = next((program for program in programs if solves(program, task)), None)
    return Result(bool(programs), solution, len(detections), *seconds)


def report(corpus: str, results: list[Result]) -> str:
    """Return the totals, and how many solutions use each function."""
    solutions = [result.solution for result in results if result.solution]
    misled = sum(result.fitted for result in results) - len(solutions)
    uses = Counter(name for solution in solutions for name in solution.functions)
    seconds = [result.detect_seconds for result in results]
    return (
        f"{corpus}: {len(solutions)} of {len(results)} solved in two attempts; "
        f"{misled} more fit the training pairs but fail a test\n"
        f"  detect: {mean(seconds):.3f} CPU s a task, {max(seconds):.2f} at most, "
        f"{mean(result.detections for result in results):.1f} detections\n"
        f"  programs: {mean(result.program_seconds for result in results):.3f} CPU s more\n"
        f"  used: {', '.join(f'{name} {count}' for name, count in uses.most_common())}"
    )


if __name__ == "__main__":
    for spec in sys.argv[1:] or DEVELOPMENT:
        print(report(spec, [measure(task) for task in load_corpus(spec)]), flush=True)
