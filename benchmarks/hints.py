"""What hints add to the key-free search: `python -m benchmarks.hints STORE [CORPUS ...]`.

STORE holds the library, as `arcmine build --no-search` leaves it. The runs are recorded there too,
so a benchmark that is stopped takes up where it left off. Only totals are printed, which makes it
safe on held-out tasks.
"""

import argparse
import sys

from mining.solving.ablate import AT_HALF_EFFORT, KEY_FREE, ONE_MECHANISM, AblationReport, ablate
from reasoner.effort import Effort

BASELINE = "no-hints"
ROWS = (*KEY_FREE, *ONE_MECHANISM, *AT_HALF_EFFORT)


def table(report: AblationReport) -> list[str]:
    """Return a line for each row: its score, its lift over the first, and its CPU time."""
    lines = [
        f"{'':20} {'score (95%)':22} {'lift (paired 95%)':22} CPU s a task  withheld  fit yet fail"
    ]
    lines += [
        f"{row.name:20} {row.score!s:22} {row.lift or ''!s:22} {row.cpu_seconds:12.2f}"
        f"  {row.withheld:8}  {row.misled} of {row.fitted}"
        for row in report.rows
    ]
    return lines


def main() -> int:
    """Print each corpus's totals, and return 1 if a task was left unfinished."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("corpora", nargs="*", default=["arc2/train-new"])
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=KEY_FREE)
    parser.add_argument("--effort", type=Effort, choices=list(Effort), default=Effort.NORMAL)
    parser.add_argument("--hints-from", metavar="STORE", help="another store to give the hints")
    parser.add_argument("--limit", type=int)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()

    unfinished = False
    for corpus in options.corpora:
        report = ablate(
            corpus,
            rows=list(dict.fromkeys([BASELINE, *options.rows])),
            db=options.store,
            hints_from=options.hints_from,
            effort=options.effort,
            limit=options.limit,
            workers=options.workers,
        )
        print(
            f"{corpus}: {report.tasks} tasks at {options.effort} effort", *table(report), sep="\n"
        )
        unfinished |= bool(report.stopped) or any(row.unfinished for row in report.rows)
    return int(unfinished)


if __name__ == "__main__":
    sys.exit(main())
