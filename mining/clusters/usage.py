"""Which functions, patterns or traits are commoner in a group than among all."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Self

TYPICAL = 6
COMMON = 0.1
LEAST_LIFT = 1.6
SIGNIFICANT = 2.5
"""In standard errors."""


@dataclass(frozen=True)
class Usage:
    """How many of some tactics or tasks use each name."""

    counts: Counter[str]
    total: int

    @classmethod
    def of(cls, users: Collection[Iterable[str]]) -> Self:
        """Return the usage among users, each given as the names it uses."""
        return cls(Counter(name for names in users for name in set(names)), len(users))

    def salience(self, name: str, overall: "Usage") -> float:
        """Return how well a name marks these users: high if common here, 0 if no commoner."""
        share = self.counts[name] / self.total
        return share * math.log(max(1, share / (overall.counts[name] / overall.total)))

    def typical(self, overall: "Usage") -> tuple[str, ...]:
        """Return the most salient of the names that are common here, and no rarer than overall."""
        common = sorted(
            name
            for name, count in self.counts.items()
            if count / self.total >= max(COMMON, overall.counts[name] / overall.total)
        )
        return tuple(sorted(common, key=lambda name: -self.salience(name, overall))[:TYPICAL])

    def significant(self, overall: "Usage") -> list[str]:
        """Return the names that are far commoner here, beyond chance, the most salient first."""

        def stands_out(name: str) -> bool:
            usual = overall.counts[name] / overall.total
            expected = self.total * usual
            by_chance = expected + 1 + SIGNIFICANT * math.sqrt(expected * (1 - usual))
            return self.counts[name] > max(by_chance, LEAST_LIFT * expected)

        found = sorted(filter(stands_out, self.counts))
        return sorted(found, key=lambda name: -self.salience(name, overall))
