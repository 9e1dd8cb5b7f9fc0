"""What an attempt may know of earlier tasks, so that it does not make them again.

Attempts come in rounds, and each knows only the rounds before its own. So the outcomes do not
depend on how workers share a round out, nor on where a run was cut short.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from mining.generating.drafts import Earlier, Kind

SHORTEST_ROUND = {Kind.VARIANTS: 10_000, Kind.INPUTS: 2, Kind.RULES: 40}
LONGEST_ROUND = 4_000
GROWTH = 16
"""A round may be longer by one for so many attempts before it, which lets more workers share it."""
REMEMBERED = 1_000
"""How many marks are kept for a parent: those of about its last hundred tasks."""
BARREN = 60
"""Fewer attempts than this, of all the parents together, never show that one has run dry."""


@dataclass
class _Record:
    marks: deque[int] = field(default_factory=lambda: deque(maxlen=REMEMBERED))
    samplers: set[str] = field(default_factory=set)
    latest: int = -1
    """The number of the last attempt that gave a task."""


class History:
    """What each parent has given, as of the start of the round."""

    def __init__(self, kind: Kind, parents: int) -> None:
        self._kind, self._parents = kind, parents
        self._start = self._end = 0
        self._records: dict[str, _Record] = defaultdict(_Record)
        self._pending: list[tuple[int, str, Sequence[int], Sequence[str]]] = []

    def round_from(self, attempt: int) -> range:
        """Go on to an attempt's round, and return what is left of it."""
        while self._end <= attempt:
            for number, parent, marks, samplers in self._pending:
                record = self._records[parent]
                record.marks += marks
                record.samplers.update(samplers)
                record.latest = number
            self._pending.clear()
            self._start, grown = self._end, min(self._end // GROWTH, LONGEST_ROUND)
            self._end += max(SHORTEST_ROUND[self._kind], self._parents, grown)
        return range(attempt, self._end)

    def add(self, attempt: int, parent: str, marks: Sequence[int], samplers: Sequence[str]) -> None:
        """Take note of a kept task."""
        self.round_from(attempt)
        self._pending.append((attempt, parent, marks, samplers))

    def of(self, parent: str, attempt: int) -> Earlier | None:
        """Return what an attempt of this round knows, or `None` if its parent misses the turn.

        A parent that has stopped giving new inputs is tried after 1, 2, 4, 8 turns and so on.
        """
        record = self._records[parent]
        turns = ceil((attempt - record.latest) / self._parents)
        is_barren = self._start - record.latest > max(BARREN, self._parents)
        if self._kind is Kind.INPUTS and is_barren and turns.bit_count() > 1:
            return None
        return Earlier(frozenset(record.marks), frozenset(record.samplers))
