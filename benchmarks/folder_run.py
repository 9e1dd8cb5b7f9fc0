"""Solves, calls and tokens of a `solve --model folder:DIR` run, by task.

    python -m benchmarks.folder_run DIR SUBMISSION CORPUS

A call is a prompt that has a reply. A folder reports no usage, so tokens are estimated from the
files, and leave out any reasoning that the model did not write down.
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import mining
from reasoner.prompts import likely_tokens


@dataclass
class Tally:
    """What one task asked, and what it is still waiting for."""

    calls: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    unanswered: int = 0


def tallies(folder: Path) -> dict[str, Tally]:
    """Return the tally of each task that has a prompt in the folder."""
    found: dict[str, Tally] = defaultdict(Tally)
    for prompt in folder.glob("*.prompt.md"):
        tally = found[prompt.name.partition(".")[0]]
        reply = prompt.with_name(prompt.name.replace(".prompt.md", ".reply.md"))
        if reply.exists():
            tally.calls += 1
            tally.tokens_in += likely_tokens(prompt.read_text("utf-8"))
            tally.tokens_out += likely_tokens(reply.read_text("utf-8"))
        else:
            tally.unanswered += 1
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("folder", "submission", "corpus"):
        parser.add_argument(name)
    given = parser.parse_args()
    report, found = mining.score(given.submission, given.corpus), tallies(Path(given.folder))
    print("task      score  calls  tokens in  tokens out  unanswered")
    for id, score in report.per_task.items():
        print(
            f"{id:9} {score:5.2f} " + "{:6} {:10,} {:11,} {:11}".format(*vars(found[id]).values())
        )
    rows = [found[id] for id in report.per_task]
    low, high = report.interval
    print(
        f"solved {report.solved} of {report.tasks}: {report.score:.1f}% ({low:.0f} to {high:.0f})"
    )
    for name in ("calls", "tokens_in", "tokens_out"):
        values = [getattr(row, name) for row in rows]
        print(f"{name}: {sum(values):,} in all, median {median(values):,g} a task")


if __name__ == "__main__":
    main()
