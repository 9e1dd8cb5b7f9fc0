"""What a cluster is about: its label, its exemplars, and what is typical of it."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from mining.store.rows.clusters import Exemplar
from mining.store.rows.programs import TacticRow

EXEMPLARS = 5
TYPICAL = 6


def central_heading(members: Sequence[TacticRow]) -> str:
    """Return the heading that best names some tactics, given the most central first.

    That is the one used most, with each use counting for less the farther out it lies.
    """
    votes: dict[str, float] = {}
    for rank, tactic in enumerate(members):
        votes[tactic.heading] = votes.get(tactic.heading, 0) + 1 - rank / len(members)
    return max(votes, key=votes.__getitem__)


def exemplars(members: Sequence[TacticRow], most: int = EXEMPLARS) -> tuple[Exemplar, ...]:
    """Return the first few tactics whose headings differ."""
    firsts: dict[str, Exemplar] = {}
    for one in members:
        if len(firsts) < most:
            exemplar = Exemplar(one.id, one.task_id, one.heading, one.description)
            firsts.setdefault(one.heading.casefold(), exemplar)
    return tuple(firsts.values())


@dataclass(frozen=True)
class Usage:
    """How many of some tactics or tasks use each function or pattern."""

    counts: Counter[str]
    total: int

    @classmethod
    def of(cls, users: Collection[Iterable[str]]) -> Self:
        """Return the usage among users, each given as the names it uses."""
        return cls(Counter(name for names in users for name in set(names)), len(users))

    def typical(self, overall: "Usage") -> tuple[str, ...]:
        """Return the names that are both common here and no rarer than overall, best first."""
        scores = {}
        for name, count in self.counts.items():
            share = count / self.total
            lift = share / (overall.counts[name] / overall.total)
            if lift >= 1 and share >= 0.1:
                scores[name] = share * math.log1p(lift)
        return tuple(sorted(scores, key=lambda name: (-scores[name], name))[:TYPICAL])
