"""What hints add to the key-free search: `python -m benchmarks.hints STORE [CORPUS ...]`.

STORE holds the library, as `arcmine build --no-search` leaves it. The runs are recorded there too,
so a benchmark that is stopped takes up where it left off. Only totals are printed, which makes it
safe on held-out tasks.
"""

import argparse
import sys

from mining.solving.ablate import AT_HALF_EFFORT, KEY_FREE, AblationReport, ablate
from reasoner.effort import Effort

BASELINE, HINTS, HALF = "no-hints", "hints", "hints-half-effort"
ROWS = (*KEY_FREE, *AT_HALF_EFFORT)
TARGET_LIFT = 3.0
TARGET_TIME = 0.5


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


def verdicts(report: AblationReport) -> dict[str, bool]:
    """Return whether each target that the rows bear on is met."""
    rows = {row.name: row for row in report.rows}
    met = {"every task finished": not report.stopped and not any(r.unfinished for r in report.rows)}
    if HINTS in rows:
        lift = rows[HINTS].score.value - rows[BASELINE].score.value
        met[f"hints add {TARGET_LIFT:g} points ({lift:+.1f})"] = round(lift, 6) >= TARGET_LIFT
    if HALF in rows:
        lift = rows[HALF].score.value - rows[BASELINE].score.value
        time = rows[HALF].cpu_seconds / rows[BASELINE].cpu_seconds
        met[f"half the work reaches the no-hints score ({lift:+.1f})"] = round(lift, 6) >= 0
        met[f"and takes half the CPU time ({time:.0%})"] = time <= TARGET_TIME
    return met


def main() -> int:
    """Print each corpus's totals, and return 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("corpora", nargs="*", default=["arc2/train-new"])
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--effort", type=Effort, choices=list(Effort), default=Effort.NORMAL)
    parser.add_argument("--limit", type=int)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()

    missed = False
    for corpus in options.corpora:
        report = ablate(
            corpus,
            rows=list(dict.fromkeys([BASELINE, *options.rows])),
            db=options.store,
            effort=options.effort,
            limit=options.limit,
            workers=options.workers,
        )
        print(
            f"{corpus}: {report.tasks} tasks at {options.effort} effort", *table(report), sep="\n"
        )
        for target, met in verdicts(report).items():
            print(f"{'met' if met else 'MISSED'}: {target}")
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
