"""Decontamination: recognizing copies of a task, even transformed or with other pairs.

Two tasks are the same when the marks they share are too many, or too intricate, to be chance.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np

from dsl.task import Puzzle
from mining.retrieval.marks import TELLING_BITS, Example, Marks, information, mark_of, reduced_pairs
from mining.store.rows.retrieval import Mark

AGREEMENT_BITS = 4.0
"""What a shared pair tells beyond the richer of its grids: that the same thing was done to it."""


class CopyFinder:
    """Finds which of many tasks, known by their marks, are copies of another."""

    def __init__(self, tasks: Sequence[Marks]) -> None:
        self._exact = _MarkIndex([marks.exact for marks in tasks])
        self._reduced = _MarkIndex([marks.reduced for marks in tasks])

    def copies_of(self, puzzle: Puzzle) -> list[int]:
        """Return the positions of the tasks that are copies of this puzzle."""
        outputs = (*(pair.output for pair in puzzle.train), *(None for _ in puzzle.test_inputs))
        exact = self._exact.copies(zip(puzzle.inputs, outputs, strict=True))
        return sorted({*exact, *self._reduced.copies(reduced_pairs(puzzle.train))})

    def has_any_input(self, marks: Marks) -> bool:
        """Return whether any task has one of these inputs. If none does, none is a copy."""
        return self._exact.has_any_input(marks.exact) or self._reduced.has_any_input(marks.reduced)

    def sharing_pairs(self, marks: Marks) -> set[int]:
        """Return the copies that can be told without the grids, by having most of these pairs."""
        return {
            *self._exact.sharing_pairs(marks.exact),
            *self._reduced.sharing_pairs(marks.reduced),
        }


class _MarkIndex:
    """Many tasks' marks of one form, indexed by input."""

    def __init__(self, tasks: Sequence[Collection[Mark]]) -> None:
        marks = [(m.input, m.pair or 0, at) for at, task in enumerate(tasks) for m in task]
        self._inputs, self._pairs, self._owners = (
            np.array(sorted(marks), np.int64).reshape(-1, 3).T.copy()
        )
        self._sizes = [len({mark.input for mark in task}) for task in tasks]

    def copies(self, pairs: Iterable[Example]) -> list[int]:
        """Return the tasks that share telling grids, or a whole pair and most inputs."""
        own: set[int] = set()
        agreeing: set[int] = set()
        shared: dict[int, dict[int, float]] = {}
        for grid, output in pairs:
            mark = mark_of(grid, output)
            own.add(mark.input)
            alone = information(grid)
            paired = max(alone, information(output)) + AGREEMENT_BITS if output else alone
            for owner, agrees in self._matches(mark):
                bits = shared.setdefault(owner, {})
                bits[mark.input] = max(bits.get(mark.input, 0), paired if agrees else alone)
                if agrees:
                    agreeing.add(owner)
        return [
            owner
            for owner, bits in shared.items()
            if sum(bits.values()) >= TELLING_BITS
            or (owner in agreeing and _is_much(len(bits), len(own), self._sizes[owner]))
        ]

    def has_any_input(self, marks: Collection[Mark]) -> bool:
        """Return whether any task has the input of one of these marks."""
        return any(any(self._matches(Mark(mark.input, None))) for mark in marks)

    def sharing_pairs(self, marks: Collection[Mark]) -> list[int]:
        """Return the tasks that have most of these inputs, each with the same output."""
        inputs = {mark.input for mark in marks}
        same = {
            (owner, mark.input) for mark in marks for owner, agrees in self._matches(mark) if agrees
        }
        shared = Counter(owner for owner, _ in same)
        return [at for at, count in shared.items() if _is_much(count, len(inputs), self._sizes[at])]

    def _matches(self, mark: Mark) -> Iterator[tuple[int, bool]]:
        """Yield who has this input with no different output, and whether with the same one."""
        first, last = self._inputs.searchsorted([mark.input, mark.input + 1])
        pairs, owners = self._pairs[first:last].tolist(), self._owners[first:last].tolist()
        for pair, owner in zip(pairs, owners, strict=True):
            if pair == mark.pair or not (pair and mark.pair):
                yield owner, pair == mark.pair


def _is_much(shared: int, *sizes: int) -> bool:
    """Return whether so many inputs are all of the smaller task's, or two and half of them."""
    return shared >= min(*sizes, max(2, min(sizes) / 2))
