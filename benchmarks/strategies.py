"""Where the search's CPU time goes, without hints: `python -m benchmarks.strategies`."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any
from unittest.mock import patch

from benchmarks.reasoner import DEVELOPMENT
from mining.corpora import load_corpus
from reasoner.effort import Effort
from reasoner.search import search
from reasoner.search.loop import Search, Turn
from reasoner.strategies.enumeration import warm_up
from reasoner.strategies.enumeration.bank import Bank


def main() -> None:
    """Print each strategy's share of the time, on the samples of the development splits."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--effort", type=Effort, choices=list(Effort), default=Effort.NORMAL)
    effort = parser.parse_args().effort
    tasks = [task for split, every in DEVELOPMENT.items() for task in load_corpus(split)[::every]]
    seconds, turns, grow = Counter[str](), Search.turns, Bank.grow

    def timed_turns(*arguments: Any) -> Iterator[Turn]:
        started = time.process_time()
        for turn in turns(*arguments):
            seconds[turn.strategy] += time.process_time() - started
            yield turn
            started = time.process_time()

    def timed_grow(*arguments: Any, **keywords: Any) -> Any:
        started = time.process_time()
        result = grow(*arguments, **keywords)
        seconds["of all that, the kernels that grow banks"] += time.process_time() - started
        return result

    warm_up()
    started = time.process_time()
    with patch.object(Search, "turns", timed_turns), patch.object(Bank, "grow", timed_grow):
        for task in tasks:
            search(task.puzzle, effort)
    total = time.process_time() - started
    print(f"{len(tasks)} tasks, {total / len(tasks):.2f} CPU s each")
    for name, spent in seconds.most_common():
        print(f"{spent / total:4.0%} {name}")


if __name__ == "__main__":
    main()
