"""Check the library's files and print their problems; with no ids, also the library's figures.

python -m benchmarks.library [--pairs FILE] [ID ...]
"""

import argparse
import json
import statistics
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from dsl.programs import Program, ProgramError
from dsl.task import Pair, Task
from dsl.vocabulary import functions
from mining.library import library_files, open_source
from mining.library.standard import Audit, audit
from reasoner.sandbox import shared_sandbox

MEDIAN_STATEMENTS = 10
TASKS_PER_EXTENSION = 3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", metavar="ID", help="default: every task")
    parser.add_argument(
        "--pairs",
        type=Path,
        metavar="FILE",
        help='also run the programs on extra pairs: JSON of {ID: [{"input": ..., "output": ...}]}',
    )
    arguments = parser.parse_args()
    ids = arguments.ids
    extra = read_pairs(arguments.pairs) if arguments.pairs else {}
    if unknown := set(ids) - library_files().keys():
        parser.error(f"the library does not cover {min(unknown)}")
    tasks = [task for task in open_source() if task.id in ids or not ids]
    written = [task for task in tasks if library_files()[task.id].is_file()]
    results = [check(task) for task in written]
    passed = [result for result, _ in results if not result.problems]
    if missing := [task.id for task in tasks if task not in written]:
        print(f"{len(missing)} missing: {' '.join(missing[:20])}{' ...' * (len(missing) > 20)}")
    print(f"{len(passed)} of {len(tasks)} pass every check")
    if passed:
        print(f"{sum(survives for _, survives in results)} survive the palette permutation")
        print(*figures(passed), sep="\n")
        if not ids:
            print(*extension_use(passed), sep="\n")
    if extra:
        audits = zip(written, results, strict=True)
        programs = {task.id: result.program for task, (result, _) in audits if result.program}
        print(*generalization(programs, extra), sep="\n")
    return int(len(passed) < len(tasks))


def check(task: Task) -> tuple[Audit, bool]:
    """Print what is wrong with a task's file; return its audit and whether it survives."""
    result = audit(library_files()[task.id].read_text(encoding="utf-8"), task)
    for problem in result.problems:
        print(f"{task.id}: {problem}")
    if result.problems or not result.program:
        return result, False
    survives = shared_sandbox().survives_palette(result.program, task.pairs)
    if not survives:
        print(f"{task.id}: note: does not survive the palette permutation")
    if result.program.length > MEDIAN_STATEMENTS:
        print(f"{task.id}: note: {result.program.length} statements")
    return result, survives


def figures(passed: Sequence[Audit]) -> Iterator[str]:
    """Yield the sizes of the programs and the variety of the commentary."""
    lengths = [result.program.length for result in passed if result.program]
    commentaries = [result.commentary for result in passed if result.commentary]
    descriptions = [t.description.casefold() for c in commentaries for t in c.tactics]
    cues = [t.use_when.casefold() for c in commentaries for t in c.tactics]
    yield f"statements: median {statistics.median(lengths):g}, longest {max(lengths)}"
    yield (
        f"{sum(len(c.chunks) for c in commentaries)} chunks, "
        f"{sum(len(c.steps) for c in commentaries)} steps, {len(descriptions)} tactics, "
        f"{len(set(descriptions)) / len(descriptions):.1%} of their descriptions distinct, "
        f"and {len(set(cues)) / len(cues):.1%} of their cues"
    )


def extension_use(passed: Sequence[Audit]) -> Iterator[str]:
    """Yield how many tasks each function of `dsl.extensions` serves."""
    served = Counter(name for r in passed if r.program for name in r.program.functions)
    names = [name for name, f in functions().items() if f.__module__.startswith("dsl.extensions")]
    names.sort(key=lambda name: (-served[name], name))
    for title, enough in (("tasks served by each extension", True), ("serving too few", False)):
        chosen = [name for name in names if (served[name] >= TASKS_PER_EXTENSION) == enough]
        yield f"{title}: {', '.join(f'{name} {served[name]}' for name in chosen) or 'none'}"


def read_pairs(path: Path) -> dict[str, list[Pair]]:
    """Return the pairs of a JSON file, by task id."""
    return {
        id: [Pair(pair["input"], pair["output"]) for pair in pairs]
        for id, pairs in json.loads(path.read_bytes()).items()
    }


def generalization(
    programs: Mapping[str, Program], extra: Mapping[str, Sequence[Pair]]
) -> Iterator[str]:
    """Yield the programs that miss some of their task's extra pairs, then the totals."""
    scores = {
        id: [reproduces(program, pair) for pair in extra[id]]
        for id, program in programs.items()
        if extra.get(id)
    }
    for id, hits in scores.items():
        if not all(hits):
            yield f"{id}: note: reproduces {sum(hits)} of {len(hits)} extra pairs"
    passed, total = sum(map(sum, scores.values())), sum(map(len, scores.values()))
    yield (
        f"{passed} of {total} extra pairs reproduced ({passed / max(total, 1):.1%}), "
        f"all of them for {sum(map(all, scores.values()))} of {len(scores)} tasks"
    )


def reproduces(program: Program, pair: Pair) -> bool:
    """Return whether a program turns the pair's input into its output."""
    try:
        return program.run(pair.input) == pair.output
    except ProgramError:
        return False


if __name__ == "__main__":
    sys.exit(main())
