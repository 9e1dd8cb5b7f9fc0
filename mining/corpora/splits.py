"""Telling evaluation splits by their names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from mining.corpora.entries import Entry, GoodTask


def says_evaluation(name: str) -> bool:
    """Return whether a name or a path has the word `eval` or `evaluation`."""
    return bool({"eval", "evaluation"} & words(name))


def words(name: str) -> set[str]:
    """Return the runs of letters in a name, in lower case."""
    return set(re.findall("[a-z]+", name.lower()))


@dataclass(frozen=True)
class Split:
    """A part of a corpus, known by its path within the corpus and any name that a card gives it."""

    names: tuple[str, ...]
    in_dataset: bool = False
    """Whether `datasets` may have written it, which renames `eval` and `evaluation` to `test`."""

    @property
    def is_evaluation(self) -> bool:
        """Whether its name says so outright."""
        return any(map(says_evaluation, self.names))

    @property
    def may_hold_out(self) -> bool:
        """Whether any of its tasks can be held out by its name."""
        return self.is_evaluation or (self.in_dataset and "test" in map(str.lower, self.names))

    def mark(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Yield its entries, marking those that are held out.

        In a `test` split those are the tasks with outputs: Kaggle's repeats training tasks without.
        """
        every, answered = self.is_evaluation, self.may_hold_out
        for one in entries:
            if isinstance(one, GoodTask) and (every or (answered and any(one.task.test_outputs))):
                yield replace(one, held_out=True)
            else:
                yield one
